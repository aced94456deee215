package io.virtdrift.cli.command;

import static io.virtdrift.testing.Reports.vm;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.report.Report;
import io.virtdrift.report.Suspect;
import io.virtdrift.sample.CpuShare;
import io.virtdrift.serve.Served;
import io.virtdrift.testing.Certificates;
import io.virtdrift.testing.Cli;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatusCommandTest {
    private static final Report REPORT = Reports.of(
            vm("app"),
            vm("instance-01").assessed(Reports.SLOW_DISK).with(vm -> {
                vm.nova = new VmDefinition.Nova("db", "", "", "", "", "");
                vm.share = new CpuShare(0.5, 0.2, 0);
                vm.suspects = List.of(new Suspect(Reports.identity("app"), 1, 0.95, 0.1));
            }),
            vm("off").inactive());

    @TempDir
    Path dir;

    private Served served = Served.plain(REPORT);

    @AfterEach
    void stop() {
        served.close();
    }

    @Test
    void printsTheRanking() {
        assertThat(status().out()).isEqualTo("""
                compute-7: 3 VMs, 1 in need of a look. The host: normal.

                SEVERITY  VM                CONDITION   FOR  SCORE      CPU  DETAIL
                warning   instance-01 (db)  losing CPU  1 s  9.00/3.00  50%  waits for a host CPU 20% of the time; the likeliest cause is app; also anomalous
                ok        app               normal      -    0.75/3.00  50%
                inactive  off               inactive    -    -          -    shut off (shutdown)
                """);
        assertThat(status("--top=1").out()).contains("3 VMs", "instance-01").doesNotContain("inactive");
    }

    @Test
    void printsOneVmInDetail() {
        assertThat(status("instance-01").out().replaceAll(" +", " ").lines())
                .contains(
                        "instance-01 (db): warning, score 9.00/3.00, weight 100%",
                        " losing CPU, waits for a host CPU 20% of the time; the likeliest cause is app (for 1 s)",
                        "app 95% 10% 100%",
                        "disk latency 31 ms 1.5 ms 63%",
                        "5 min ago 5 min ongoing disk latency 31 ms, usually 1.5 ms; CPU use 50%, usually 25%; the likeliest cause was hog");
        assertThat(status("off").out()).startsWith("off: inactive, score -");
        assertFails(status("gone"), 2, "no single VM is called gone");
    }

    @Test
    void printsTheApisJson() {
        assertThat(JsonParser.parseString(status("--json").out())).isEqualTo(served.json("/api/v1/vms"));
        assertThat(JsonParser.parseString(status("--json", "app").out())).isEqualTo(served.json("/api/v1/vms/app"));
        assertThat(JsonParser.parseString(status("--json", "--top=2").out())
                        .getAsJsonObject()
                        .getAsJsonArray("vms"))
                .hasSize(2);
    }

    @Test
    void aNameCannotSteerTheTerminal() {
        String name = "a b\u001b[2J\u009b\u202e\n";
        served.publish(Reports.of(vm(name)));

        for (Cli result : List.of(status(), status(name), status("--json"))) {
            assertThat(result.out())
                    .contains("a b\\u001b[2J\\u009b\\u202e")
                    .doesNotContain("\u001b", "\u009b", "\u202e");
        }
    }

    @Test
    void saysWhenTheVmsAreSimulatedOrTheFiguresOld() {
        served.publish(Reports.simulated(REPORT));
        served.passSeconds(60);

        assertThat(status().out()).startsWith("SIMULATED").contains("PROBLEM: The sampling loop last ran 60 s ago");
    }

    @Test
    void findsADaemonBehindTlsByItsWebFileWhateverNameItsCertificateHas() throws IOException {
        Certificates authority = new Certificates(dir, "ca");
        Certificates.Issued server = authority.issue("server", "compute-7.example");
        Certificates.Issued client = authority.issue("client");
        String webFile =
                "--web.config.file=" + secure(", client_ca_file: ca.crt, client_auth_type: RequireAndVerifyClientCert");
        String password = "--password-file=" + Files.writeString(dir.resolve("password"), "secret\n");
        String certificate = "--cert-file=" + client.certificate();
        String key = "--key-file=" + client.key();
        Files.delete(server.key());

        assertThat(status(webFile, certificate, key, "--username=ops", password).out())
                .contains("instance-01");
        assertFails(status(webFile, certificate, key), 1, "asks for a password");
        assertFails(status(webFile, certificate, key, "--username=other", password), 1, "refused the password");
        assertFails(status(webFile), 1, "give --cert-file and --key-file");
        assertFails(status(), 1, "if it speaks TLS");

        authority.issue("server", "compute-7.example");
        assertFails(status(webFile, certificate, key, "--username=ops", password), 1, "check --ca-file");
    }

    @Test
    void checksARemoteDaemonsCertificateAndName() throws IOException {
        Certificates authority = new Certificates(dir, "ca");
        authority.issue("server", "127.0.0.1");
        secure("");
        String password = "--password-file=" + Files.writeString(dir.resolve("password"), "secret");
        String trust = "--ca-file=" + authority.authorityFile();

        assertThat(status("--url=" + served.url("/"), trust, "--username=ops", password)
                        .out())
                .contains("instance-01");
        assertFails(status("--url=" + served.url("/"), "--username=ops", password), 1, "check --ca-file");
        assertFails(
                status("--url=https://localhost:" + served.port(), trust, "--username=ops", password), 1, "localhost");
    }

    @Test
    void eachFailureIsOneLineWithTheRemedy() {
        assertFails(status("--url=http://127.0.0.1:" + Http.freePort()), 1, "cannot be reached; start the daemon");
        assertFails(status("--url=" + served.url("/elsewhere")), 1, "does not answer as virtdrift does");
        assertFails(status("--url=compute-7:9177"), 2, "write one such as http://");
        assertFails(status("--username=ops"), 2, "--password-file");
        assertFails(status("--top=0"), 2, "give 1 or more");
        assertThat(status("--url=http://ops:hunter2@127.0.0.1:" + served.port()).err())
                .contains("--password-file")
                .doesNotContain("hunter2");
    }

    private Path secure(String moreTls) throws IOException {
        Path file = Files.writeString(dir.resolve("web.yml"), """
                tls_server_config: {cert_file: server.crt, key_file: server.key%s}
                basic_auth_users: {ops: %s}
                """.formatted(moreTls, Certificates.bcrypt("secret")));
        served.close();
        served = Served.behind(file, REPORT);
        return file;
    }

    private Cli status(String... arguments) {
        return Cli.run(Stream.concat(
                        Stream.of(
                                "status",
                                "--config=conf/virtdrift.conf",
                                "--web.listen-address=127.0.0.1:" + served.port()),
                        Stream.of(arguments))
                .toArray());
    }

    private static void assertFails(Cli result, int exitCode, String complaint) {
        assertThat(result.err()).hasLineCount(1).contains(complaint);
        assertThat(result.exitCode()).isEqualTo(exitCode);
        assertThat(result.out()).isEmpty();
    }
}
