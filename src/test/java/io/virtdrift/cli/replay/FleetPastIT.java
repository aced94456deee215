package io.virtdrift.cli.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.net.httpserver.HttpServer;
import io.virtdrift.backtest.FleetSummary;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmReading;
import io.virtdrift.support.Json;
import io.virtdrift.testing.Backfill;
import io.virtdrift.testing.Cli;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.PrometheusServer;
import io.virtdrift.testing.WorkingVm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code replay --all}, {@code explain} and a replay's lead-in, on a small fleet's half day in a real Prometheus. */
final class FleetPastIT {
    private static final String ODD_NAME = "<b>\"idle\" (.*)";

    @TempDir
    static Path dir;

    private static Instant start;
    private static PrometheusServer prometheus;

    /** From 6 h on, db and log have slow disks for half an hour, and db moves at 6:40. From 8 h on, hog takes web's CPU. */
    @BeforeAll
    static void backfill() throws IOException {
        start = Instant.now().truncatedTo(ChronoUnit.DAYS).minus(Duration.ofHours(35));
        Backfill past = new Backfill(dir);
        for (String name : List.of("db", "log", "web", "hog", "ci-1", ODD_NAME)) {
            WorkingVm vm = new WorkingVm(name, 5, start);
            vm.vm.nova = new VmDefinition.Nova("", "", "", "", name.equals("ci-1") ? "ci" : "shop", "");
            for (int minute = 0; minute < 600; minute++) {
                boolean slow = minute >= 360 && minute < 390;
                boolean crowded = minute >= 480 && minute < 510;
                for (int step = 0; step < 4; step++) {
                    VmReading reading = vm.next(one -> {
                        one.latencySeconds =
                                slow && List.of("db", "log", "ci-1").contains(name) ? 0.19 : one.latencySeconds;
                        one.stealRatio = crowded && name.equals("web") ? 0.5 : one.stealRatio;
                        one.usage = crowded && name.equals("hog") ? 0.95 : one.usage;
                        one.busy = !(crowded && name.equals(ODD_NAME));
                    });
                    past.scrape(name.equals("db") && minute >= 400 ? "b" : "a", reading);
                }
            }
        }
        past.load();
        prometheus = PrometheusServer.start(dir, "{}");
    }

    @AfterAll
    static void stop() {
        Optional.ofNullable(prometheus).ifPresent(PrometheusServer::close);
    }

    private static Cli run(Object... words) {
        return Cli.run(Stream.concat(Stream.of(words), Stream.of("--prometheus.url=" + prometheus.url()))
                .toArray());
    }

    private static Instant at(int minute) {
        return start.plus(Duration.ofMinutes(minute));
    }

    private static String explain(String vm, int minute) {
        Cli result = run("explain", vm, "--at=" + at(minute), "--time-zone=UTC", "--web.listen-address=127.0.0.1:2");
        assertThat(result.exitCode()).as(result.err()).isZero();
        return result.out();
    }

    @Test
    void theFleetsNotificationsObeyTheRules() throws IOException {
        Path settings = Files.writeString(
                dir.resolve("rules.conf"),
                "vms = [ { project = ci, watch = false }, { name = \"<b>*\", page = true } ]");
        Path page = dir.resolve("fleet.html");
        Cli result = run("replay", "--all", "--since=30d", "--json", "--config=" + settings, "--report=" + page);

        FleetSummary fleet = Json.GSON.fromJson(result.out(), FleetSummary.class);
        assertThat(fleet.vms())
                .as(result.err())
                .map(vm -> vm.name() + " " + vm.pages() + " " + vm.alerts())
                .containsExactlyInAnyOrder(
                        "db 1 {VirtdriftVmStorageSlow=1}",
                        "log 1 {VirtdriftVmStorageSlow=1}",
                        "web 1 {VirtdriftVmStarved=1}",
                        ODD_NAME + " 1 {VirtdriftVmSilent=1}",
                        "hog 0 {}");
        assertThat(fleet.ignored()).isOne();
        assertThat(fleet.notificationsPerDay()).as("four in ten hours").isCloseTo(9.6f, within(0.1f));
        assertThat(page)
                .content()
                .contains("&lt;b>\"idle\" (.*)", "Notifications a day: 9.6")
                .doesNotContain("<b>", "<script");
        assertThat(run("replay", "--all", "--since=" + at(420)).out())
                .contains("of which pages 8 and warnings 8", "VirtdriftVmStarved")
                .doesNotContain("StorageSlow");
    }

    @Test
    void aVmWhoseQueriesFailCostsOnlyItselfAndIsListed() throws IOException {
        HttpServer proxy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        proxy.createContext("/", exchange -> {
            try (exchange) {
                boolean spoiled = exchange.getRequestURI().getQuery().contains("domain=~\"log\"");
                String body =
                        Http.get(prometheus.url() + exchange.getRequestURI()).body();
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write((spoiled ? body.replaceFirst("\\{", "{\"warnings\":[\"block 7 is corrupt\"],") : body)
                                .getBytes(UTF_8));
            }
        });
        proxy.start();
        try {
            Cli result = Cli.run(
                    "replay",
                    "--all",
                    "--prometheus.url=http://127.0.0.1:" + proxy.getAddress().getPort());
            assertThat(result.out())
                    .contains("5 replayed, 0 ignored by a rule, 1 failed")
                    .containsPattern("\nlog .* gave a partial answer \\(block 7 is corrupt\\)");
        } finally {
            proxy.stop(0);
        }
    }

    @Test
    void theSelectorNarrowsEveryQuery() {
        assertThat(run("replay", "--all", "--prometheus.selector=instance=b").out())
                .contains("VMs: 1 replayed", "Notifications a day: 0,");
    }

    @Test
    void aShortReplayFindsAnIncidentAtItsVeryStart() {
        Cli result = run("replay", "--domain=db", "--since=" + at(365), "--until=" + at(375));
        assertThat(result.out().lines().skip(1)).hasSizeBetween(40, 41).allMatch(row -> row.endsWith(",slowed"));
    }

    @Test
    void explainSaysWhatWasUnusualWhoElseSufferedAndWhatHappenedNearby() {
        assertThat(explain("db", 370).lines())
                .satisfiesExactly(
                        line -> assertThat(line).matches("db on a, at \\S+ 19:10 UTC, from Prometheus:"),
                        line -> assertThat(line).matches("Slowed: disk latency 190 ms, usually 2(\\.\\d)? ms.*"),
                        line -> assertThat(line)
                                .isEqualTo(
                                        "Of the 5 other VMs that wrote to disk on that host, 2 waited three times as long as usual, or more."),
                        line -> assertThat(line)
                                .startsWith("From 19:01 to 19:30, slowed. At its worst: disk latency 190 ms"),
                        line -> assertThat(line).isEqualTo("At 19:40 it moved from a to b."));
        assertThat(explain("web", 490))
                .contains("Starved of CPU: waits for a host CPU 50% of the time; the likeliest cause is hog");
    }

    @Test
    void explainTellsNothingWrongFromNothingKnown() {
        assertThat(explain("db", 200)).hasLineCount(2).contains("Nothing was wrong with it then.");
        assertThat(List.of(explain("db", 5), explain("db", 900), explain("db", -600), explain("typo", 200)))
                .allMatch(text -> text.contains("Nothing is known"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        replay --domain=db --domain=web | --domain is given 2 times
        replay --all --domain=db | --domain has no effect with --all
        replay --domain=db --json | --json has no effect without --all
        replay --domain=db --ignore=cpu | --ignore has no effect without a file
        replay --domain=db --web.listen-address=:1 | --web.listen-address has no effect on this command
        replay pom.xml | --prometheus.url has no effect with a file
        status | --prometheus.url has no effect without --fleet
        explain db --at=2999-01-01T00:00Z | has yet to come
        """)
    void aFlagThatWouldBeIgnoredIsRefused(String words, String message) {
        Cli result = run((Object[]) words.split(" ", -1));
        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains(message);
    }
}
