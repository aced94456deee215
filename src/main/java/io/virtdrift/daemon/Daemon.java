package io.virtdrift.daemon;

import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.HintAdvisor;
import io.virtdrift.backtest.HistoryLearner;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.control.ControlServer;
import io.virtdrift.detect.Method;
import io.virtdrift.engine.Engine;
import io.virtdrift.engine.Machine;
import io.virtdrift.engine.Memory;
import io.virtdrift.engine.Policy;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.Readings;
import io.virtdrift.reading.Source;
import io.virtdrift.report.AgentStatus;
import io.virtdrift.report.Report;
import io.virtdrift.serve.WebServer;
import io.virtdrift.serve.haproxy.AgentCheckServer;
import io.virtdrift.serve.haproxy.OwnWeights;
import io.virtdrift.settings.Settings;
import io.virtdrift.source.live.FleetPoller;
import io.virtdrift.source.live.host.HostName;
import io.virtdrift.state.StateKeeper;
import io.virtdrift.state.WeightsFile;
import io.virtdrift.support.Clocks;
import io.virtdrift.support.Version;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The sampling loop: each second it reads the source, steps the engine and publishes a report for the servers. */
public final class Daemon {
    public enum Mode {
        LIVE,
        /** Opens no state folder, and marks its reports. */
        SIMULATED
    }

    private static final Logger LOG = LoggerFactory.getLogger(Daemon.class);
    private static final long TICK_NANOS = 1_000_000_000;

    /** The daemon has little memory, so it reads a history in small pages. */
    private static final int MOST_ANSWER_MIB = 2;

    private final Settings settings;
    private final Source source;
    private final Mode mode;
    private final @Nullable StateKeeper keeper;
    private final @Nullable PrometheusClient prometheus;
    private final @Nullable HistoryLearner learner;
    private final Engine engine;
    private final Reloader reloader;
    private final OrderDesk orders = new OrderDesk();
    private final Moment startedAt = Clocks.now();
    private final String hostName;
    private final String version = Version.number();
    private volatile @Nullable Report latest;
    private long tickNanos;

    /** {@code reread} gives the settings as they are by then. */
    public Daemon(Settings settings, Supplier<Settings> reread, Source source, Mode mode) {
        reloader = new Reloader(settings, reread);
        Logging.setLevel(settings.logLevel());
        this.settings = settings;
        this.source = source;
        this.mode = mode;
        // A demo must not pass for this host in the fleet's figures.
        hostName = mode == Mode.LIVE ? HostName.read() : "demo-host";
        AllocationNetwork network = WeightsFile.load(settings.weightsFile());
        if (network.forRequests()) {
            LOG.warn("{}; {}", WeightsFile.OUTDATED, WeightsFile.RETRAIN);
        }
        HintAdvisor advisor = new HintAdvisor(
                network, settings.fleet().nodes(), settings.fleet().available());
        keeper = mode == Mode.LIVE
                ? StateKeeper.open(settings.state().dir(), settings.state().retention(), Clocks::now)
                : null;
        Policy policy =
                new Policy(Method.VIRTDRIFT, settings.warmUp(), settings.state().retention());
        prometheus =
                settings.prometheus() == null ? null : new PrometheusClient(settings.prometheus(), MOST_ANSWER_MIB);
        learner = prometheus == null || mode != Mode.LIVE || settings.history().isZero()
                ? null
                : HistoryLearner.start(
                        prometheus,
                        new HistoryLearner.Options(policy, settings.history(), settings.sampleInterval()),
                        new Random());
        engine = new Engine(policy, advisor, keeper == null ? Memory.NONE : keeper, learner, Machine.Listener.NONE);
        engine.follow(settings.rules());
    }

    /** Feeds readings of the past to the engine, before serving. */
    public void rehearse(Readings readings) {
        latest = engine.step(readings, status());
    }

    /** Runs until SIGTERM or SIGINT, and returns the exit code. */
    public int serve() {
        reloader.listen();
        if (latest == null) {
            rehearse(new Readings(Clocks.now(), false, List.of(), List.of(), null, null, null, List.of()));
        }
        Notifier systemd = new Notifier();
        Settings.Web web = settings.web();
        InetSocketAddress agentAddress = settings.haproxyAddress();

        try (WebServer server = WebServer.start(
                        new WebServer.Options(
                                web.address(),
                                web.telemetryPath(),
                                web.configFile(),
                                settings.libvirt().metrics()),
                        this::report,
                        Clocks::now);
                AgentCheckServer agent = agentAddress == null
                        ? null
                        : AgentCheckServer.start(agentAddress, new OwnWeights(this::report, Clocks::now));
                FleetPoller fleet = prometheus == null
                        ? null
                        : FleetPoller.start(prometheus, settings.fleet().arrivalsQuery(), Clocks::now)) {
            StopSignal stop = new StopSignal();
            LOG.info(
                    "virtdrift {} serves {} on {}://{}:{}",
                    version,
                    mode == Mode.LIVE ? "metrics and the status page" : "SIMULATED VMs",
                    server.scheme(),
                    web.address().getHostString(),
                    server.port());
            systemd.ready();
            return sampleUntil(stop, systemd, fleet);
        }
    }

    private int sampleUntil(StopSignal stop, Notifier systemd, @Nullable FleetPoller fleet) {
        int code = 1;
        try (source;
                learner;
                ControlServer control = ControlServer.start(settings.controlSocket(), orders)) {
            try {
                EventLog events = new EventLog();
                for (long due = System.nanoTime(); stop.sleepUntil(due); due = nextTick(due)) {
                    events.observe(orders.around(() -> tick(fleet), engine, report(), Clocks.now()));
                    systemd.alive();
                }
                code = 0;
            } catch (RuntimeException bug) {
                LOG.error("The sampling loop failed, so the daemon stops", bug);
            }
            systemd.stopping();
            engine.saveAll();
            if (keeper != null && !keeper.close()) {
                code = 1;
            }
        } finally {
            LOG.info("Stopped");
            stop.finish(code);
        }
        return code;
    }

    private Report tick(@Nullable FleetPoller fleet) {
        Moment now = Clocks.now();
        Readings readings = source.read(now);
        engine.follow(reloader.rules());
        Report report =
                engine.step(fleet == null ? readings : readings.withFleet(fleet.latest(), fleet.status()), status());
        latest = report;
        if (keeper != null) {
            keeper.tend(report);
        }
        tickNanos += System.nanoTime() - now.monotonicNanos();
        return report;
    }

    /** Missed ticks are dropped: catching up would only make bins too short to mean anything. */
    private static long nextTick(long due) {
        long now = System.nanoTime();
        return now - due > TICK_NANOS / 2 ? now + TICK_NANOS : due + TICK_NANOS;
    }

    private Report report() {
        return Objects.requireNonNull(latest);
    }

    private AgentStatus status() {
        return new AgentStatus(
                version,
                hostName,
                mode == Mode.SIMULATED,
                startedAt,
                settings.sampleInterval().toMillis() / 1e3,
                settings.warmUp().toMillis() / 1e3,
                keeper == null ? AgentStatus.State.SOUND : keeper.status(),
                reloader.failed(),
                tickNanos / 1e9,
                reloader.drained());
    }
}
