package io.virtdrift.detect;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The incremental SOM of Zhou Zhen (2023) with only its misprints corrected, as a baseline. The paper gives no
 * constants, so those here are ours.
 */
public final class PaperDetector implements Scorer {
    private static final int SIDE = 10;
    private static final int ORDERING_SAMPLES = 1000;
    private static final double LATE_RATE_FACTOR = 0.2;
    private static final double LATE_RADIUS = 1.5;
    /** What is left of the neighbourhood function at the radius. */
    private static final double EDGE = 0.001;
    /** A mean step of the neurons this small ends the learning. */
    private static final double EPSILON = 0.0001;
    /** The distance from which a sample is anomalous. It suits metrics scaled to 0..1. */
    private static final double DELTA = 0.3;

    private final List<String> metrics;
    private final SelfOrganizingMap map;
    private final double[] unscaled;
    private final double[] sample;
    private final double[] usual;
    private long samples;

    private boolean converged;
    private double distance;
    private int winner = -1;
    private int top;

    public PaperDetector(List<String> metrics) {
        this.metrics = List.copyOf(metrics);
        map = new SelfOrganizingMap(SIDE, metrics.size());
        unscaled = new double[metrics.size()];
        sample = new double[metrics.size()];
        usual = new double[metrics.size()];
        Arrays.fill(unscaled, 1);
        Random random = new Random(1);
        for (int metric = 0; metric < metrics.size(); metric++) {
            for (int neuron = 0; neuron < SIDE * SIDE; neuron++) {
                map.set(metric, neuron, random.nextDouble());
            }
        }
    }

    @Override
    public void observe(double epochSeconds, double elapsedSeconds, double[] values) {
        for (int metric = 0; metric < sample.length; metric++) {
            sample[metric] = Float.isFinite((float) values[metric]) ? values[metric] : Double.NaN;
        }

        winner = map.nearest(sample, unscaled);
        double squared = 0;
        top = 0;
        for (int metric = 0; metric < sample.length; metric++) {
            usual[metric] = map.weight(metric, winner);
            squared += squaredResidual(metric);
            if (squaredResidual(metric) > squaredResidual(top)) {
                top = metric;
            }
        }
        distance = Math.sqrt(squared);
        samples++;
        if (!converged) {
            learn();
        }
    }

    private void learn() {
        boolean ordering = samples <= ORDERING_SAMPLES;
        double alpha = Math.exp(-(samples - 1.0) / samples) * (ordering ? 1 : LATE_RATE_FACTOR);
        double sigma = (ordering ? SIDE / 2.0 : LATE_RADIUS) / Math.sqrt(2 * Math.log(alpha / EDGE));
        converged = map.pull(sample, winner, sigma, EDGE * EDGE, (neuron, closeness) -> alpha * closeness) <= EPSILON;
    }

    private double squaredResidual(int metric) {
        double residual = sample[metric] - usual[metric];
        return Double.isNaN(residual) ? 0 : residual * residual;
    }

    /** The paper has no warm-up. */
    @Override
    public boolean ready() {
        return samples > 0;
    }

    @Override
    public double score() {
        return ready() ? distance : Double.NaN;
    }

    @Override
    public double threshold() {
        return ready() ? DELTA : Double.NaN;
    }

    @Override
    public boolean anomalous() {
        return distance >= DELTA;
    }

    @Override
    public int neuron() {
        return winner;
    }

    @Override
    public String topMetric() {
        return metrics.get(top);
    }

    @Override
    public Assessment assessment() {
        if (!ready()) {
            return Assessment.NONE;
        }
        List<Cause> causes = IntStream.range(0, sample.length)
                .mapToObj(metric -> new Cause(
                        metrics.get(metric),
                        sample[metric],
                        usual[metric],
                        distance > 0 ? squaredResidual(metric) / (distance * distance) : 0))
                .sorted(Comparator.comparingDouble(Cause::share).reversed())
                .toList();
        return new Assessment(
                true, 1, distance, DELTA, anomalous(), false, Harm.NONE, causes, Double.NaN, samples, winner);
    }
}
