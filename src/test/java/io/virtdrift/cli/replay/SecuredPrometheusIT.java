package io.virtdrift.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.virtdrift.client.Endpoint;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.testing.Certificates;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.Cli;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Requires;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real Prometheus behind TLS, a client certificate and a password. */
final class SecuredPrometheusIT {
    @Test
    void passesTlsAndBasicAuth(@TempDir Path secure) throws IOException {
        Certificates authority = new Certificates(secure, "authority");
        Certificates.Issued server = authority.issue("server", "127.0.0.1");
        Certificates.Issued client = authority.issue("client");
        Path web = Files.writeString(secure.resolve("web.yml"), """
                tls_server_config: {cert_file: %s, key_file: %s, client_auth_type: RequireAndVerifyClientCert, client_ca_file: %s}
                basic_auth_users: {reader: '%s'}
                """.formatted(
                        server.certificate(), server.key(), authority.authorityFile(), Certificates.bcrypt("secret")));
        Path password = Files.writeString(secure.resolve("password"), "secret\n");
        String address = "127.0.0.1:" + Http.freePort();
        URI url = URI.create("https://" + address);
        try (Child child = Child.start(
                Requires.program("prometheus"),
                "--config.file=" + Files.writeString(secure.resolve("empty.yml"), "{}"),
                "--storage.tsdb.path=" + secure.resolve("data"),
                "--web.listen-address=" + address,
                "--web.config.file=" + web)) {
            PrometheusClient trusted = new PrometheusClient(new Endpoint(
                    url,
                    Duration.ofSeconds(30),
                    "reader",
                    password,
                    null,
                    authority.authorityFile(),
                    client.certificate(),
                    client.key(),
                    Endpoint.Scope.ALL));
            await().atMost(Duration.ofSeconds(60))
                    .ignoreException(QueryException.class)
                    .until(() -> trusted.query("vector(7)").get(0).value() == 7);
            Files.writeString(password, "wrong");
            assertThatThrownBy(() -> trusted.query("1")).hasMessageContaining("refused access");
            Cli untrusting = Cli.run("replay", "--prometheus.url", url, "--domain", "web");
            assertThat(untrusting.exitCode()).isEqualTo(1);
            assertThat(untrusting.err()).hasLineCount(1).contains("prometheus.ca-file");
        }
    }
}
