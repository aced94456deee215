package io.virtdrift.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.virtdrift.testing.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The answers that a real Prometheus does not give on demand. PrometheusPastIT has the real one. */
class PrometheusClientTest {
    private static final String EMPTY = "{\"status\":\"success\",\"data\":{\"resultType\":\"vector\",\"result\":[]}}";

    private final List<String> authorizations = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private volatile HttpHandler handler;

    @TempDir
    Path dir;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                authorizations.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
                handler.handle(exchange);
            }
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
    }

    private static void send(HttpExchange exchange, int status, String body) throws IOException {
        exchange.sendResponseHeaders(status, 0);
        exchange.getResponseBody().write(body.getBytes(UTF_8));
    }

    private List<Series> answer(int status, String body) throws QueryException {
        handler = exchange -> send(exchange, status, body);
        return new PrometheusClient(Endpoint.plain(url(), Duration.ofSeconds(20))).query("up");
    }

    @Test
    void readsScalarsAndValuesThatAreNotFinite() throws QueryException {
        assertThat(answer(200, "{\"data\":{\"result\":[1.5,\"7\"]},\"status\":\"success\"}")
                        .get(0)
                        .value())
                .isEqualTo(7);
        Series series = answer(
                        200,
                        EMPTY.replace("[]", "[{\"metric\":{\"a\":\"b\"},\"values\":[[1,\"NaN\"],[2.5,\"+Inf\"]]}]"))
                .get(0);
        assertThat(List.of(series.label("a"), series.value(0), series.epochSeconds(1), series.value()))
                .containsExactly("b", Double.NaN, 2.5, Double.POSITIVE_INFINITY);
    }

    @Test
    void saysWhatIsWrongWithOtherAnswers() {
        assertThatThrownBy(() -> answer(200, "<html>Sign in</html>"))
                .hasMessageContaining("HTTP 200 with no query result");
        assertThatThrownBy(() -> answer(200, EMPTY.substring(0, 50))).hasMessageContaining("no query result");
        assertThatThrownBy(() -> answer(503, "")).hasMessageContaining("HTTP 503");
        assertThatThrownBy(() -> answer(401, "")).hasMessageContaining("refused access");
        assertThatThrownBy(() -> answer(400, "{\"status\":\"error\",\"error\":\"parse\\nerror\"}"))
                .hasMessageContaining("(parse\\u000aerror)");
        assertThatThrownBy(() -> answer(200, " ".repeat(17 << 20)))
                .hasMessageContaining("limit of 16 MiB")
                .matches(failure -> ((QueryException) failure).tooLarge());
    }

    @Test
    void givesUpOnAnAnswerThatNeverEnds() {
        handler = exchange -> {
            exchange.sendResponseHeaders(200, 0);
            while (true) {
                exchange.getResponseBody().write(' ');
                exchange.getResponseBody().flush();
                LockSupport.parkNanos(20_000_000);
            }
        };
        assertThatThrownBy(() -> new PrometheusClient(Endpoint.plain(url(), Duration.ofMillis(300))).query("up"))
                .hasMessageContaining("did not answer within 300 ms");
    }

    @Test
    void givesUpOnHeadersThatNeverEnd() throws IOException {
        try (ServerSocket dripping = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            CompletableFuture<Void> hungUp = CompletableFuture.runAsync(() -> assertThatThrownBy(() -> {
                        try (Socket client = dripping.accept()) {
                            client.getOutputStream().write("HTTP/1.1 200 OK\r\nX-Slow: ".getBytes(UTF_8));
                            for (int drop = 0; drop < 1500; drop++) {
                                client.getOutputStream().write('a');
                                LockSupport.parkNanos(20_000_000);
                            }
                        }
                    })
                    .isInstanceOf(IOException.class));
            assertThatThrownBy(() -> new PrometheusClient(Endpoint.plain(
                                    URI.create("http://127.0.0.1:" + dripping.getLocalPort()), Duration.ofMillis(300)))
                            .query("up"))
                    .hasMessageContaining("did not answer within 300 ms");
            hungUp.join();
        }
    }

    @Test
    void aSmallAnswerCannotFillTheHeap() {
        assertThatThrownBy(() -> answer(200, EMPTY.replace("[]", "[" + "{},".repeat(5_000_000) + "{}]")))
                .hasMessageContaining("too many series");
    }

    @Test
    void sendsTheSecretThatIsInTheFileNow() throws IOException, QueryException {
        handler = exchange -> send(exchange, 200, EMPTY);
        Path secret = Files.writeString(dir.resolve("secret"), "first\n");
        PrometheusClient bearer = new PrometheusClient(
                new Endpoint(url(), Duration.ofSeconds(20), null, null, secret, null, null, null, Endpoint.Scope.ALL));
        bearer.query("up");
        Files.writeString(secret, "second");
        bearer.query("up");
        new PrometheusClient(new Endpoint(
                        url(), Duration.ofSeconds(20), "user", secret, null, null, null, null, Endpoint.Scope.ALL))
                .query("up");
        assertThat(authorizations).containsExactly("Bearer first", "Bearer second", "Basic dXNlcjpzZWNvbmQ=");
        Files.writeString(secret, "two\nlines");
        assertThatThrownBy(() -> bearer.query("up"))
                .isInstanceOf(QueryException.class)
                .hasMessageContaining("one line")
                .hasMessageNotContaining("lines");
    }

    @Test
    void followsNoRedirect() {
        handler = exchange -> {
            exchange.getResponseHeaders().set("Location", url() + "moved/api/v1/query?query=up");
            send(exchange, 302, "");
        };
        assertThatThrownBy(() -> new PrometheusClient(Endpoint.plain(url(), Duration.ofSeconds(20))).query("up"))
                .hasMessageContaining("redirects to " + url() + "moved,");
        assertThat(authorizations).hasSize(1);
    }

    @Test
    void refusesAPartialAnswerButNotARemarkOnTheQuery() throws QueryException {
        assertThatThrownBy(() -> answer(200, EMPTY.replaceFirst("\\{", "{\"warnings\":[\"No StoreAPIs matched\"],")))
                .hasMessageContaining("partial answer (No StoreAPIs matched)");
        assertThatThrownBy(() -> answer(200, EMPTY.replaceFirst("\\{", "{\"isPartial\":true,")))
                .hasMessageContaining("partial answer");
        assertThat(answer(
                        200,
                        EMPTY.replaceFirst("\\{", "{\"isPartial\":false,\"warnings\":[\"PromQL info: no counter\"],")))
                .isEmpty();
    }

    @Test
    void namesTheTenantAndSaysSoWhenOneIsWanted() {
        handler = exchange -> {
            boolean named = "cloud".equals(exchange.getRequestHeaders().getFirst("X-Scope-OrgID"))
                    && exchange.getRequestURI().getQuery().contains("partial_response=false");
            send(exchange, named ? 200 : 401, named ? EMPTY : "no org id\n");
        };
        assertThat(Cli.run("status", "--fleet", "--prometheus.url=" + url()).err())
                .contains("set prometheus.tenant")
                .doesNotContain("password");
        assertThat(Cli.run("status", "--fleet", "--prometheus.url=" + url(), "--prometheus.tenant=cloud")
                        .err())
                .contains("has no figures");
    }
}
