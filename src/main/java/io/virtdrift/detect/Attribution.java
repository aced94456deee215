package io.virtdrift.detect;

import static io.virtdrift.sample.Feature.CPU_STEAL_RATIO;
import static io.virtdrift.sample.Feature.CPU_USAGE_RATIO;
import static io.virtdrift.sample.Feature.DISK_LATENCY_SECONDS;
import static io.virtdrift.sample.Feature.DISK_READ_BYTES_PER_SECOND;
import static io.virtdrift.sample.Feature.DISK_REQUESTS_PER_SECOND;
import static io.virtdrift.sample.Feature.DISK_WRITE_BYTES_PER_SECOND;
import static io.virtdrift.sample.Feature.MEMORY_USED_RATIO;
import static io.virtdrift.sample.Feature.NETWORK_DROPS_PER_SECOND;
import static io.virtdrift.sample.Feature.NETWORK_PACKETS_PER_SECOND;
import static io.virtdrift.sample.Feature.NETWORK_RECEIVE_BYTES_PER_SECOND;
import static io.virtdrift.sample.Feature.NETWORK_TRANSMIT_BYTES_PER_SECOND;

import io.virtdrift.sample.Feature;
import java.util.Arrays;
import java.util.List;

/** Shares a deviation out among the metrics, so that a cause ranks above its symptoms. */
final class Attribution {
    /** A rise of any of the causes explains a move of the symptom in this direction. */
    private record Link(Feature symptom, int direction, List<Feature> causes) {}

    /** Causes come before their symptoms. */
    private static final List<Link> LINKS = List.of(
            new Link(
                    CPU_USAGE_RATIO,
                    1,
                    List.of(
                            MEMORY_USED_RATIO,
                            DISK_READ_BYTES_PER_SECOND,
                            DISK_WRITE_BYTES_PER_SECOND,
                            DISK_REQUESTS_PER_SECOND,
                            NETWORK_RECEIVE_BYTES_PER_SECOND,
                            NETWORK_TRANSMIT_BYTES_PER_SECOND,
                            NETWORK_PACKETS_PER_SECOND)),
            // Only a VM that asks for CPU can have it stolen.
            new Link(CPU_STEAL_RATIO, 1, List.of(CPU_USAGE_RATIO)),
            new Link(CPU_USAGE_RATIO, -1, List.of(CPU_STEAL_RATIO)),
            new Link(
                    DISK_LATENCY_SECONDS,
                    1,
                    List.of(DISK_READ_BYTES_PER_SECOND, DISK_WRITE_BYTES_PER_SECOND, DISK_REQUESTS_PER_SECOND)),
            new Link(NETWORK_DROPS_PER_SECOND, 1, List.of(NETWORK_PACKETS_PER_SECOND)));

    private static final double RISE_PER_MINUTE = 0.4;
    private static final double FALL_PER_MINUTE = 0.12;
    /** A cause explains a symptom only if it deviates at least this share as much. */
    private static final double LEAST_CAUSE_SHARE = 0.4;
    /** An explained symptom keeps at most this share of its cause's blame. */
    private static final double SYMPTOM_SHARE = 0.7;

    private final Metrics metrics;
    private final double[] deviations;
    /** The same average with the sign of each move, which thus gives the prevailing direction. */
    private final double[] directions;

    private final double[] weights;

    Attribution(Metrics metrics) {
        this.metrics = metrics;
        deviations = new double[metrics.count()];
        directions = new double[metrics.count()];
        weights = new double[metrics.count()];
    }

    /** @param leakOnly whether a leak is all that is wrong */
    void weigh(double[] latest, Normal normal, boolean leakOnly, SampleClock pace) {
        double rise = pace.share(RISE_PER_MINUTE);
        double fall = pace.share(FALL_PER_MINUTE);
        for (int metric = 0; metric < weights.length; metric++) {
            double deviation = latest[metric] > 0 ? latest[metric] : 0;
            double share = deviation > deviations[metric] ? rise : fall;
            double signed = normal.sample()[metric] < normal.usual()[metric] ? -deviation : deviation;
            deviations[metric] = Average.toward(deviations[metric], deviation, share);
            directions[metric] = Average.toward(directions[metric], signed, share);
            weights[metric] = deviations[metric];
        }
        for (int link = 0; link < LINKS.size(); link++) {
            explain(LINKS.get(link));
        }
        if (leakOnly) {
            weights[metrics.positionOf(MEMORY_USED_RATIO)] = 1 + 2 * weights[leader()];
        }
    }

    private void explain(Link link) {
        int symptom = metrics.positionOf(link.symptom());
        if (symptom < 0 || directions[symptom] * link.direction() <= 0) {
            return;
        }
        double strongest = 0;
        for (int each = 0; each < link.causes().size(); each++) {
            int cause = metrics.positionOf(link.causes().get(each));
            if (cause >= 0 && directions[cause] > LEAST_CAUSE_SHARE * deviations[symptom]) {
                strongest = Math.max(strongest, weights[cause]);
            }
        }
        if (strongest > 0) {
            weights[symptom] = Math.min(weights[symptom], SYMPTOM_SHARE * strongest);
        }
    }

    /** The metric with the most blame; of equals, the first. */
    int leader() {
        int leader = 0;
        for (int metric = 1; metric < weights.length; metric++) {
            leader = weights[metric] > weights[leader] ? metric : leader;
        }
        return leader;
    }

    /** They add up to 1, or to 0 when nothing deviates. */
    double[] shares() {
        double total = Arrays.stream(weights).sum();
        return Arrays.stream(weights)
                .map(weight -> total > 0 ? weight / total : 0)
                .toArray();
    }

    void clear() {
        Arrays.fill(deviations, 0);
        Arrays.fill(directions, 0);
    }

    void keep(Archive archive) {
        archive.perMetric("blame.deviation", deviations);
        archive.perMetric("blame.direction", directions);
        archive.perMetric("blame.weight", weights);
    }
}
