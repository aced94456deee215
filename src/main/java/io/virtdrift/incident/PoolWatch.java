package io.virtdrift.incident;

import io.virtdrift.detect.FillForecast;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.PoolReading;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Severity;
import io.virtdrift.sample.Gaps;
import io.virtdrift.sample.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sees storage pools run out of space. A VM whose thin disk cannot grow is paused. */
final class PoolWatch {
    private static final double WARNING_SECONDS = 86_400;
    private static final double CRITICAL_SECONDS = 3600;

    /** Below this, a quick climb is more likely the copy of an image, which ends by itself. */
    private static final double CRITICAL_CLIMB_RATIO = 0.8;

    /** These two are for file systems only. A volume group is often given out whole, and its volumes never grow. */
    private static final double WARNING_RATIO = 0.95;

    private static final double CRITICAL_RATIO = 0.99;

    private record Pool(PoolReading reading, FillForecast forecast, double secondsLeft) {
        Severity severity() {
            double standing = reading.measured() ? reading.usedRatio() : 0;
            if (standing >= CRITICAL_RATIO
                    || (secondsLeft < CRITICAL_SECONDS && reading.usedRatio() >= CRITICAL_CLIMB_RATIO)) {
                return Severity.CRITICAL;
            }
            return standing >= WARNING_RATIO || secondsLeft < WARNING_SECONDS ? Severity.WARNING : Severity.OK;
        }

        String describe() {
            return "pool " + reading.name() + " is " + Unit.RATIO.format(reading.usedRatio()) + " used"
                    + (secondsLeft >= 1 ? ", and full in " + Unit.SECONDS.format(secondsLeft) : "");
        }
    }

    private final Map<String, Pool> pools = new TreeMap<>();

    /** One condition names every pool that is filling, the worst first. */
    Optional<Condition> observe(List<PoolReading> readings, Moment now) {
        Map<String, Pool> earlier = Map.copyOf(pools);
        pools.clear();
        for (PoolReading reading : readings) {
            Pool pool = next(earlier.get(reading.name()), reading, now);
            if (pool != null) {
                pools.put(reading.name(), pool);
            }
        }
        List<Pool> filling = pools.values().stream()
                .filter(pool -> pool.severity() != Severity.OK)
                .sorted(Comparator.comparing(Pool::severity))
                .toList();
        return filling.stream()
                .findFirst()
                .map(worst -> new Condition(
                                Condition.Kind.POOL_FILLING,
                                filling.stream().map(Pool::describe).collect(Collectors.joining("; ")),
                                now.epochSeconds())
                        .with(worst.severity()));
    }

    /** Libvirt's own figures stand still between refreshes, and a forecast from them must not stand for ever. */
    private static @Nullable Pool next(@Nullable Pool before, PoolReading reading, Moment now) {
        if (Double.isNaN(reading.usedRatio())) {
            return reading.timedOut() ? before : null;
        }
        if (before == null || Gaps.isGap(now.secondsSince(before.reading().at()), 0)) {
            return new Pool(reading, new FillForecast(), Double.NaN);
        }
        double seconds = reading.at().secondsSince(before.reading().at());
        return seconds > 0
                ? new Pool(reading, before.forecast(), before.forecast().observe(reading.usedRatio(), seconds))
                : before;
    }
}
