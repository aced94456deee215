package io.virtdrift.detect.burst;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

final class BurstDetectorTest {
    private final Random random = new Random(1);
    private final BurstDetector packets = BurstDetector.forPackets(1);

    @ParameterizedTest
    @EnumSource
    void findsKnownBurstsEarlyAndLittleElse(KnownBursts source) {
        assertThat(List.of(1.0, 60.0)).allSatisfy(binSeconds -> {
            KnownBursts.Score score = source.score(KnownBursts.bursting(binSeconds), 50_000, 7);
            assertThat(score.f1()).isGreaterThanOrEqualTo(0.95);
            assertThat(score.falseStartsPerThousand()).isLessThanOrEqualTo(0.3);
            assertThat(score.startBins()).isLessThanOrEqualTo(3);
        });
    }

    @Test
    void anIdleMachinesStrayPacketsAndScrapesAreNoBurst() {
        for (int second = 0; second < 86_400; second++) {
            double stray = random.nextDouble() < 0.05 ? random.nextInt(60) : 0;
            packets.observe(second % 60 == 59 ? 800 : stray, 1);
        }
        assertThat(packets.state().bursts()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 10, 100_000})
    void aFloodAfterIdlenessBurstsWithinThreeSecondsAndIsCounted(int idleSeconds) {
        feed(0.5, idleSeconds);
        assertThat(feed(400, 3).bursting()).isTrue();
        feed(400, 7);
        BurstState after = feed(0.5, 2);
        assertThat(after.bursting()).isFalse();
        assertThat(after.bursts()).isOne();
        assertThat(after.burstSeconds()).isBetween(8.0, 11.0);
    }

    @Test
    void aRateThatLastsBecomesTheCalmOneAndStaysQuiet() {
        feed(0, 100);
        assertThat(feed(20_000, 1100).bursting()).isTrue();
        BurstState later = feed(20_000, 5000);
        assertThat(later.bursting()).isFalse();
        assertThat(later.bursts()).isOne();
        assertThat(later.calmArrivalsPerSecond()).isCloseTo(20_000, withinPercentage(2));
        assertThat(feed(60_000, 2).bursting()).isTrue();
    }

    @Test
    void aFloodAtStartUpDoesNotHideTheNextOne() {
        feed(20_000, 20);
        feed(0, 40);
        assertThat(feed(2000, 3).bursting()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 25, 60, 1800})
    void ordinaryTrafficAfterAnOutageIsNoBurstButAFloodIs(int outageSeconds) {
        feed(5000, 1200);
        feed(2, outageSeconds);
        assertThat(feed(5000, 600).bursts()).isZero();
        feed(2, outageSeconds);
        assertThat(feed(20_000, 3).bursting()).isTrue();
    }

    @Test
    void aDailyWaveInMinuteBinsIsNoBurst() {
        for (int minute = 0; minute < 7 * 1440; minute++) {
            packets.observe(
                    KnownBursts.poisson(60 * 3000 * (1 + 0.4 * Math.sin(2 * Math.PI * minute / 1440)), random), 60);
        }
        assertThat(packets.state().bursts()).isZero();
    }

    @Test
    void jitterInTheBinsLengthIsNeitherBurstNorDispersion() {
        for (int bin = 0; bin < 5000; bin++) {
            double seconds = 0.7 + 0.6 * random.nextDouble();
            packets.observe(KnownBursts.poisson(50_000 * seconds, random), seconds);
        }
        assertThat(packets.state().bursts()).isZero();
        assertThat(packets.state().index()).isBetween(0.5, 2.0);
    }

    @Property(seed = "1", tries = 200)
    void noInputMakesAFigureNegativeOrInfinite(@ForAll List<Double> counts, @ForAll double seconds) {
        for (double length : new double[] {seconds, 1, Double.NaN, 1}) {
            counts.forEach(count -> packets.observe(count, length));
            packets.observe(Double.NaN, 1);
        }
        BurstState state = feed(10, 100);
        assertThat(List.of(state.index(), state.unitFreeIndex(), state.burstSeconds(), state.calmArrivalsPerSecond()))
                .allSatisfy(figure -> assertThat(figure).isFinite().isGreaterThanOrEqualTo(0));
    }

    private BurstState feed(double perSecond, int seconds) {
        for (int second = 0; second < seconds; second++) {
            packets.observe(KnownBursts.poisson(perSecond, random), 1);
        }
        return packets.state();
    }
}
