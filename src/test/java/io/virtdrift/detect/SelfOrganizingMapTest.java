package io.virtdrift.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SelfOrganizingMapTest {
    private static final double[] UNSCALED = {1, 1};

    /** A 2 x 2 map with its neurons on the corners of the unit square: (0,0), (1,0), (0,1), (1,1). */
    private final SelfOrganizingMap map = new SelfOrganizingMap(2, 2);

    @BeforeEach
    void placeNeurons() {
        for (int neuron = 0; neuron < 4; neuron++) {
            map.set(0, neuron, neuron % 2);
            map.set(1, neuron, neuron >= 2 ? 1 : 0);
        }
    }

    @Test
    void theNearestNeuronWins() {
        assertThat(map.nearest(new double[] {0.8, 0.3}, UNSCALED)).isEqualTo(1);
        assertThat(map.nearest(new double[] {-5, 7}, UNSCALED)).isEqualTo(2);
    }

    @Test
    void factorsDecideWhichMetricMatters() {
        map.set(1, 1, 10);
        map.set(1, 3, 10);
        double[] sample = {1, 1};
        assertThat(map.nearest(sample, UNSCALED)).isEqualTo(2);
        assertThat(map.nearest(sample, new double[] {1, 0.01})).isEqualTo(1);
    }

    /** With a rate of 0.5 and a sigma of 1, H is 0.5 at the winner, 0.30327 beside it and 0.18394 diagonally. */
    @Test
    void eachNeuronMovesByItsNeighbourhoodFunction() {
        double moved = map.pull(new double[] {0.8, 0.4}, 1, 1, 0.01, (neuron, closeness) -> 0.5 * closeness);

        assertNeuron(1, 0.9, 0.2);
        assertNeuron(0, 0.24261, 0.12131);
        assertNeuron(3, 0.93935, 0.81804);
        assertNeuron(2, 0.14715, 0.88964);
        assertThat(moved).isCloseTo((0.22361 + 0.27125 + 0.19180 + 0.18394) / 4, within(1e-5));
    }

    @Test
    void neuronsBeyondTheNeighbourhoodStay() {
        map.pull(new double[] {0.8, 0.4}, 1, 1, 0.5, (neuron, closeness) -> 0.5 * closeness);

        assertNeuron(0, 0.24261, 0.12131);
        assertNeuron(2, 0, 1);
    }

    @Test
    void aMissingMetricNeitherChoosesNorMoves() {
        double[] sample = {Double.NaN, 0.8};
        assertThat(map.nearest(sample, UNSCALED)).isEqualTo(2);

        map.pull(sample, 2, 1, 0.01, (neuron, closeness) -> 0.5 * closeness);
        assertNeuron(2, 0, 0.9);
    }

    private void assertNeuron(int neuron, double first, double second) {
        assertThat(new double[] {map.weight(0, neuron), map.weight(1, neuron)})
                .containsExactly(new double[] {first, second}, within(1e-5));
    }
}
