package io.virtdrift.backtest;

import io.virtdrift.report.Condition;
import io.virtdrift.report.Condition.Kind;
import io.virtdrift.report.Severity;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The shipped alerts that one VM's own series can raise, with the durations of alerts.rules.yml, which a test compares. An
 * alert comes after those that can hold it back.
 */
public enum VmAlert {
    CRASHED("VmCrashed", Kind.CRASHED, 15, 60),
    STARVED("VmStarved", Kind.STARVED, 480, 300),
    STORAGE_SLOW("VmStorageSlow", Kind.SLOWED, 480, 300),
    HUNG("VmHung", Kind.HUNG, 15, 120),
    MEMORY_RUNNING_OUT("VmMemoryRunningOut", Kind.MEMORY_NEARLY_FULL, 120, 300),
    SILENT("VmSilent", Kind.SILENT, 600, 300),
    SLOWED("VmSlowed", Kind.SLOWED, 600, 300),
    UNOBSERVABLE("VmUnobservable", Kind.UNOBSERVABLE, 600, 120),
    ANOMALY("VmAnomaly", Kind.ANOMALOUS, 600, 300),
    AT_LIMIT("VmAtLimit", Kind.AT_LIMIT, 600, 120),
    NEW_NORMAL("VmNewNormal", Kind.NEW_NORMAL, 0, 0);

    private final String alertName;
    private final Kind kind;
    private final int forSeconds;
    private final int keepSeconds;

    VmAlert(String shortName, Kind kind, int forSeconds, int keepSeconds) {
        alertName = "Virtdrift" + shortName;
        this.kind = kind;
        this.forSeconds = forSeconds;
        this.keepSeconds = keepSeconds;
    }

    static Optional<VmAlert> of(Condition condition) {
        if (condition.kind() == Kind.SLOWED) {
            return Optional.of(condition.severity() == Severity.CRITICAL ? STORAGE_SLOW : SLOWED);
        }
        return Stream.of(values())
                .filter(alert -> alert.kind == condition.kind())
                .findFirst();
    }

    public String alertName() {
        return alertName;
    }

    public int forSeconds() {
        return forSeconds;
    }

    public int keepSeconds() {
        return keepSeconds;
    }

    /** As alertmanager.yml has it, besides that any page holds back the VM's warnings. */
    boolean holdsBack(VmAlert other) {
        return this == HUNG
                ? List.of(SILENT, SLOWED, ANOMALY).contains(other)
                : (this == MEMORY_RUNNING_OUT && other == ANOMALY);
    }
}
