package io.virtdrift.bench;

import static org.awaitility.Awaitility.await;

import io.virtdrift.client.Credentials;
import io.virtdrift.client.Endpoint;
import io.virtdrift.testing.Certificates;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Http;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** The built daemon on simulated VMs, in plain HTTP or behind TLS and a password, and a client for it. */
record DemoDaemon(DaemonProcess process, Endpoint endpoint, Credentials credentials) implements AutoCloseable {
    static DemoDaemon plain(int vms, Path dir) {
        return around(DaemonProcess.start("demo", Http.freePort(), dir, "--vms=" + vms));
    }

    static DemoDaemon around(DaemonProcess process) {
        Endpoint endpoint = Endpoint.plain(URI.create(process.url("")), Duration.ofSeconds(30));
        return new DemoDaemon(process, endpoint, new Credentials(endpoint, null));
    }

    static DemoDaemon secured(int vms, Path dir) throws IOException {
        Certificates authority = new Certificates(dir, "ca");
        authority.issue("server", "127.0.0.1");
        Path webFile = Files.writeString(dir.resolve("web.yml"), """
                tls_server_config: {cert_file: server.crt, key_file: server.key}
                basic_auth_users: {bench: %s}
                """.formatted(Certificates.bcrypt("secret")));
        int port = Http.freePort();
        Child child = Child.start(
                "bin/virtdrift",
                "demo",
                "--vms=" + vms,
                "--web.listen-address=127.0.0.1:" + port,
                "--web.config.file=" + webFile);
        Endpoint endpoint = new Endpoint(
                URI.create("https://127.0.0.1:" + port),
                Duration.ofSeconds(30),
                "bench",
                Files.writeString(dir.resolve("password"), "secret"),
                null,
                authority.authorityFile(),
                null,
                null,
                Endpoint.Scope.ALL);
        DemoDaemon daemon = new DemoDaemon(new DaemonProcess(child, port), endpoint, new Credentials(endpoint, null));
        await().atMost(Duration.ofSeconds(90)).ignoreExceptions().until(() -> daemon.fetch("/metrics", false) > 0);
        return daemon;
    }

    /** Reads a whole reply, without unpacking it, and returns its size in bytes. */
    long fetch(String path, boolean gzip) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) endpoint.url().resolve(path).toURL().openConnection(Proxy.NO_PROXY);
        credentials.applyTo(connection);
        connection.setRequestProperty("Accept-Encoding", gzip ? "gzip" : "identity");
        try (InputStream body = connection.getInputStream()) {
            return body.transferTo(OutputStream.nullOutputStream());
        }
    }

    long pid() {
        return process.child().pid();
    }

    @Override
    public void close() {
        process.close();
    }
}
