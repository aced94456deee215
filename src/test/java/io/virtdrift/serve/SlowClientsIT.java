package io.virtdrift.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.report.Report;
import io.virtdrift.serve.http.ExchangeThreads;
import io.virtdrift.testing.Certificates;
import io.virtdrift.testing.Reports;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients that stall, against a server of this test's own. */
class SlowClientsIT {
    private static final String HALF_REQUEST = "GET /metrics HTTP/1.1\r\nHost: loc";
    private static final String WHOLE_REQUEST = HALF_REQUEST + "alhost\r\n\r\n";
    private static final Duration LONG = Duration.ofMinutes(5);

    /** Its page is larger than any socket's buffers. */
    private static final Report LARGE = Reports.of(IntStream.range(0, 1000)
            .mapToObj(number -> Reports.vm("instance-" + number))
            .toArray(Reports.Vm[]::new));

    @TempDir
    Path dir;

    private final List<Socket> sockets = new ArrayList<>();
    private Served served;
    private SSLContext context;
    private HttpClient scraper = Clients.PLAIN;

    @AfterEach
    void stop() throws IOException {
        served.close();
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void scrapesGoOnBesideFiftyHalfRequestsAndFiftyClientsThatNeverRead(boolean tls) throws Exception {
        start(tls, new ExchangeThreads.Limits(ExchangeThreads.Limits.USUAL.exchanges(), LONG, LONG));
        for (int client = 0; client < 50; client++) {
            send(HALF_REQUEST);
        }
        for (int client = 0; client < 50; client++) {
            send(WHOLE_REQUEST);
        }

        for (int scrape = 0; scrape < 3; scrape++) {
            assertThat(scrape()).isEqualTo(200);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void pastTheLimitTheOldestMakesRoom(boolean tls) throws Exception {
        start(tls, new ExchangeThreads.Limits(4, LONG, LONG));
        Socket oldest = send(WHOLE_REQUEST);
        oldest.getInputStream().read();
        for (int client = 0; client < 3; client++) {
            send(WHOLE_REQUEST).getInputStream().read();
        }

        assertThat(scrape()).isEqualTo(200);
        assertCutShort(restOf(oldest));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClientThatDawdlesIsDroppedAtItsDeadline(boolean tls) throws Exception {
        start(tls, new ExchangeThreads.Limits(100, Duration.ofSeconds(2), Duration.ofSeconds(1)));
        Socket neverReads = send(WHOLE_REQUEST);
        neverReads.getInputStream().read();
        Socket halfBody = send(HALF_REQUEST + "alhost\r\nContent-Length: 10\r\n\r\nhalf");
        Socket halfRequest = send(HALF_REQUEST);

        assertThat(restOf(halfRequest)).isEmpty();
        assertThat(restOf(halfBody)).isEmpty();
        assertCutShort(restOf(neverReads));
        assertThat(Clients.status(scraper, served.url("/-/healthy"))).isEqualTo(200);
    }

    @Test
    void clientsThatHangUpAreNotCountedAgainstTheLimitOfConnections() throws Exception {
        start(false, ExchangeThreads.Limits.USUAL);
        served.publish(Reports.of(Reports.vm("web")));
        for (String request : List.of(HALF_REQUEST, WHOLE_REQUEST, WHOLE_REQUEST.replace("/metrics", "/api/v1/vms"))) {
            for (int client = 0; client < 1100; client++) {
                try (Socket socket = send(request)) {
                    socket.setSoLinger(true, 0);
                } catch (SocketException pastTheLimitForNow) {
                    // The server has yet to notice the earlier ones.
                }
            }
        }

        await().atMost(Duration.ofSeconds(10)).ignoreExceptions().until(() -> scrape() == 200);
    }

    private void start(boolean tls, ExchangeThreads.Limits limits) throws IOException {
        Path webFile = null;
        if (tls) {
            Certificates authority = new Certificates(dir, "ca");
            authority.issue("server", "127.0.0.1");
            webFile = Files.writeString(
                    dir.resolve("web.yml"), "tls_server_config: {cert_file: server.crt, key_file: server.key}");
            context = Clients.context(authority, null);
            scraper = Clients.trusting(authority, null);
        }
        served = new Served(LARGE, webFile, limits);
    }

    private static void assertCutShort(String answer) {
        assertThat(answer.length())
                .isLessThan(Integer.parseInt(answer.replaceFirst("(?si).*?content-length: (\\d+).*", "$1")));
    }

    private int scrape() throws Exception {
        return Clients.status(scraper, served.url("/metrics"), "Accept-Encoding", "gzip");
    }

    private Socket send(String request) throws IOException {
        Socket socket = new Socket();
        sockets.add(socket);
        socket.setReceiveBufferSize(4096);
        socket.setSoTimeout(30_000);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), served.port()));
        if (context != null) {
            socket = context.getSocketFactory().createSocket(socket, "127.0.0.1", served.port(), true);
        }
        socket.getOutputStream().write(request.getBytes(UTF_8));
        return socket;
    }

    /** All that arrives until the server ends the connection, in whatever way. */
    private static String restOf(Socket socket) throws SocketTimeoutException {
        ByteArrayOutputStream received = new ByteArrayOutputStream();
        try {
            socket.getInputStream().transferTo(received);
        } catch (SocketTimeoutException stillOpen) {
            throw stillOpen;
        } catch (IOException reset) {
            // A reset ends it too.
        }
        return received.toString(UTF_8);
    }
}
