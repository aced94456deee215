package io.virtdrift.bench.detection;

import com.amazon.randomcutforest.CommonUtils;
import com.amazon.randomcutforest.RandomCutForest;
import io.virtdrift.detect.Detector;
import io.virtdrift.detect.Harm;
import io.virtdrift.detect.PaperDetector;
import io.virtdrift.detect.Scorer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The detectors that are compared. Each scores a row before it learns from it. */
public enum Contestant {
    VIRTDRIFT {
        @Override
        public Judge start(List<String> metrics) {
            return judge(new Detector(metrics, Duration.ofMinutes(15)));
        }
    },
    PAPER {
        @Override
        public Judge start(List<String> metrics) {
            return judge(new PaperDetector(metrics));
        }
    },
    RULE {
        @Override
        public Judge start(List<String> metrics) {
            PlainRule rule = new PlainRule(metrics.size());
            UnaryOperator<double[]> scale = peersScale(metrics);
            return (epochSeconds, elapsedSeconds, values) -> {
                double score = rule.observe(elapsedSeconds, scale.apply(values));
                return new Verdict(score, score > 1, "", Harm.NONE);
            };
        }
    },
    MAHALANOBIS {
        @Override
        public Judge start(List<String> metrics) {
            Mahalanobis model = new Mahalanobis(metrics.size());
            return scoreOnly(metrics, model::observe);
        }
    },
    /** Random Cut Forest with 30 trees of 256 points, and shingles of 4. */
    FOREST {
        @Override
        public Judge start(List<String> metrics) {
            RandomCutForest forest = RandomCutForest.builder()
                    .dimensions(4 * metrics.size())
                    .shingleSize(4)
                    .internalShinglingEnabled(true)
                    .numberOfTrees(30)
                    .sampleSize(256)
                    .randomSeed(1)
                    .build();
            return scoreOnly(metrics, values -> {
                float[] point = CommonUtils.toFloatArray(values);
                double score = forest.getAnomalyScore(point);
                forest.update(point);
                return score;
            });
        }
    };

    /** A detector's answer to one row. The metric is empty if it names none. */
    public record Verdict(double score, boolean anomalous, String topMetric, Harm harm) {}

    /** One detector on one series. */
    public interface Judge {
        Verdict judge(double epochSeconds, double elapsedSeconds, double[] values);
    }

    public abstract Judge start(List<String> metrics);

    private static Judge judge(Scorer scorer) {
        return (epochSeconds, elapsedSeconds, values) -> {
            scorer.observe(epochSeconds, elapsedSeconds, values);
            return new Verdict(
                    scorer.ready() ? scorer.score() : 0, scorer.anomalous(), scorer.topMetric(), scorer.harm());
        };
    }

    /** A peer that has only a score alarms above the 99th percentile of its own last 10,000 scores. */
    private static Judge scoreOnly(List<String> metrics, ToDoubleFunction<double[]> scorer) {
        UnaryOperator<double[]> scale = peersScale(metrics);
        RunningPercentile threshold = new RunningPercentile();
        return (epochSeconds, elapsedSeconds, values) -> {
            double score = scorer.applyAsDouble(scale.apply(values));
            return new Verdict(score, threshold.isExceededBy(score), "", Harm.NONE);
        };
    }

    /** The peers have no scales, so a rate is given as a tenth of its logarithm, which is about the size of a ratio. */
    private static UnaryOperator<double[]> peersScale(List<String> metrics) {
        int[] rates = IntStream.range(0, metrics.size())
                .filter(metric -> metrics.get(metric).endsWith("_per_second"))
                .toArray();
        return values -> {
            double[] scaled = rates.length == 0 ? values : values.clone();
            for (int rate : rates) {
                scaled[rate] = Math.log1p(values[rate] / 100) / 10;
            }
            return scaled;
        };
    }

    private static final class RunningPercentile {
        private final double[] scores = new double[10_000];
        private long count;
        private double threshold = Double.POSITIVE_INFINITY;

        boolean isExceededBy(double score) {
            boolean exceeded = score > threshold;
            scores[(int) (count++ % scores.length)] = score;
            if (count % 1000 == 0) {
                double[] sorted = Arrays.copyOf(scores, (int) Math.min(count, scores.length));
                Arrays.sort(sorted);
                threshold = sorted[sorted.length * 99 / 100];
            }
            return exceeded;
        }
    }
}
