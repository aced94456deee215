package io.virtdrift.source.live;

import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.client.Series;
import io.virtdrift.reading.CollectorStatus;
import io.virtdrift.reading.FleetReading;
import io.virtdrift.reading.Moment;
import io.virtdrift.support.Threads;
import java.util.List;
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

    /** Prometheus goes on serving a series for five minutes after its rule has stopped, so its age is checked. */
    private static final String FIGURES_QUERY = "{%1$s__name__=~\"" + String.join("|", NODES, AVAILABLE, LOAD, SLOWED)
            + "\"} and on () (time() - timestamp(" + AVAILABLE + "{%1$s}) < 150)";

    private static final long SHORTEST_PAUSE_MILLIS = 5_000;
    private static final long LONGEST_PAUSE_MILLIS = 60_000;

    /** Every agent polls, so each waits longer in a large fleet: together they poll about 100 times a second. */
    private static final long PAUSE_MILLIS_PER_NODE = 10;

    private final PrometheusClient client;
    private final Supplier<Moment> clock;
    private final @Nullable String arrivalsQuery;
    private final Thread thread = Threads.named("fleet").newThread(this::pollUntilClosed);
    private final Input figures = new Input("fleet figures", "fleet.nodes and fleet.available");
    private final Input arrivals = new Input("fleet arrivals", "this host's packets");
    private long pauseMillis = SHORTEST_PAUSE_MILLIS;
    private volatile @Nullable FleetReading latest;
    private volatile @Nullable Moment succeededAt;

    private FleetPoller(PrometheusClient prometheus, @Nullable String arrivalsQuery, Supplier<Moment> clock) {
        client = prometheus;
        this.clock = clock;
        this.arrivalsQuery = arrivalsQuery;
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
        return new CollectorStatus(
                "fleet", succeededAt != null && !figures.failing && !arrivals.failing, succeededAt, "");
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void pollUntilClosed() {
        try {
            while (true) {
                FleetReading reading = poll();
                succeededAt = figures.failing || arrivals.failing ? succeededAt : reading.at();
                latest = reading;
                Thread.sleep(pauseMillis);
            }
        } catch (InterruptedException closed) {
            latest = null;
        }
    }

    private FleetReading poll() {
        List<Series> found = figures.read(
                FIGURES_QUERY.formatted(client.scope()),
                "Prometheus has no recent ones; check that it scrapes the agents and loads fleet.rules.yml");
        double arrivalsPerSecond = arrivalsQuery == null
                ? Double.NaN
                : arrivals.read(arrivalsQuery, "fleet.arrivals-query gives no number; try it in Prometheus").stream()
                        .mapToDouble(Series::value)
                        .reduce(Double::sum)
                        .orElse(Double.NaN);
        double nodes = valueOf(found, NODES);
        if (nodes >= 1) {
            pauseMillis = (long)
                    Math.max(SHORTEST_PAUSE_MILLIS, Math.min(LONGEST_PAUSE_MILLIS, nodes * PAUSE_MILLIS_PER_NODE));
        }
        return new FleetReading(
                clock.get(),
                nodes,
                valueOf(found, AVAILABLE),
                valueOf(found, LOAD),
                valueOf(found, SLOWED),
                arrivalsPerSecond);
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

    /** One query, whose loss and return are each logged once. */
    private final class Input {
        private final String name;
        private final String fallback;
        private volatile boolean failing;

        Input(String name, String fallback) {
            this.name = name;
            this.fallback = fallback;
        }

        /** The series with a finite value; none if the query fails. */
        List<Series> read(String promql, String whenEmpty) {
            List<Series> found;
            try {
                found = client.query(promql).stream()
                        .filter(series -> Double.isFinite(series.value()))
                        .toList();
            } catch (QueryException failure) {
                return lost(String.valueOf(failure.getMessage()));
            }
            if (found.isEmpty()) {
                return lost(whenEmpty);
            }
            if (this == figures && !areOfOneFleet(found)) {
                return lost("Prometheus has those of several fleets; choose this one with prometheus.selector");
            }
            if (failing) {
                LOG.info("The {} come from Prometheus now.", name);
            }
            failing = false;
            return found;
        }

        private List<Series> lost(String reason) {
            if (!failing) {
                LOG.warn("No {}, so the hints use {}: {}.", name, fallback, reason);
            }
            failing = true;
            return List.of();
        }
    }
}
