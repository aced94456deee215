package io.virtdrift.detect;

import io.virtdrift.sample.Feature;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;

/** What is wrong at the latest sample: which metrics, how much, and whether it harms the machine. */
final class Verdict {

    private final double followerShare;
    private final int cpu;
    private final boolean[] alarmed;
    private final double[] strengths;
    private final double[] blame;
    private boolean anomalous;
    private boolean deviating;
    private Harm harm = Harm.NONE;
    private int harmed;
    private int leader;
    private double score;

    Verdict(List<String> metrics, Tuning tuning) {
        followerShare = tuning.ranking().followerShare();
        cpu = metrics.indexOf(Feature.CPU_USAGE_RATIO.metric());
        alarmed = new boolean[metrics.size()];
        strengths = new double[metrics.size()];
        blame = new double[metrics.size()];
    }

    void begin() {
        Arrays.fill(strengths, 0);
        Arrays.fill(alarmed, false);
        anomalous = false;
        deviating = false;
        harm = Harm.NONE;
    }

    /** A strength is 1 at the metric's limit. */
    void note(int metric, double strength) {
        strengths[metric] = strength > strengths[metric] ? strength : strengths[metric];
    }

    void alarm(int metric, double strength, Harm its) {
        // Far beyond a limit, further says little more.
        note(metric, 1 + Math.log(Math.min(strength, Float.MAX_VALUE)));
        await(metric);
        deviating = true;
        if (its.compareTo(harm) > 0 || (its == harm && strengths[metric] > strengths[harmed])) {
            harm = its;
            harmed = metric;
        }
    }

    /** The metric's alarm waits for its cause to come back. */
    void await(int metric) {
        alarmed[metric] = true;
        anomalous = true;
    }

    /** While an alarm waits, the blame stays where it was. */
    void end() {
        score = strengths[highest(strengths)];
        if (deviating || !anomalous) {
            share();
        }
    }

    /** Harm leads all else, and any flood leads the CPU that it costs. */
    private void share() {
        System.arraycopy(strengths, 0, blame, 0, blame.length);
        if (cpu >= 0 && deviating) {
            blame[cpu] = 0;
            double other = blame[highest(blame)];
            blame[cpu] = other >= 1 ? Math.min(strengths[cpu], followerShare * other) : strengths[cpu];
        }
        for (int metric = 0; metric < blame.length && harm != Harm.NONE; metric++) {
            blame[metric] = metric == harmed ? blame[metric] : Math.min(blame[metric], followerShare * blame[harmed]);
        }
        leader = highest(blame);
    }

    void clear() {
        begin();
        end();
    }

    /** Also while an alarm waits. */
    boolean isAnomalous() {
        return anomalous;
    }

    boolean isDeviating() {
        return deviating;
    }

    Harm harm() {
        return harm;
    }

    /** By metric. The array is reused. */
    boolean[] alarmed() {
        return alarmed;
    }

    double score() {
        return score;
    }

    int leader() {
        return leader;
    }

    /** They add up to 1, or to 0 when nothing deviates. */
    double[] shares() {
        double total = Arrays.stream(blame).sum();
        return Arrays.stream(blame)
                .map(weight -> total > 0 ? weight / total : 0)
                .toArray();
    }

    void keep(Archive archive) {
        archive.perMetric("verdict.blame", blame);
        leader = highest(blame);
        score = archive.number("verdict.score", score);
        anomalous = archive.flag("verdict.anomalous", anomalous);
        deviating = archive.flag("verdict.deviating", deviating);
        Harm before = harm;
        harm = Harm.NONE;
        for (Harm kind : EnumSet.complementOf(EnumSet.of(Harm.NONE))) {
            harm = archive.flag("verdict." + kind.label(), before == kind) ? kind : harm;
        }
    }

    /** Of equals, the first. */
    private static int highest(double[] values) {
        int highest = 0;
        for (int place = 1; place < values.length; place++) {
            highest = values[place] > values[highest] ? place : highest;
        }
        return highest;
    }
}
