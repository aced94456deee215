package io.virtdrift.settings;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import io.virtdrift.testing.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

final class SettingsTest {
    @TempDir
    Path dir;

    @CommandLine.Command
    static final class Probe {
        @CommandLine.Mixin
        final SettingsOptions options = new SettingsOptions("");
    }

    private Settings load(String file, String... flags) throws IOException {
        return CommandLine.populateCommand(new Probe(), flags)
                .options
                .load(Optional.of(Files.writeString(dir.resolve("a.conf"), file)));
    }

    @Test
    void defaultsAreSafe() throws IOException {
        Settings settings = load("");
        assertThat(settings.web().address()).isEqualTo(new InetSocketAddress(InetAddress.getLoopbackAddress(), 9177));
        assertThat(settings.libvirt().uri()).isEqualTo("qemu:///system");
        assertThat(settings.sampleInterval()).hasSeconds(15);
        assertThat(settings.haproxyAddress()).isNull();
        assertThat(settings.prometheus()).isNull();
    }

    @Test
    void aFlagWinsOverTheFile() throws IOException {
        Settings settings = load("sample { interval = 30s }\ndetector.warm-up = 2 minutes", "--sample.interval=5s");
        assertThat(settings.sampleInterval()).hasSeconds(5);
        assertThat(settings.warmUp()).hasMinutes(2);
    }

    @Test
    void rulesAreReadInTheirOrder() throws IOException {
        assertThat(
                        load("vms = [ { project = \"ci-*\", watch = No }\n { nova-name = 007, name = \"db-*\", sensitivity = High, page = true } ]")
                                .rules())
                .map(rule -> rule.number() + ": " + rule.describe())
                .containsExactly(
                        "1: project = \"ci-*\", watch = false",
                        "2: name = \"db-*\", nova-name = \"007\", sensitivity = high, page = true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
    region=eu | region="eu",
    { region = "e,u", env!~'dev.*' } | region="e,u",env!~'dev.*',
    """)
    void aSelectorMayLackItsBracesAndQuotes(String written, String matchers) throws IOException {
        assertThat(load("", "--prometheus.url=http://127.0.0.1:9090", "--prometheus.selector=" + written)
                        .prometheus()
                        .scope()
                        .matchers())
                .isEqualTo(matchers);
    }

    @Test
    void aFileSavedOnWindowsReadsTheSame() throws IOException {
        assertThat(load("\ufeff# mine\r\n\r\nlog.level = DEBUG\r\nlibvirt.metrics = False\r\n"))
                .isEqualTo(load("log.level=debug\nlibvirt.metrics=false"));
    }

    @Test
    void theUsualExportersCommandLineWorks() throws IOException {
        Settings settings = load(
                "",
                "--libvirt.driver=qemu:///system",
                "--libvirt.uri=/var/run/libvirt/libvirt-sock-ro",
                "--web.listen-address=:9177",
                "--web.telemetry-path=/m",
                "--log.level=warn");
        assertThat(settings.libvirt().uri()).isEqualTo("qemu:///system?socket=/var/run/libvirt/libvirt-sock-ro");
        assertThat(settings.web().address().getAddress().isAnyLocalAddress()).isTrue();
    }

    @Test
    void theStateFolderIsSystemdsThenXdgs() {
        assertThat(Settings.of(
                                ConfigFactory.empty(),
                                Map.of("STATE_DIRECTORY", "/var/lib/v:/other", "XDG_STATE_HOME", "/x"))
                        .state()
                        .dir())
                .hasToString("/var/lib/v");
        assertThat(Settings.of(ConfigFactory.empty(), Map.of("XDG_STATE_HOME", "/x"))
                        .state()
                        .dir())
                .hasToString("/x/virtdrift");
        assertThat(Settings.of(ConfigFactory.empty(), Map.of("HOME", "/h"))
                        .state()
                        .dir())
                .hasToString("/h/.local/state/virtdrift");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sample.intervall = 5s | did you mean sample.interval?
            colour = red | unknown setting colour; remove it
            sample.interval = 5000 | with its unit
            sample.interval = 10ms | from 1s to 10m
            sample.interval = [1s] | is a list
            fleet.nodes = 2.7 | whole number
            fleet.available = 3 | more than fleet.nodes
            libvirt.metrics = maybe | true or false
            web.listen-address = 9177 | HOST:PORT
            web.listen-address = 127.0.0.1:9177 | double quotes
            web.config.file = "/nowhere.yml" | no such file
            prometheus.url = "localhost:9090" | write a URL
            prometheus.url = "http://me:secret@127.0.0.1" | prometheus.password-file
            prometheus.username = me | set prometheus.password-file too
            log.level = loud | debug, info
            vms = [ { nmae = "db-*", watch = false } ] | nmae in rule 1 of vms is "db-*"; that key is unknown
            vms = [ {}, { sensitivity = max } ] | sensitivity in rule 2 of vms is "max"; write low, normal or high
            vms = [ { name = [a, b] } ] | has no single value
            vms = [ { name = "" } ] | has no single value
            vms = [ db ] | no list of rules
            vms { name = db } | no list of rules
            """)
    void aFaultIsOneLineWithItsPlaceAndRemedy(String line, String remedy) throws IOException {
        Cli result = Cli.run("check-config", Files.writeString(dir.resolve("b.conf"), "# first\n" + line + "\n"));
        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err())
                .hasLineCount(1)
                .contains("b.conf line 2", remedy)
                .doesNotContain("secret");
    }

    @Test
    void aMissingOrHugeOrEndlesslyNestedFileIsRefused() throws IOException {
        assertThat(Cli.run("check-config", dir.resolve("none.conf")).err()).contains("none.conf does not exist");
        assertThat(Cli.run("check-config", Files.writeString(dir.resolve("huge"), "#".repeat(2 << 20)))
                        .err())
                .contains("over 1 MiB");
        assertThat(Cli.run("check-config", Files.writeString(dir.resolve("deep"), "a{".repeat(200_000)))
                        .err())
                .contains("nests too deeply");
    }

    @Test
    void aMistypedFlagOrCommandIsOneLine() {
        assertThat(Cli.run("--sample.intervl=1s"))
                .isEqualTo(
                        new Cli(2, "", "virtdrift: unknown flag --sample.intervl; did you mean --sample.interval?\n"));
        assertThat(Cli.run("stats"))
                .isEqualTo(new Cli(2, "", "virtdrift: unknown command stats; see `virtdrift --help`\n"));
    }

    @Test
    void theManualListsEverySettingWithItsDefault() throws IOException {
        Map<String, String> documented = Pattern.compile("(?m)^\\| `([a-z.-]+)` \\| (?:`([^`]*)` )?")
                .matcher(Files.readString(Path.of("docs/settings.md")))
                .results()
                .collect(Collectors.toMap(row -> row.group(1), row -> Objects.requireNonNullElse(row.group(2), "")));
        assertThat(documented)
                .isEqualTo(Arrays.stream(Key.values()).collect(Collectors.toMap(Key::path, Key::defaultValue)));
    }

    @Test
    void theSampleFileShowsEveryDefault() throws IOException {
        Path uncommented = Files.writeString(
                dir.resolve("sample.conf"),
                Files.readString(Path.of("conf/virtdrift.conf")).replaceAll("(?m)^#(?=[a-z])", ""));
        Config shown = SettingsFile.read(uncommented);
        assertThat(Key.values())
                .filteredOn(key -> key != Key.LIBVIRT_DRIVER)
                .allMatch(key -> shown.hasPath(key.path()))
                .allMatch(key -> key.defaultValue().isEmpty()
                        || Value.in(shown, key).text().equals(key.defaultValue()));
    }
}
