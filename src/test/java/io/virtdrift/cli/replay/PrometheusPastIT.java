package io.virtdrift.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.virtdrift.advice.HintAdvisor;
import io.virtdrift.backtest.PrometheusReplay;
import io.virtdrift.backtest.Timeframe;
import io.virtdrift.client.Endpoint;
import io.virtdrift.detect.Method;
import io.virtdrift.detect.Scorer;
import io.virtdrift.engine.Engine;
import io.virtdrift.engine.Machine;
import io.virtdrift.engine.Memory;
import io.virtdrift.engine.Policy;
import io.virtdrift.reading.CpuReading;
import io.virtdrift.reading.MemoryReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.QemuReading;
import io.virtdrift.reading.Readings;
import io.virtdrift.reading.Silence;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.reading.VmReading;
import io.virtdrift.report.Episode;
import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Sample;
import io.virtdrift.source.demo.SimulatedHost;
import io.virtdrift.state.WeightsFile;
import io.virtdrift.support.BadInputException;
import io.virtdrift.testing.Backfill;
import io.virtdrift.testing.Cli;
import io.virtdrift.testing.Engines;
import io.virtdrift.testing.PrometheusServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Replays from a real Prometheus, whose limit on samples is far below what each VM has. */
class PrometheusPastIT {
    private static final String ODD_NAME = "we\"b\\ .*|{ü}\n1";
    private static final Duration INTERVAL = Duration.ofSeconds(15);
    private static final int SCRAPES = 600;
    private static final int FEW = 60;

    @TempDir
    static Path dir;

    private static Instant start;
    private static PrometheusServer prometheus;
    private static List<VmReading> database;

    /** One simulated VM's readings at each scrape. The database's disk turns slow two hours after the start. */
    private static List<VmReading> readings(int vm, long seed) {
        Moment launch = new Moment(0, start.plus(Duration.ofMinutes(129)).toEpochMilli());
        IntFunction<Moment> at = scrape -> launch.plusSeconds(15.0 * scrape - 129 * 60);
        SimulatedHost host = new SimulatedHost(vm + 1, seed, INTERVAL, Duration.ofMinutes(15), launch);
        return IntStream.range(0, SCRAPES)
                .mapToObj(scrape -> host.read(at.apply(scrape)).vms().get(vm))
                .toList();
    }

    @BeforeAll
    static void backfill() throws IOException {
        start = Instant.now().truncatedTo(ChronoUnit.HOURS).minus(Duration.ofHours(6));
        database = readings(0, 1);
        List<VmReading> web = readings(2, 1);
        List<VmReading> otherWeb = readings(2, 2);
        Backfill past = new Backfill(dir);
        database.forEach(vm -> past.scrape("a", ODD_NAME, vm, VmInfo.RUNNING, false));
        for (int scrape = 0; scrape < FEW; scrape++) {
            VmReading vm = web.get(scrape);
            past.scrape("a", "busy", vm, VmInfo.RUNNING, scrape == 0 || scrape == 20 || scrape == 21);
            past.scrape("a", "paused", vm, scrape >= 20 && scrape < 30 ? VmInfo.PAUSED : VmInfo.RUNNING, false);
            past.scrape(
                    "a",
                    "restarted",
                    scrape < 30
                            ? vm
                            : withCountersOf(web.get(scrape - 30), vm.cpu().at()),
                    VmInfo.RUNNING,
                    false);
            past.scrape(
                    "a",
                    "rebooted",
                    withGuestOf(web.get(scrape < 40 ? scrape + 100 : scrape - 40), vm),
                    VmInfo.RUNNING,
                    false);
            past.scrape("a", "twin", vm, VmInfo.RUNNING, false);
            past.scrape("b", "twin", otherWeb.get(scrape), VmInfo.RUNNING, false);
            if (scrape <= 30) {
                past.scrape("a", "moved", vm, VmInfo.RUNNING, false);
            }
            if (scrape >= 25) {
                past.scrape(
                        "b",
                        "moved",
                        withCountersOf(web.get(scrape + 200), vm.cpu().at()),
                        scrape < 30 ? VmInfo.PAUSED : VmInfo.RUNNING,
                        false);
            }
        }
        past.load();
        prometheus = PrometheusServer.start(dir, "{}", "--query.max-samples=5000");
    }

    private static VmReading withCountersOf(VmReading vm, Moment at) {
        CpuReading cpu = vm.cpu();
        MemoryReading memory = vm.qemu().memory();
        return new VmReading(
                vm.definition(),
                vm.info(),
                new CpuReading(at, cpu.cpuNanos(), 0, cpu.vcpus()),
                vm.network(),
                new QemuReading(
                        at,
                        vm.qemu().disks(),
                        new MemoryReading(0, 0, at.epochMillis() / 1000, 0, memory.guest()),
                        List.of()),
                null,
                vm.pressure(),
                vm.affinity(),
                vm.events(),
                Silence.NONE);
    }

    private static VmReading withGuestOf(VmReading other, VmReading vm) {
        MemoryReading memory = new MemoryReading(
                0,
                0,
                vm.qemu().memory().lastUpdateEpochSeconds(),
                0,
                other.qemu().memory().guest());
        return new VmReading(
                vm.definition(),
                vm.info(),
                vm.cpu(),
                vm.network(),
                new QemuReading(vm.qemu().at(), vm.qemu().disks(), memory, List.of()),
                null,
                vm.pressure(),
                vm.affinity(),
                vm.events(),
                Silence.NONE);
    }

    @AfterAll
    static void stop() {
        if (prometheus != null) {
            prometheus.close();
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared as a whole.
    private record Taken(int scrape, double[] values, boolean restarted) {}

    private static void replay(String vm, String instance, Machine.Listener listener) {
        new PrometheusReplay(
                        Endpoint.plain(URI.create(prometheus.url()), Duration.ofSeconds(60)),
                        new PrometheusReplay.Request(
                                vm, instance, new Timeframe(start, Instant.now(), Duration.ZERO, INTERVAL), List.of()))
                .run(new Policy(Method.VIRTDRIFT, Duration.ofSeconds(60), Duration.ofDays(30)), listener, done -> true);
    }

    private static List<Taken> samples(String vm, String instance) {
        Heard heard = new Heard();
        replay(vm, instance, heard);
        return heard.samples;
    }

    private static final class Heard implements Machine.Listener {
        final List<Taken> samples = new ArrayList<>();
        final List<Episode> episodes = new ArrayList<>();
        private boolean wasReady;

        @Override
        public void scored(Sample sample, Scorer scorer) {
            samples.add(new Taken(
                    (int) (sample.at().epochSeconds() - start.getEpochSecond()) / 15,
                    sample.values(),
                    wasReady && !scorer.ready()));
            wasReady = scorer.ready();
        }

        @Override
        public void episode(Episode episode) {
            episodes.add(episode);
        }
    }

    private static List<Integer> scrapesWithoutSample(List<Taken> samples) {
        return IntStream.range(1, FEW)
                .filter(scrape -> samples.stream().noneMatch(one -> one.scrape() == scrape))
                .boxed()
                .toList();
    }

    private static void assertNoSpike(List<Taken> samples) {
        for (Feature feature : List.of(
                Feature.CPU_USAGE_RATIO,
                Feature.MEMORY_USED_RATIO,
                Feature.DISK_WRITE_BYTES_PER_SECOND,
                Feature.NETWORK_PACKETS_PER_SECOND)) {
            double[] known = samples.stream()
                    .mapToDouble(one -> one.values()[feature.index()])
                    .filter(Double::isFinite)
                    .sorted()
                    .toArray();
            assertThat(known[known.length - 1] / known[0]).as(feature.metric()).isLessThan(3);
        }
    }

    @Test
    void theSameReadingsGiveTheDaemonsSamplesAndEpisodes() {
        Heard live = new Heard();
        Engine daemon = new Engine(
                new Policy(Method.VIRTDRIFT, Duration.ofSeconds(60), Duration.ofDays(30)),
                new HintAdvisor(WeightsFile.load(null), 1, 1),
                Memory.NONE,
                live);
        database.forEach(vm -> daemon.step(Readings.ofVms(vm.cpu().at(), List.of(vm)), Engines.AGENT));
        Heard replayed = new Heard();
        replay(ODD_NAME, null, replayed);

        assertThat(replayed.samples).hasSize(SCRAPES - 1);
        for (int sample = 0; sample < SCRAPES - 1; sample++) {
            assertThat(replayed.samples.get(sample).values())
                    .containsExactly(live.samples.get(sample).values(), within(1e-6));
        }
        Function<Episode, List<?>> essence = episode -> List.of(
                episode.id(),
                episode.startEpochMillis(),
                episode.endEpochMillis(),
                episode.outcome(),
                episode.peak().text());
        assertThat(replayed.episodes)
                .isNotEmpty()
                .map(essence)
                .isEqualTo(live.episodes.stream().map(essence).toList());
    }

    @Test
    void aRebootInsideTheGuestBringsAWarmUp() {
        assertThat(samples("rebooted", null).stream().filter(Taken::restarted).map(Taken::scrape))
                .containsExactly(41);
    }

    @Test
    void findsTheIncidentByNovasName() {
        Path page = dir.resolve("db.html");
        Cli run = Cli.run(
                "replay", "--prometheus.url", prometheus.url(), "--domain", "db-1", "--since", "7d", "--report", page);
        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(run.out()).hasLineCount(SCRAPES).contains(",1,disk_latency_seconds,");
        assertThat(page).content().containsPattern("disk latency \\d\\d ms, usually");
    }

    @Test
    void aBusyVmsZerosAreMissingValues() {
        List<Taken> samples = samples("busy", null);
        assertNoSpike(samples);
        assertThat(samples.stream()
                        .filter(one -> Double.isNaN(one.values()[Feature.DISK_WRITE_BYTES_PER_SECOND.index()]))
                        .map(Taken::scrape))
                .containsExactly(1, 20, 21, 22);
    }

    @Test
    void noSampleSpansAPauseOrARestart() {
        assertThat(scrapesWithoutSample(samples("paused", null)))
                .isEqualTo(IntStream.rangeClosed(20, 30).boxed().toList());
        List<Taken> restarted = samples("restarted", null);
        assertNoSpike(restarted);
        assertThat(scrapesWithoutSample(restarted)).containsExactly(30);
        assertThat(restarted.stream().filter(Taken::restarted).map(Taken::scrape))
                .containsExactly(31);
    }

    @Test
    void followsAVmToAnotherHost() {
        List<Taken> samples = samples("moved", null);
        assertNoSpike(samples);
        assertThat(scrapesWithoutSample(samples)).containsExactly(31, 32, 33);
    }

    @Test
    void asksWhichVmIsMeant() {
        assertThatThrownBy(() -> samples("twin", null))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("choose one with --instance");
        assertThat(samples("twin", "b")).hasSize(FEW - 1);
        assertThatThrownBy(() -> samples("web-1", null)).hasMessageContaining("VMs are called \"web-1\" in Nova");
        assertThatThrownBy(() -> samples(".*", null))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("has no libvirt_domain_* series");
    }
}
