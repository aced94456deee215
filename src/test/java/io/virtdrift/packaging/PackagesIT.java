package io.virtdrift.packaging;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.testing.Child;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.Requires;
import io.virtdrift.testing.Scrape;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What `mvn package` made. Installing the packages under systemd is the job of src/test/systemd/prove. */
final class PackagesIT {
    private static final String UNIT = "systemd/virtdrift.service";
    private static final List<String> INSTALLED = List.of(
            "/etc/virtdrift/virtdrift.conf",
            "/usr/bin/virtdrift",
            "/usr/lib/systemd/system/virtdrift.service",
            "/usr/share/bash-completion/completions/virtdrift",
            "/usr/share/doc/virtdrift/THIRD-PARTY-NOTICES.md",
            "/usr/share/doc/virtdrift/docs/runbooks.md",
            "/usr/share/virtdrift/conf/alertmanager/alertmanager.yml",
            "/usr/share/virtdrift/conf/prometheus/alerts.rules.yml",
            "/usr/share/virtdrift/grafana-dashboards/virtdrift-fleet.json",
            "/usr/share/virtdrift/virtdrift.jar");

    private static Path unpacked;
    private static Path debRoot;

    @BeforeAll
    static void unpack(@TempDir Path dir) throws IOException {
        unpacked = Files.createDirectory(dir.resolve("a folder with spaces"));
        Child.run("tar", "--strip-components=1", "-C", unpacked, "-xf", built(".tar.gz"));
        debRoot = dir.resolve("deb");
        Child.run(Requires.program("dpkg-deb"), "--raw-extract", built(".deb"), debRoot);
    }

    @Test
    void theDebHoldsEverythingAndKeepsTheSettings() {
        assertThat(INSTALLED)
                .allSatisfy(file -> assertThat(Path.of(debRoot + file)).isNotEmptyFile());
        assertThat(debRoot.resolve("DEBIAN/conffiles")).hasContent("/etc/virtdrift/virtdrift.conf");
        assertThat(Child.run("dpkg-deb", "--field", built(".deb"), "Depends"))
                .contains("java17-runtime-headless", "libvirt0");
        assertThat(Child.run(debRoot.resolve("usr/bin/virtdrift"), "--version")).containsPattern("virtdrift \\d");
    }

    @Test
    void theRpmHoldsEverythingAndKeepsTheSettings() {
        Path rpm = Requires.program("rpm");
        String files = Child.run(rpm, "-qp", "--queryformat=[%{FILENAMES} %{FILEFLAGS:fflags}\n]", built(".rpm"));
        assertThat(files.lines().map(line -> line.substring(0, line.indexOf(' '))))
                .containsAll(INSTALLED);
        assertThat(files).as("configuration, not replaced").contains("/etc/virtdrift/virtdrift.conf cn");
        assertThat(files).contains(libraries());
        assertThat(Child.run(rpm, "-qp", "--requires", built(".rpm"))).contains("jre-17-headless", "libvirt-libs");
    }

    @Test
    void theNoticesNameEachLibrary() {
        assertThat(unpacked.resolve("THIRD-PARTY-NOTICES.md"))
                .content()
                .contains(libraries().stream()
                        .map(jar -> "`" + jar.replaceFirst("-\\d[\\d.]*\\.jar$", "") + "`")
                        .toList());
    }

    @Test
    void bashCompletesACommand() {
        assertThat(Child.run(
                        "bash",
                        "-c",
                        "source \"$0\"; COMP_WORDS=(virtdrift doc) COMP_CWORD=1 COMP_LINE='virtdrift doc'; _complete_virtdrift; echo $COMPREPLY",
                        unpacked.resolve("completion/virtdrift.bash")))
                .isEqualToIgnoringWhitespace("doctor");
    }

    @Test
    void theUnitIsValidAndExposesLittle(@TempDir Path dir) throws IOException {
        Path analyze = Requires.program("systemd-analyze");
        // The check wants the program to exist, and nothing is installed here.
        Path unit = Files.writeString(
                dir.resolve("virtdrift.service"),
                Files.readString(unpacked.resolve(UNIT)).replace("ExecStart=", "ExecStart=" + debRoot + "/usr/bin/"));
        assertThat(Child.run(analyze, "verify", "--recursive-errors=no", "--man=no", unit))
                .doesNotContain("virtdrift.service");
        assertThat(Child.run(analyze, "security", "--offline=true", "--threshold=20", unit))
                .contains("Overall exposure");
    }

    @Test
    void theTarballScoresARealVmOnEachInstalledJdk(@TempDir Path dir) throws IOException {
        Map<Child, String> daemons = new LinkedHashMap<>();
        try (Lab lab = Lab.start()) {
            lab.halted("tenant");
            for (Path jdk : jdks()) {
                String address = "127.0.0.1:" + Http.freePort();
                List<Object> command = List.of(
                        "env",
                        "--chdir=/",
                        unpacked.resolve("bin/virtdrift"),
                        "--config=" + unpacked.resolve("conf/virtdrift.conf"),
                        "--web.listen-address=" + address,
                        "--state.dir=" + dir.resolve(jdk.getFileName()),
                        "--sample.interval=1s",
                        "--detector.warm-up=5s");
                daemons.put(
                        Child.start(Map.of("JAVA_HOME", jdk.toString()), command), "http://" + address + "/metrics");
            }
            daemons.forEach((daemon, url) -> {
                Http.awaitOk(url, daemon);
                await().atMost(Duration.ofMinutes(1))
                        .untilAsserted(() -> assertThat(
                                        Scrape.parse(Http.get(url).body()).of("tenant", "virtdrift_anomaly_score"))
                                .as(daemon::output)
                                .isFinite());
                assertThat(daemon.stop()).isZero();
                assertThat(daemon.output()).as("the JVM has no complaint").doesNotContain("WARNING:", "VM warning");
            });
        } finally {
            daemons.keySet().forEach(Child::close);
        }
    }

    /** This JDK, and every other of version 17 or newer. */
    private static Set<Path> jdks() throws IOException {
        Set<Path> homes =
                new TreeSet<>(Set.of(Path.of(System.getProperty("java.home")).toRealPath()));
        for (Path home : filesIn(Path.of("/usr/lib/jvm"))) {
            Path release = home.resolve("release");
            if (Files.exists(release)
                    && Files.readString(release).matches("(?s).*JAVA_VERSION=\"(1[7-9]|[2-9]\\d).*")) {
                homes.add(home.toRealPath());
            }
        }
        return homes;
    }

    private static List<String> libraries() {
        return filesIn(unpacked.resolve("lib")).stream()
                .map(jar -> jar.getFileName().toString())
                .toList();
    }

    private static Path built(String ending) {
        Optional<Path> found = filesIn(Path.of("target")).stream()
                .filter(file -> file.toString().endsWith(ending))
                .findFirst();
        Requires.that(found.isPresent(), "-Dquick builds no packages");
        return found.orElseThrow();
    }

    private static List<Path> filesIn(Path folder) {
        return Stream.ofNullable(folder.toFile().listFiles())
                .flatMap(Stream::of)
                .map(File::toPath)
                .toList();
    }
}
