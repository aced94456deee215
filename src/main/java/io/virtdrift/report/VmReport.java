package io.virtdrift.report;

import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.reading.Limit;
import io.virtdrift.reading.VmReading;
import io.virtdrift.rule.VmRule;
import io.virtdrift.sample.CpuShare;
import io.virtdrift.sample.Watch;
import java.util.List;
import java.util.UUID;

/**
 * All that is said of one VM.
 *
 * @param findings its score is current only while {@code watch} is {@link Watch#SCORED}
 * @param weightRatio the share of its usual work that it should be given; 1 when unknown or stale
 * @param suspectRatio its share of the blame for other VMs' stolen CPU
 * @param suspects who may be taking its CPU, the likeliest first
 * @param conditions at least one, the most urgent first
 */
public record VmReport(
        VmReading reading,
        VmRule rule,
        Marks marks,
        Watch watch,
        Findings findings,
        Origin origin,
        CpuShare cpu,
        List<Limit.Use> limits,
        BurstState burst,
        double weightRatio,
        double suspectRatio,
        List<Suspect> suspects,
        List<Condition> conditions) {

    public VmReport with(List<Condition> decided) {
        return decided.equals(conditions)
                ? this
                : new VmReport(
                        reading,
                        rule,
                        marks,
                        watch,
                        findings,
                        origin,
                        cpu,
                        limits,
                        burst,
                        weightRatio,
                        suspectRatio,
                        suspects,
                        decided);
    }

    public UUID uuid() {
        return reading.definition().uuid();
    }

    public String name() {
        return reading.definition().name();
    }

    public Identity identity() {
        return Identity.of(reading.definition());
    }

    public boolean anomalous() {
        return watch == Watch.SCORED && findings.assessment().anomalous();
    }
}
