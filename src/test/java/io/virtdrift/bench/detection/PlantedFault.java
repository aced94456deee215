package io.virtdrift.bench.detection;

import static io.virtdrift.sample.Feature.CPU_USAGE_RATIO;
import static io.virtdrift.sample.Feature.DISK_READ_BYTES_PER_SECOND;
import static io.virtdrift.sample.Feature.DISK_WRITE_BYTES_PER_SECOND;
import static io.virtdrift.sample.Feature.MEMORY_USED_RATIO;
import static io.virtdrift.sample.Feature.NETWORK_RECEIVE_BYTES_PER_SECOND;
import static io.virtdrift.sample.Feature.NETWORK_TRANSMIT_BYTES_PER_SECOND;

import io.virtdrift.detect.Harm;
import io.virtdrift.sample.Feature;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;

/** A fault that is written into a real VM's rows, where it is unlike that VM's week before. */
public enum PlantedFault {
    SPIN(Harm.NONE, 1.5) {
        @Override
        boolean plant(Site site) {
            return site.high(CPU_USAGE_RATIO) < 0.6
                    && site.set(CPU_USAGE_RATIO, (usage, done) -> Math.min(1, usage + 0.7));
        }
    },
    DISK_FLOOD(Harm.NONE, 1.5) {
        @Override
        boolean plant(Site site) {
            return flood(site, DISK_READ_BYTES_PER_SECOND);
        }
    },
    NETWORK_FLOOD(Harm.NONE, 1.5) {
        @Override
        boolean plant(Site site) {
            return flood(site, NETWORK_RECEIVE_BYTES_PER_SECOND);
        }
    },
    HANG(Harm.SILENT, 1.5) {
        @Override
        boolean plant(Site site) {
            return site.low(NETWORK_TRANSMIT_BYTES_PER_SECOND) > 300
                    && stop(
                            site,
                            CPU_USAGE_RATIO,
                            DISK_READ_BYTES_PER_SECOND,
                            DISK_WRITE_BYTES_PER_SECOND,
                            NETWORK_TRANSMIT_BYTES_PER_SECOND);
        }
    },
    CUT_OFF(Harm.SILENT, 1.5) {
        @Override
        boolean plant(Site site) {
            return site.low(NETWORK_TRANSMIT_BYTES_PER_SECOND) > 300
                    && stop(site, NETWORK_RECEIVE_BYTES_PER_SECOND, NETWORK_TRANSMIT_BYTES_PER_SECOND);
        }
    },
    /** It ends at 90% full, so that only an alarm in time counts. */
    LEAK(Harm.MEMORY, 10) {
        @Override
        boolean plant(Site site) {
            return site.high(MEMORY_USED_RATIO) < 0.6
                    && site.set(MEMORY_USED_RATIO, (used, done) -> used + (0.9 - used) * done);
        }
    };

    private final Harm harm;
    private final double hours;

    PlantedFault(Harm harm, double hours) {
        this.harm = harm;
        this.hours = hours;
    }

    /** The rows from {@code first} up to {@code end}, with {@code weekRows} of the unchanged series before them. */
    record Site(Series series, List<double[]> rows, int first, int end, int weekRows) {
        double high(Feature feature) {
            return quantile(feature, 0.995);
        }

        double low(Feature feature) {
            return quantile(feature, 0.005);
        }

        /** Gives the change each value, and the share of the fault that has passed. Always true. */
        boolean set(Feature feature, DoubleBinaryOperator change) {
            int column = series.metrics().indexOf(feature.metric());
            for (int row = first; row < end; row++) {
                rows.get(row)[column] =
                        change.applyAsDouble(rows.get(row)[column], (row + 1.0 - first) / (end - first));
            }
            return true;
        }

        private double quantile(Feature feature, double share) {
            int column = series.metrics().indexOf(feature.metric());
            return series.rows().subList(first - weekRows, first).stream()
                    .mapToDouble(row -> row.values()[column])
                    .sorted()
                    .skip((long) (share * weekRows))
                    .findFirst()
                    .orElseThrow();
        }
    }

    public Harm harm() {
        return harm;
    }

    double hours() {
        return hours;
    }

    /** False, and nothing changed, if this VM does such things anyway. */
    abstract boolean plant(Site site);

    private static boolean flood(Site site, Feature feature) {
        double stream = 3e6 + 4 * site.high(feature);
        return site.set(feature, (rate, done) -> rate + stream);
    }

    private static boolean stop(Site site, Feature... features) {
        return Arrays.stream(features).allMatch(feature -> site.set(feature, (value, done) -> 0));
    }
}
