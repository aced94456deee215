package io.virtdrift.detect;

import java.util.Arrays;

/**
 * The states that a machine has been in, as an incremental self-organizing map. A state that is far from every neuron gets one
 * of its own, in the free cell nearest to its likest, so a rare state is never averaged away. Otherwise the winner, and less
 * so its neighbours on the grid, move towards it.
 */
final class GrowingMap {
    private static final float FAR = Float.POSITIVE_INFINITY;

    private final Tuning.MapRules rules;
    private final int neurons;

    /** Metric by metric, so that the JIT can vectorise the search for the winner. */
    private final float[][] weights;

    /** 0 for a free cell. */
    private final float[] visits;

    private final float[] lastDays;

    /** 0 for a neuron that counts as normal; {@link #FAR} for a free cell, and for a state that was met only in one day's alarms. */
    private final float[] doubts;

    private final float[] distances;
    private int winner = -1;

    GrowingMap(Tuning.MapRules rules, int metrics) {
        this.rules = rules;
        neurons = rules.side() * rules.side();
        weights = new float[metrics][neurons];
        visits = new float[neurons];
        lastDays = new float[neurons];
        doubts = new float[neurons];
        distances = new float[neurons];
        Arrays.fill(doubts, FAR);
    }

    /** The distance to the nearest neuron that counts as normal, in the largest coordinate; NaN if there is none. */
    float match(float[] state, float[] factors) {
        measure(state, factors);
        winner = -1;
        float least = FAR;
        for (int neuron = 0; neuron < neurons; neuron++) {
            float distance = distances[neuron] + doubts[neuron];
            if (distance < least) {
                least = distance;
                winner = neuron;
            }
        }
        return winner < 0 ? Float.NaN : distances[winner];
    }

    /** Of the latest match; -1 if there was none. */
    int winner() {
        return winner;
    }

    void learn(float[] state, float[] factors, boolean inAlarm, long day) {
        measure(state, factors);
        int nearest = nearestInUse();
        boolean isNew = nearest < 0 || distances[nearest] > rules.growAt();
        int neuron = isNew ? grow(nearest, state) : nearest;
        if (!inAlarm || (visits[neuron] > 0 && lastDays[neuron] != day)) {
            doubts[neuron] = 0;
        }
        visits[neuron]++;
        lastDays[neuron] = day;
        for (int other = 0; other < neurons && !isNew && !inAlarm; other++) {
            if (visits[other] > 0 && distances[other] <= rules.growAt() && gridDistance(other, neuron) <= 1) {
                pull(other, state, rules.learningRate() * (other == neuron ? 1 : rules.neighbourShare()));
            }
        }
    }

    /** What was met on that day or since counts as normal. */
    void trustSince(long day) {
        for (int neuron = 0; neuron < neurons; neuron++) {
            doubts[neuron] = visits[neuron] > 0 && lastDays[neuron] >= day ? 0 : doubts[neuron];
        }
    }

    void forgetBefore(long day) {
        for (int neuron = 0; neuron < neurons; neuron++) {
            if (lastDays[neuron] < day) {
                visits[neuron] = 0;
                doubts[neuron] = FAR;
            }
        }
    }

    MapView view() {
        return new MapView(rules.side(), visits.clone());
    }

    void keep(Archive archive) {
        archive.perMetric("states.weights", weights);
        archive.shared("states.visits", visits);
        archive.shared("states.last-day", lastDays);
        archive.shared("states.doubt", doubts);
        winner = (int) Math.max(-1, Math.min(neurons - 1, archive.count("states.winner", winner)));
    }

    /** A coordinate that either side lacks is skipped. */
    private void measure(float[] state, float[] factors) {
        Arrays.fill(distances, 0);
        for (int metric = 0; metric < state.length; metric++) {
            if (!Float.isNaN(state[metric])) {
                widen(distances, weights[metric], state[metric], factors[metric]);
            }
        }
    }

    private static void widen(float[] distances, float[] row, float value, float factor) {
        for (int neuron = 0; neuron < distances.length; neuron++) {
            distances[neuron] = Math.max(distances[neuron], Math.abs(value - row[neuron]) * factor);
        }
    }

    private int nearestInUse() {
        int nearest = -1;
        for (int neuron = 0; neuron < neurons; neuron++) {
            if (visits[neuron] > 0 && (nearest < 0 || distances[neuron] < distances[nearest])) {
                nearest = neuron;
            }
        }
        return nearest;
    }

    /** On a full grid it takes the place of the neuron that has waited longest for a visit, the least visited of those. */
    private int grow(int beside, float[] state) {
        int centre = beside < 0 ? (neurons + rules.side()) / 2 % neurons : beside;
        int cell = 0;
        for (int other = 1; other < neurons; other++) {
            cell = cost(other, centre) < cost(cell, centre) ? other : cell;
        }
        for (int metric = 0; metric < state.length; metric++) {
            weights[metric][cell] =
                    Float.isNaN(state[metric]) ? (beside < 0 ? 0 : weights[metric][beside]) : state[metric];
        }
        visits[cell] = 0;
        doubts[cell] = FAR;
        return cell;
    }

    private double cost(int cell, int centre) {
        return visits[cell] == 0 ? gridDistance(cell, centre) - rules.side() : lastDays[cell] + 1 - 1 / visits[cell];
    }

    private int gridDistance(int one, int other) {
        return Math.max(
                Math.abs(one / rules.side() - other / rules.side()),
                Math.abs(one % rules.side() - other % rules.side()));
    }

    private void pull(int neuron, float[] state, double share) {
        for (int metric = 0; metric < state.length; metric++) {
            weights[metric][neuron] +=
                    Float.isNaN(state[metric]) ? 0 : (float) (share * (state[metric] - weights[metric][neuron]));
        }
    }
}
