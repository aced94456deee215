package io.virtdrift.serve;

import static io.virtdrift.serve.Clients.PLAIN;
import static io.virtdrift.serve.Clients.basic;
import static io.virtdrift.serve.Clients.send;
import static io.virtdrift.serve.Clients.status;
import static io.virtdrift.serve.Clients.trusting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.virtdrift.testing.Certificates;
import io.virtdrift.testing.Reports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.cert.Certificate;
import java.util.List;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebSecurityTest {
    private static final String TLS = "tls_server_config:\n  cert_file: server.crt\n  key_file: server.key\n";
    private static final String CLIENTS =
            TLS + "  client_ca_file: ca.crt\n  client_auth_type: RequireAndVerifyClientCert\n";
    private static final String AUTHORIZATION = "Authorization";

    @TempDir
    Path dir;

    private Certificates authority;
    private Served served;
    private String url;

    @BeforeEach
    void issue() {
        authority = new Certificates(dir, "ca");
        authority.issue("server", "127.0.0.1");
    }

    @AfterEach
    void stop() {
        served.close();
    }

    @Test
    void everyPathNeedsThePassword() throws Exception {
        serve(users("prometheus", "pä:ss"));

        for (String path : List.of("/metrics", "/", "/-/healthy", "/api/v1/vms", "/static/theme.css", "/unknown")) {
            HttpResponse<byte[]> refused = send(PLAIN, "GET", served.url(path));
            assertThat(refused.statusCode()).isEqualTo(401);
            assertThat(refused.headers().firstValue("WWW-Authenticate").orElseThrow())
                    .startsWith("Basic");
        }
        for (int round = 0; round < 2; round++) {
            assertThat(status(PLAIN, url, AUTHORIZATION, basic("prometheus", "pä:ss")))
                    .isEqualTo(200);
            for (String wrong : List.of(
                    basic("prometheus", "pä"),
                    basic("prometheus", ""),
                    basic("nobody", "pä:ss"),
                    "Basic",
                    "Basic AAAAA",
                    "Basic AAAA",
                    "Basic !",
                    "Bearer x")) {
                assertThat(status(PLAIN, url, AUTHORIZATION, wrong)).as(wrong).isEqualTo(401);
            }
        }
    }

    @Test
    void aChangedPasswordEndsTheOldOneThoughItWasRemembered() throws Exception {
        serve(users("prometheus", "old"));
        assertThat(status(PLAIN, url, AUTHORIZATION, basic("prometheus", "old")))
                .isEqualTo(200);
        assertThat(status(PLAIN, url, AUTHORIZATION, basic("prometheus", "new")))
                .isEqualTo(401);

        rewrite(users("prometheus", "new") + "\n");

        assertThat(status(PLAIN, url, AUTHORIZATION, basic("prometheus", "old")))
                .isEqualTo(401);
        assertThat(status(PLAIN, url, AUTHORIZATION, basic("prometheus", "new")))
                .isEqualTo(200);
    }

    @Test
    void aFileThatIsEmptiedBrokenOrRemovedNeverOpensTheDoor() throws Exception {
        serve(users("prometheus", "secret"));

        for (String text : List.of("", "basic_auth_users:", "basic_auth_users: [", TLS + users("other", "x"))) {
            rewrite(text);
            assertThat(status(PLAIN, url)).isEqualTo(401);
            assertThat(status(PLAIN, url, AUTHORIZATION, basic("prometheus", "secret")))
                    .isEqualTo(200);
        }
        Files.delete(dir.resolve("web.yml"));
        served.passSeconds(1);
        assertThat(status(PLAIN, url)).isEqualTo(401);
    }

    @Test
    void speaksTlsAloneAndAddsTheConfiguredHeaders() throws Exception {
        serve(
                TLS
                        + "http_server_config:\n  http2: true\n  headers: {Strict-Transport-Security: max-age=60, Content-Security-Policy: upgrade-insecure-requests}");

        HttpResponse<byte[]> page = send(trusting(authority, null), "GET", served.url("/"));

        assertThat(page.sslSession().orElseThrow().getCipherSuite()).isEqualTo("TLS_CHACHA20_POLY1305_SHA256");
        assertThat(page.headers().firstValue("Strict-Transport-Security")).contains("max-age=60");
        assertThat(page.headers().allValues("Content-Security-Policy"))
                .hasSize(2)
                .contains("upgrade-insecure-requests");
        assertThatThrownBy(() -> status(PLAIN, url.replace("https", "http"))).isInstanceOf(IOException.class);
    }

    @Test
    void holdsToTheChosenVersionsAndSuites() throws Exception {
        serve(TLS + "  max_version: TLS12\n  cipher_suites: [TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256]");
        assertThat(session().getCipherSuite()).isEqualTo("TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256");

        rewrite(TLS + "  min_version: TLS13");
        try (SSLSocket old = (SSLSocket) Clients.context(authority, null)
                .getSocketFactory()
                .createSocket(InetAddress.getLoopbackAddress(), served.port())) {
            old.setEnabledProtocols(new String[] {"TLSv1.2"});
            assertThatThrownBy(old::startHandshake).isInstanceOf(IOException.class);
        }
    }

    @Test
    void requiresAClientCertificateFromTheAuthorityWithAnAllowedName() throws Exception {
        serve(CLIENTS + "  client_allowed_sans: [prometheus.example, '2001:db8::1']");
        Certificates.Issued stranger = new Certificates(Files.createDirectory(dir.resolve("other")), "ca")
                .issue("stranger", "prometheus.example");

        assertThat(status(trusting(authority, authority.issue("named", "prometheus.example")), url))
                .isEqualTo(200);
        assertThat(status(trusting(authority, authority.issue("numbered", "2001:db8::1")), url))
                .isEqualTo(200);
        assertThat(status(trusting(authority, authority.issue("unlisted", "other.example")), url))
                .isEqualTo(403);
        assertThat(status(trusting(authority, authority.issue("nameless")), url))
                .isEqualTo(403);
        assertThatThrownBy(() -> status(trusting(authority, stranger), url)).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> status(trusting(authority, null), url)).isInstanceOf(IOException.class);

        rewrite(TLS);
        assertThatThrownBy(() -> status(trusting(authority, null), url)).isInstanceOf(IOException.class);
    }

    @Test
    void anOptionalClientCertificateIsVerifiedIfGiven() throws Exception {
        serve(CLIENTS.replace("RequireAndVerifyClientCert", "VerifyClientCertIfGiven"));
        Certificates.Issued stranger =
                new Certificates(Files.createDirectory(dir.resolve("other")), "ca").issue("stranger");

        assertThat(status(trusting(authority, null), url)).isEqualTo(200);
        assertThatThrownBy(() -> status(trusting(authority, stranger), url)).isInstanceOf(IOException.class);
    }

    @Test
    void aRenewedCertificateIsTakenUpOnceItsKeyHasArrivedToo() throws Exception {
        serve(TLS);
        Certificate old = session().getPeerCertificates()[0];
        Certificates.Issued renewed = authority.issue("renewed", "127.0.0.1");

        Files.move(renewed.certificate(), dir.resolve("server.crt"), StandardCopyOption.REPLACE_EXISTING);
        served.passSeconds(1);
        assertThat(session().getPeerCertificates()[0]).isEqualTo(old);

        Files.move(renewed.key(), dir.resolve("server.key"), StandardCopyOption.REPLACE_EXISTING);
        served.passSeconds(1);
        assertThat(session().getPeerPrincipal().getName()).isEqualTo("CN=renewed");
    }

    private SSLSession session() throws Exception {
        return send(trusting(authority, null), "GET", url).sslSession().orElseThrow();
    }

    private static String users(String name, String password) {
        return "basic_auth_users:\n  " + name + ": " + Certificates.bcrypt(password) + "\n";
    }

    private void serve(String yaml) throws IOException {
        served = Served.behind(Files.writeString(dir.resolve("web.yml"), yaml), Reports.of());
        url = served.url("/metrics");
    }

    private void rewrite(String yaml) throws IOException {
        Files.writeString(dir.resolve("web.yml"), yaml);
        served.passSeconds(1);
    }
}
