package io.virtdrift.collect.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.MalformedJsonException;
import io.virtdrift.model.BadInputException;
import io.virtdrift.model.Endpoint;
import io.virtdrift.model.Text;
import io.virtdrift.model.Unit;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/**
 * Queries Prometheus, or anything with its API. It uses the JDK's older HTTP client, which needs no threads of its own
 * and little memory. It follows no redirect, so credentials reach only the configured server.
 */
public final class PrometheusClient {
    private static final int MOST_ANSWER_MIB = 16;
    private static final Pattern TOO_LARGE = Pattern.compile("(?i)too many|exceed|limit|timed out");

    private final Endpoint endpoint;
    private final Credentials credentials;

    /** Throws {@link BadInputException} if a file of secrets or certificates is unusable. */
    public PrometheusClient(Endpoint endpoint) {
        this.endpoint = endpoint;
        this.credentials = new Credentials(endpoint);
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
        long deadlineNanos = System.nanoTime() + endpoint.timeout().toNanos();
        String url = endpoint.url().toString().replaceFirst("/+$", "") + "/api/v1/query?query="
                + URLEncoder.encode(promql, UTF_8) + parameters;
        HttpURLConnection connection = null;
        try {
            connection = (HttpURLConnection) URI.create(url).toURL().openConnection();
            connection.setInstanceFollowRedirects(false);
            connection.setConnectTimeout((int) endpoint.timeout().toMillis());
            connection.setReadTimeout((int) endpoint.timeout().toMillis());
            connection.setRequestProperty("Accept", "application/json");
            connection.setRequestProperty("User-Agent", "virtdrift");
            credentials.applyTo(connection);
            List<Series> result = read(connection, deadlineNanos);
            connection = null; // It was read to its end, so the JDK may use it again.
            return result;
        } catch (IOException failure) {
            throw explain(failure);
        } catch (BadInputException secretGone) {
            throw new QueryException(String.valueOf(secretGone.getMessage()), false);
        } finally {
            if (connection != null) {
                connection.disconnect();
            }
        }
    }

    private List<Series> read(HttpURLConnection connection, long deadlineNanos) throws IOException, QueryException {
        int status = connection.getResponseCode();
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED || status == HttpURLConnection.HTTP_FORBIDDEN) {
            throw failure(
                    "refused access (HTTP " + status
                            + "); check prometheus.username and prometheus.password-file, or prometheus.bearer-token-file",
                    false);
        }
        if (status / 100 == 3) {
            String target =
                    String.valueOf(connection.getHeaderField("Location")).replaceFirst("(/api/v1/|\\?).*", "");
            throw failure(
                    "redirects to " + brief(target)
                            + ", and redirects are not followed; set prometheus.url to the final address",
                    false);
        }
        InputStream body =
                status < HttpURLConnection.HTTP_BAD_REQUEST ? connection.getInputStream() : connection.getErrorStream();
        try (JsonReader json = new JsonReader(new InputStreamReader(
                new Bounded(Objects.requireNonNullElse(body, InputStream.nullInputStream()), deadlineNanos), UTF_8))) {
            Answer answer = Answer.read(json);
            if (answer.succeeded()) {
                return answer.series();
            }
            if (!answer.error().isEmpty()) {
                throw failure(
                        "refused the query (" + brief(answer.error()) + "); check the query and the server's limits",
                        TOO_LARGE.matcher(answer.error()).find());
            }
        } catch (MalformedJsonException | EOFException | IllegalStateException | NumberFormatException otherShape) {
            throw notAResult(status);
        }
        throw notAResult(status);
    }

    private QueryException notAResult(int status) {
        return failure(
                "answered HTTP " + status
                        + " with no query result; check that it is ready, and that prometheus.url is its base address",
                false);
    }

    private QueryException explain(IOException cause) {
        if (cause instanceof Oversized) {
            return failure(
                    "sent more than the limit of " + MOST_ANSWER_MIB + " MiB; use a query that selects fewer series",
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

    private static final class Oversized extends IOException {}

    /** Holds a body to the size limit, and to the deadline even if it arrives drop by drop. */
    private static final class Bounded extends FilterInputStream {
        private final long deadlineNanos;
        private long leftBytes = (long) MOST_ANSWER_MIB << 20;

        Bounded(InputStream body, long deadlineNanos) {
            super(body);
            this.deadlineNanos = deadlineNanos;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (System.nanoTime() - deadlineNanos > 0) {
                throw new SocketTimeoutException();
            }
            int count = in.read(into, offset, length);
            leftBytes -= count;
            if (leftBytes < 0) {
                throw new Oversized();
            }
            return count;
        }
    }
}
