package io.virtdrift.source.live;

import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.client.Series;
import io.virtdrift.reading.CollectorStatus;
import io.virtdrift.reading.FleetReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.source.history.StartsHistory;
import io.virtdrift.support.Threads;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the fleet's figures from Prometheus on a thread of its own, so that the sampling loop never waits for them. */
public final class FleetPoller implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FleetPoller.class);

    private static final String NODES = "fleet:virtdrift_nodes:count";
    private static final String AVAILABLE = "fleet:virtdrift_available_nodes:count";
    private static final String LOAD = "fleet:virtdrift_load:ratio";
    private static final String SLOWED = "fleet:virtdrift_slowed_nodes:ratio";
    private static final String STARTS = "fleet:virtdrift_vm_starts:rate2m";

    /** Prometheus goes on serving a series for five minutes after its rule has stopped, so its age is checked. */
    private static final String FIGURES_QUERY = "{%1$s__name__=~\"" + String.join("|", NODES, AVAILABLE, LOAD, SLOWED)
            + "\"} and on () (time() - timestamp(" + AVAILABLE + "{%1$s}) < 150)";

    private static final long SHORTEST_PAUSE_MILLIS = 5_000;
    private static final long LONGEST_PAUSE_MILLIS = 60_000;

    /** Every agent polls, so each waits longer in a large fleet: together they poll about 100 times a second. */
    private static final long PAUSE_MILLIS_PER_NODE = 10;

    private final PrometheusClient client;
    private final Supplier<Moment> clock;
    private final StartsHistory starts;
    private final boolean ownQuery;
    private final Thread thread = Threads.named("fleet").newThread(this::pollUntilClosed);
    private final Input figures = new Input("fleet figures", "fleet.nodes and fleet.available");
    private final Input arrivals = new Input("fleet arrivals", "this host's VM starts");
    private long pauseMillis = SHORTEST_PAUSE_MILLIS;
    private volatile @Nullable FleetReading latest;
    private volatile @Nullable Moment succeededAt;

    private FleetPoller(PrometheusClient prometheus, @Nullable String arrivalsQuery, Supplier<Moment> clock) {
        client = prometheus;
        this.clock = clock;
        ownQuery = arrivalsQuery != null;
        // Replicas of Prometheus behind one address each give the figure.
        starts = new StartsHistory(
                client, arrivalsQuery != null ? arrivalsQuery : "max(" + STARTS + "{" + client.scope() + "})");
    }

    public static FleetPoller start(
            PrometheusClient prometheus, @Nullable String arrivalsQuery, Supplier<Moment> clock) {
        FleetPoller poller = new FleetPoller(prometheus, arrivalsQuery, clock);
        poller.thread.start();
        return poller;
    }

    /** The last poll, with NaN for whatever it did not get; null before the first has ended. */
    public @Nullable FleetReading latest() {
        return latest;
    }

    public CollectorStatus status() {
        return new CollectorStatus("fleet", succeededAt != null && !failing(), succeededAt, "");
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private boolean failing() {
        return figures.failing || (ownQuery && arrivals.failing);
    }

    private void pollUntilClosed() {
        try {
            while (true) {
                FleetReading reading = poll();
                succeededAt = failing() ? succeededAt : reading.at();
                latest = reading;
                Thread.sleep(pauseMillis);
            }
        } catch (InterruptedException closed) {
            latest = null;
        }
    }

    private FleetReading poll() {
        Moment now = clock.get();
        List<Series> found = figures.read(
                () -> client.query(FIGURES_QUERY.formatted(client.scope())).stream()
                        .filter(series -> Double.isFinite(series.value()))
                        .toList(),
                "Prometheus has no recent ones; check that it scrapes the agents and loads fleet.rules.yml",
                all -> areOfOneFleet(all)
                        ? ""
                        : "Prometheus has those of several fleets; choose this one with prometheus.selector");
        List<Double> minutes = found.isEmpty() && !ownQuery
                ? List.of()
                : arrivals.read(
                        () -> starts.read(Instant.ofEpochMilli(now.epochMillis())),
                        ownQuery
                                ? "fleet.arrivals-query gives no number; try it in Prometheus"
                                : "Prometheus has no " + STARTS + "; load this release's fleet.rules.yml",
                        all -> "");
        double nodes = valueOf(found, NODES);
        if (nodes >= 1) {
            pauseMillis = (long)
                    Math.max(SHORTEST_PAUSE_MILLIS, Math.min(LONGEST_PAUSE_MILLIS, nodes * PAUSE_MILLIS_PER_NODE));
        }
        return new FleetReading(
                clock.get(), nodes, valueOf(found, AVAILABLE), valueOf(found, LOAD), valueOf(found, SLOWED), minutes);
    }

    /** Figures that differ in more than their replica are those of several fleets, and the first is as likely as not another's. */
    private static boolean areOfOneFleet(List<Series> found) {
        return found.stream()
                        .map(series -> series.labels().entrySet().stream()
                                .filter(label -> !label.getKey().equals("__name__")
                                        && !label.getKey().contains("replica"))
                                .collect(Collectors.toSet()))
                        .distinct()
                        .count()
                <= 1;
    }

    /** Replicas of Prometheus behind one address each give the figure, and any of them will do. */
    private static double valueOf(List<Series> found, String name) {
        return found.stream()
                .filter(series -> series.label("__name__").equals(name))
                .mapToDouble(Series::value)
                .findFirst()
                .orElse(Double.NaN);
    }

    private interface Query<T> {
        List<T> run() throws QueryException;
    }

    /** One query, whose loss and return are each logged once. */
    private final class Input {
        private final String name;
        private final String fallback;
        private volatile boolean failing;

        Input(String name, String fallback) {
            this.name = name;
            this.fallback = fallback;
        }

        /** Nothing if the query fails, or if {@code fault} finds any. */
        <T> List<T> read(Query<T> query, String whenEmpty, Function<List<T>, String> fault) {
            List<T> found;
            try {
                found = query.run();
            } catch (QueryException failure) {
                return lost(String.valueOf(failure.getMessage()));
            }
            String reason = found.isEmpty() ? whenEmpty : fault.apply(found);
            if (!reason.isEmpty()) {
                return lost(reason);
            }
            if (failing) {
                LOG.info("The {} come from Prometheus now.", name);
            }
            failing = false;
            return found;
        }

        private <T> List<T> lost(String reason) {
            if (!failing) {
                LOG.warn("No {}, so the hints use {}: {}.", name, fallback, reason);
            }
            failing = true;
            return List.of();
        }
    }
}
