package io.virtdrift.incident;

import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.reading.Moment;
import io.virtdrift.reading.PoolReading;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Findings;
import io.virtdrift.report.Marks;
import io.virtdrift.report.Severity;
import java.util.List;

/** Decides what is wrong with the host itself, and with its storage pools. */
public final class HostConditions {
    private final Conditions conditions = new Conditions();
    private final PoolWatch pools = new PoolWatch();

    public Conditions held() {
        return conditions;
    }

    public List<Condition> decide(Findings findings, BurstState burst, List<PoolReading> readings, Moment now) {
        conditions.begin(now);
        // When the host's memory is full, the kernel kills a VM.
        ModelConditions.add(
                conditions,
                findings,
                Marks.NONE,
                now,
                anomaly -> anomaly.kind() == Condition.Kind.MEMORY_NEARLY_FULL
                        ? anomaly.with(Severity.CRITICAL)
                        : anomaly);
        ModelConditions.addBurst(conditions, burst);
        pools.observe(readings, now).ifPresent(conditions::add);
        return conditions.finish(true);
    }
}
