package io.virtdrift.bench;

import io.virtdrift.detect.Situation;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Counts the seeds on which each synthetic situation holds: {@code bin/bench situations [SEEDS [SECONDS...]]}. */
public final class SituationsBenchmark {
    private SituationsBenchmark() {}

    public static void main(String[] args) {
        int seeds = args.length > 0 ? Integer.parseInt(args[0]) : 20;
        List<String> intervals = args.length > 1 ? List.of(args).subList(1, args.length) : List.of("5", "15", "60");
        for (String interval : intervals) {
            for (Situation situation : Situation.values()) {
                long held = IntStream.rangeClosed(1, seeds)
                        .filter(seed -> holds(situation, seed, Integer.parseInt(interval)))
                        .count();
                System.out.printf(Locale.ROOT, "%3s s  %3d of %d  %s%n", interval, held, seeds, situation);
            }
        }
    }

    private static boolean holds(Situation situation, int seed, int stepSeconds) {
        try {
            situation.check(seed, stepSeconds);
            return true;
        } catch (AssertionError failed) {
            return false;
        }
    }
}
