package io.virtdrift.model;

import java.util.List;
import java.util.UUID;

/**
 * All that is said of one VM.
 *
 * @param findings its score is current only while {@code watch} is {@link Watch#SCORED}
 * @param weightRatio the share of its usual work that it should be given; 1 when unknown or stale
 * @param suspectRatio its share of the blame for other VMs' stolen CPU
 * @param suspects who may be taking its CPU, the likeliest first
 */
public record VmReport(
        VmReading reading,
        Watch watch,
        Findings findings,
        CpuShare cpu,
        List<Limit.Use> limits,
        BurstState burst,
        double weightRatio,
        double suspectRatio,
        List<Suspect> suspects) {

    public UUID uuid() {
        return reading.definition().uuid();
    }

    public String name() {
        return reading.definition().name();
    }

    public boolean anomalous() {
        return watch == Watch.SCORED && findings.assessment().anomalous();
    }
}
