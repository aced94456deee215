package io.virtdrift.backtest;

import static org.awaitility.Awaitility.await;

import io.virtdrift.advice.HintAdvisor;
import io.virtdrift.client.Endpoint;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.engine.Engine;
import io.virtdrift.engine.Machine;
import io.virtdrift.engine.Memory;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Readings;
import io.virtdrift.reading.VmReading;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Origin;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import io.virtdrift.state.WeightsFile;
import io.virtdrift.testing.Engines;
import java.net.URI;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The daemon's engine and learner, on a stepped clock, for one VM. */
final class NewHost implements AutoCloseable, Machine.Listener {
    final Map<UUID, Episode> episodes = new LinkedHashMap<>();
    private final @Nullable HistoryLearner learner;
    private final Engine engine;
    private Report report;

    /** {@code url} is null for one without Prometheus. */
    NewHost(@Nullable String url, Memory memory) {
        learner = url == null
                ? null
                : HistoryLearner.start(
                        new PrometheusClient(Endpoint.plain(URI.create(url), Duration.ofSeconds(60)), 2),
                        new HistoryLearner.Options(Engines.DEFAULTS, Duration.ofDays(14), Duration.ofSeconds(15)),
                        new Random(1));
        engine = new Engine(Engines.DEFAULTS, new HintAdvisor(WeightsFile.load(null), 1, 1), memory, learner, this);
        report = engine.step(Readings.ofVms(Moment.past(0), List.of()), Engines.AGENT);
    }

    VmReport see(VmReading vm) {
        report = engine.step(Readings.ofVms(vm.cpu().at(), List.of(vm)), Engines.AGENT);
        return report.vms().get(0);
    }

    /** Ticks on with no new sample, until the attempt that is due has ended. */
    VmReport settle() {
        VmReading latest = report.vms().get(0).reading();
        return await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(20))
                .until(
                        () -> see(latest),
                        vm -> vm.origin().stage() == Origin.Stage.IDLE
                                || vm.origin().stage() == Origin.Stage.RETRYING);
    }

    void saveAll() {
        engine.saveAll();
    }

    @Override
    public void episode(Episode episode) {
        episodes.put(episode.id(), episode);
    }

    @Override
    public void close() {
        Optional.ofNullable(learner).ifPresent(HistoryLearner::close);
    }
}
