package io.virtdrift.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.sample.Unit;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Text;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** Queries Prometheus, or anything with its API. */
public final class PrometheusClient {
    private static final int MOST_ANSWER_MIB = 16;

    /** Parsed, an answer may take this many times its size limit in memory. */
    private static final int HEAP_PER_ANSWER_BYTE = 3;

    private static final Pattern TOO_LARGE = Pattern.compile("(?i)too many|exceed|limit|timed out");

    private final Endpoint endpoint;
    private final HttpCaller http;
    private final int mostMib;

    private record Outcome(int status, String location, Answer answer) {}

    /** Throws {@link BadInputException} if a file of secrets or certificates is unusable. */
    public PrometheusClient(Endpoint endpoint) {
        this(endpoint, MOST_ANSWER_MIB);
    }

    public PrometheusClient(Endpoint endpoint, int mostMib) {
        this.endpoint = endpoint;
        this.mostMib = mostMib;
        http = new HttpCaller(endpoint, new Credentials(endpoint, null), (long) mostMib << 20);
    }

    /** A PromQL string literal for any text, such as a VM's name. */
    public static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }

    /** An instant query, at the server's present time. */
    public List<Series> query(String promql) throws QueryException {
        return get(promql, "");
    }

    /** An instant query at a given time. A range selector such as {@code up[1h]} gives the raw samples. */
    public List<Series> query(String promql, Instant at) throws QueryException {
        return get(promql, "&time=" + at);
    }

    private List<Series> get(String promql, String parameters) throws QueryException {
        try {
            return resultOf(http.get(
                    "/api/v1/query?query=" + URLEncoder.encode(promql, UTF_8) + parameters,
                    response -> new Outcome(
                            response.status(),
                            response.location(),
                            Answer.read(response.body(), HEAP_PER_ANSWER_BYTE * ((long) mostMib << 20)))));
        } catch (IOException failure) {
            throw explain(failure);
        } catch (BadInputException secretGone) {
            throw new QueryException(String.valueOf(secretGone.getMessage()), false);
        }
    }

    private List<Series> resultOf(Outcome outcome) throws QueryException {
        int status = outcome.status();
        Answer answer = outcome.answer();
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED || status == HttpURLConnection.HTTP_FORBIDDEN) {
            throw failure(
                    "refused access (HTTP " + status
                            + "); check prometheus.username and prometheus.password-file, or prometheus.bearer-token-file",
                    false);
        }
        if (status / 100 == 3) {
            throw failure(
                    "redirects to " + brief(outcome.location().replaceFirst("(/api/v1/|\\?).*", ""))
                            + ", and redirects are not followed; set prometheus.url to the final address",
                    false);
        }
        if (answer.succeeded()) {
            return answer.series();
        }
        if (!answer.error().isEmpty()) {
            throw failure(
                    "refused the query (" + brief(answer.error()) + "); check the query and the server's limits",
                    TOO_LARGE.matcher(answer.error()).find());
        }
        throw failure(
                "answered HTTP " + status
                        + " with no query result; check that it is ready, and that prometheus.url is its base address",
                false);
    }

    private QueryException explain(IOException cause) {
        if (cause instanceof HttpCaller.OversizedException) {
            return failure(
                    "sent more than the limit of " + mostMib
                            + " MiB, or too many series; use a query that selects fewer series",
                    true);
        }
        if (cause instanceof SocketTimeoutException) {
            return failure(
                    "did not answer within "
                            + Unit.SECONDS.format(endpoint.timeout().toMillis() / 1e3)
                            + "; check its load, or raise prometheus.timeout",
                    false);
        }
        if (cause instanceof SSLException) {
            return failure(
                    "failed the TLS handshake (" + brief(String.valueOf(cause.getMessage()))
                            + "); check prometheus.ca-file and prometheus.cert-file",
                    false);
        }
        String reason =
                cause instanceof UnknownHostException ? "unknown host" : brief(String.valueOf(cause.getMessage()));
        return failure("cannot be reached (" + reason + "); check prometheus.url, and that it is running", false);
    }

    private QueryException failure(String what, boolean tooLarge) {
        return new QueryException("Prometheus at " + endpoint.url() + " " + what, tooLarge);
    }

    private static String brief(String remoteText) {
        return Text.printable(remoteText.substring(0, Math.min(200, remoteText.length())));
    }
}
