package io.virtdrift.bench;

import static org.awaitility.Awaitility.await;

import io.virtdrift.collect.prometheus.Credentials;
import io.virtdrift.model.Endpoint;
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
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The built daemon on simulated VMs, in plain HTTP or behind TLS and a password, and a client for it. */
record DemoDaemon(DaemonProcess process, Endpoint endpoint, Credentials credentials) implements AutoCloseable {
    static DemoDaemon plain(int vms, Path dir) {
        return around(DaemonProcess.start("demo", Http.freePort(), dir, "--vms=" + vms));
    }

    static DemoDaemon around(DaemonProcess process) {
        Endpoint endpoint = Endpoint.plain(URI.create(process.url("")), Duration.ofSeconds(30));
        return new DemoDaemon(process, endpoint, new Credentials(endpoint));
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
                null);
        DemoDaemon daemon = new DemoDaemon(new DaemonProcess(child, port), endpoint, new Credentials(endpoint));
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

    /** The CPU time of the threads that are alive, to the nanosecond. */
    long cpuNanos() throws IOException {
        long nanos = 0;
        try (DirectoryStream<Path> threads = Files.newDirectoryStream(proc("task"))) {
            for (Path thread : threads) {
                try {
                    nanos += Long.parseLong(
                            Files.readString(thread.resolve("schedstat")).split(" ", 2)[0]);
                } catch (IOException ended) {
                    // That spoils one measurement, which the median passes over.
                }
            }
        }
        return nanos;
    }

    /** A size from the kernel's status file, such as VmRSS. */
    long mebibytes(String field) throws IOException {
        Matcher line = Pattern.compile(field + ":\\s*(\\d+) kB").matcher(Files.readString(proc("status")));
        return line.results()
                .mapToLong(found -> Long.parseLong(found.group(1)) / 1024)
                .findFirst()
                .orElseThrow();
    }

    private Path proc(String name) {
        return Path.of("/proc", Long.toString(process.child().pid()), name);
    }

    @Override
    public void close() {
        process.close();
    }
}
