package io.virtdrift.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.client.QueryException.Kind;
import io.virtdrift.sample.Unit;
import io.virtdrift.support.BadInputException;
import io.virtdrift.support.Text;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.net.ssl.SSLException;
import org.slf4j.LoggerFactory;

/** Queries Prometheus, or anything with its API. It has one query in flight at a time, and never returns a partial answer. */
public final class PrometheusClient {
    private static final int MOST_ANSWER_MIB = 16;

    /** Parsed, an answer may take this many times its size limit in memory. */
    private static final int HEAP_PER_ANSWER_BYTE = 3;

    private static final Pattern TOO_LARGE = Pattern.compile("(?i)too many|exceed|limit|timed out");

    /** Thanos and VictoriaMetrics would otherwise answer from the stores that happen to be up. Others ignore these. */
    private static final String WHOLE_ANSWERS = "&partial_response=false&deny_partial_response=1";

    /** So begin the warnings that are about a query's meaning. Any other is of data that could not be read. */
    private static final String REMARK = "PromQL ";

    private static final int MOST_REMARKS = 20;

    private final Lock inFlight = new ReentrantLock(true);
    private final Set<String> remarks = new HashSet<>();
    private final Endpoint endpoint;
    private final HttpCaller http;
    private final int mostMib;

    private record Outcome(int status, String location, Answer answer, boolean lacksTenant) {}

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

    /** The same for a regular expression that matches just these texts. */
    public static String anyOf(Collection<String> texts) {
        return quoted(texts.stream()
                .map(text -> text.replaceAll("[\\\\.+*?()|\\[\\]{}^$]", "\\\\$0"))
                .collect(Collectors.joining("|")));
    }

    /** The matchers of {@code prometheus.selector}, with which every selector of ours begins. */
    public String scope() {
        return endpoint.scope().matchers();
    }

    /** The labels of the series that have samples in about that span. It reads only the index. */
    public List<Series> series(String selector, Instant start, Instant end) throws QueryException {
        return get("series?match%5B%5D=" + URLEncoder.encode(selector, UTF_8) + "&start=" + start + "&end=" + end);
    }

    /** A query at each step from {@code start} to {@code end}. */
    public List<Series> range(String promql, Instant start, Instant end, Duration step) throws QueryException {
        return get("query_range?query=" + URLEncoder.encode(promql, UTF_8) + "&start=" + start + "&end=" + end
                + "&step=" + step.toSeconds());
    }

    /** An instant query, at the server's present time. */
    public List<Series> query(String promql) throws QueryException {
        return get("query?query=" + URLEncoder.encode(promql, UTF_8));
    }

    /** An instant query at a given time. A range selector such as {@code up[1h]} gives the raw samples. */
    public List<Series> query(String promql, Instant at) throws QueryException {
        return get("query?query=" + URLEncoder.encode(promql, UTF_8) + "&time=" + at);
    }

    private List<Series> get(String call) throws QueryException {
        inFlight.lock();
        try {
            return resultOf(http.get("/api/v1/" + call + WHOLE_ANSWERS, this::read));
        } catch (IOException failure) {
            throw explain(failure);
        } catch (BadInputException secretGone) {
            throw new QueryException(String.valueOf(secretGone.getMessage()), Kind.OTHER);
        } finally {
            inFlight.unlock();
        }
    }

    /** Mimir refuses a query without a tenant with the status of a wrong password, and says why only in plain text. */
    private Outcome read(HttpCaller.Response response) throws IOException {
        boolean lacksTenant = response.status() == HttpURLConnection.HTTP_UNAUTHORIZED
                && String.valueOf(new BufferedReader(response.body()).readLine())
                        .contains("no org id");
        return new Outcome(
                response.status(),
                response.location(),
                Answer.read(response.body(), HEAP_PER_ANSWER_BYTE * ((long) mostMib << 20)),
                lacksTenant);
    }

    private List<Series> resultOf(Outcome outcome) throws QueryException {
        int status = outcome.status();
        Answer answer = outcome.answer();
        if (outcome.lacksTenant()) {
            throw failure("asks for a tenant (no org id); set prometheus.tenant");
        }
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED || status == HttpURLConnection.HTTP_FORBIDDEN) {
            throw failure("refused access (HTTP " + status
                    + "); check prometheus.username and prometheus.password-file, or prometheus.bearer-token-file");
        }
        if (status / 100 == 3) {
            throw failure("redirects to " + brief(outcome.location().replaceFirst("(/api/v1/|\\?).*", ""))
                    + ", and redirects are not followed; set prometheus.url to the final address");
        }
        if (answer.succeeded()) {
            checkWhole(answer);
            return answer.series();
        }
        if (!answer.error().isEmpty()) {
            throw failure(
                    "refused the query (" + brief(answer.error()) + "); check the query and the server's limits",
                    TOO_LARGE.matcher(answer.error()).find() ? Kind.TOO_LARGE : Kind.OTHER);
        }
        throw failure("answered HTTP " + status
                + " with no query result; check that it is ready, and that prometheus.url is its base address");
    }

    private void checkWhole(Answer answer) throws QueryException {
        List<String> losses = answer.warnings().stream()
                .filter(warning -> !warning.startsWith(REMARK))
                .toList();
        if (answer.isPartial() || !losses.isEmpty()) {
            throw failure(
                    "gave a partial answer" + (losses.isEmpty() ? "" : " (" + brief(String.join("; ", losses)) + ")")
                            + "; check that all of its stores are up");
        }
        for (String remark : answer.warnings()) {
            if (remarks.size() < MOST_REMARKS && remarks.add(remark)) {
                LoggerFactory.getLogger(PrometheusClient.class)
                        .warn("Prometheus remarks on a query: {}", brief(remark));
            }
        }
    }

    private QueryException explain(IOException cause) {
        if (cause instanceof HttpCaller.OversizedException) {
            return failure(
                    "sent more than the limit of " + mostMib
                            + " MiB, or too many series; use a query that selects fewer series",
                    Kind.TOO_LARGE);
        }
        if (cause instanceof SocketTimeoutException) {
            return failure(
                    "did not answer within "
                            + Unit.SECONDS.format(endpoint.timeout().toMillis() / 1e3)
                            + "; check its load, or raise prometheus.timeout",
                    Kind.TIMED_OUT);
        }
        if (cause instanceof SSLException) {
            return failure("failed the TLS handshake (" + brief(String.valueOf(cause.getMessage()))
                    + "); check prometheus.ca-file and prometheus.cert-file");
        }
        String reason =
                cause instanceof UnknownHostException ? "unknown host" : brief(String.valueOf(cause.getMessage()));
        return failure("cannot be reached (" + reason + "); check prometheus.url, and that it is running");
    }

    private QueryException failure(String what) {
        return failure(what, Kind.OTHER);
    }

    private QueryException failure(String what, Kind kind) {
        return new QueryException("Prometheus at " + endpoint.url() + " " + what, kind);
    }

    private static String brief(String remoteText) {
        return Text.printable(remoteText.substring(0, Math.min(200, remoteText.length())));
    }
}
