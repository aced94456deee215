package io.virtdrift.detect;

import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Resource;
import io.virtdrift.sample.Unit;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The detector's view of one VM, or the host, after its latest sample.
 *
 * @param score NaN until ready, like the threshold
 * @param recovering whether it is anomalous only because its alarm waits for the cause to come back
 * @param causes every metric, the leading one first
 * @param secondsUntilMemoryFull NaN unless memory is trending towards full
 * @param samples learned, across restarts
 * @param neuron the winning neuron, row by row on the map; -1 before the first sample
 */
public record Assessment(
        boolean ready,
        double warmUpRatio,
        double score,
        double threshold,
        boolean anomalous,
        boolean recovering,
        Harm harm,
        List<Cause> causes,
        double secondsUntilMemoryFull,
        long samples,

        int neuron) {
    public static final Assessment NONE =
            new Assessment(false, 0, Double.NaN, Double.NaN, false, false, Harm.NONE, List.of(), Double.NaN, 0, -1);

    private static final int MOST_LEADING = 3;
    private static final double LEAST_LEADING_SHARE = 0.15;

    /** The causes worth a sentence: the first, and up to two more that matter. */
    public List<Cause> leading() {
        return IntStream.range(0, Math.min(MOST_LEADING, causes.size()))
                .filter(rank -> rank == 0 || causes.get(rank).share() >= LEAST_LEADING_SHARE)
                .mapToObj(causes::get)
                .toList();
    }

    /** The leading causes as one sentence, with the time left if memory is running out. */
    public String explanation() {
        String sentence = leading().stream().map(Cause::describe).collect(Collectors.joining("; "));
        return Double.isNaN(secondsUntilMemoryFull)
                ? sentence
                : sentence + "; memory full in " + Unit.SECONDS.format(secondsUntilMemoryFull);
    }

    /** The share of the deviation that falls on one resource's metrics. */
    public double shareOf(Resource resource) {
        double share = 0;
        for (Cause cause : causes) {
            Feature feature = Feature.named(cause.metric()).orElse(null);
            if (feature != null && feature.resource() == resource) {
                share += cause.share();
            }
        }
        return share;
    }
}
