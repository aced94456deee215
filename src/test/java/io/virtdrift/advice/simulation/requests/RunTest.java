package io.virtdrift.advice.simulation.requests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.virtdrift.advice.simulation.Counts;
import io.virtdrift.advice.simulation.Parallelism;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

final class RunTest {

    private static final Window STEADY = Window.of(
                    DoubleStream.generate(() -> 1).limit(Window.BINS).toArray())
            .orElseThrow();

    /** A quiet VM loses 2% of its CPU. */
    private static final double SPEED = 0.98;

    @ParameterizedTest
    @ValueSource(doubles = {0.3, 0.8})
    void oneVcpuIsAnMM1Queue(double load) {
        Outcome outcome = play(new Scenario(STEADY, 1, 10_000, load, 0, 1), DispatchPolicy.CAPACITY);
        assertThat(outcome.mean()).isCloseTo(1 / (SPEED - load), withinPercentage(3));
        assertThat(outcome.p99()).isCloseTo(Math.log(100) / (SPEED - load), withinPercentage(5));
        assertThat((double) outcome.jobs()).isCloseTo(320 * 10_000 * load, withinPercentage(0.5));
    }

    @Test
    void twoVcpusAreAnMM2Queue() {
        World world = new World(new Scenario(STEADY, 2, 2000, 0.5, 0, 1));
        Run run = new Run(world);
        Dispatcher secondOnly = new RoundRobin(2, report -> new int[] {1, 1 << 20});
        ResponseTimes times = new ResponseTimes();
        while (run.interval() < Window.BINS) {
            run.step(secondOnly, times);
        }
        double busy = 1.5 / (2 * SPEED);
        assertThat(times.outcome().mean()).isCloseTo(1 / (SPEED * (1 - busy * busy)), withinPercentage(3));
        assertThat(run.governing().busyRatio(1)).isCloseTo(busy, withinPercentage(8));
        assertThat(run.governing().weightRatio(1))
                .as("so short a delay counts only in part")
                .isBetween(SPEED, 1.0);
    }

    @Test
    void anIntervalsReportGovernsTheIntervalAfterNext() {
        Run run = new Run(new World(new Scenario(STEADY, 4, 20, 0.5, 0, 1)));
        Dispatcher dispatcher = DispatchPolicy.CAPACITY.dispatcher(4);
        run.step(dispatcher, time -> {});
        assertThat(run.governing().busyRatio(3)).isZero();
        run.step(dispatcher, time -> {});
        assertThat(run.governing().busyRatio(3)).isBetween(0.3, 0.7);
    }

    @ParameterizedTest
    @EnumSource
    void everyPolicyMeetsTheSameJobsAndRepeatsItself(DispatchPolicy policy) {
        Scenario scenario = new Scenario(STEADY, 7, 2, 0.6, 0.25, 3);
        Outcome outcome = play(scenario, policy);
        assertThat(outcome).isEqualTo(play(scenario, policy));
        assertThat(outcome.jobs())
                .isEqualTo(play(scenario, DispatchPolicy.CAPACITY).jobs());
        assertThat(outcome.mean()).isBetween(1.0, outcome.p99());
    }

    @Test
    void roundRobinKeepsToItsWeightsEvenOverShortStretches() {
        RoundRobin dispatcher = new RoundRobin(4, Weighting::byVcpus);
        for (int round = 0; round < 50; round++) {
            dispatcher.govern(LoadReport.idle(4));
            int[] jobs = new int[4];
            for (int job = 0; job < 15; job++) {
                jobs[dispatcher.choose(0, 0)]++;
            }
            assertThat(jobs).containsExactly(1, 2, 4, 8);
        }
    }

    @Test
    void eachOpenJobIsReleasedOnceAndOnTimeEvenLapsAhead() {
        Departures open = new Departures(4);
        double[] ends = new Random(1).doubles(500, 0, 200).toArray();
        IntStream.range(0, ends.length).forEach(job -> open.add(ends[job], job));
        List<Integer> released = new ArrayList<>();
        for (double now : new double[] {0.1, 0.2, 7, 7, 31.9, 130, 200}) {
            open.takeUntil(now, released::add);
            assertThat(released)
                    .containsExactlyInAnyOrderElementsOf(IntStream.range(0, ends.length)
                            .filter(job -> ends[job] <= now)
                            .boxed()
                            .toList());
        }
    }

    @Test
    void windowsLieAroundEachThirdsPeakAndInsideTheTrace() {
        double[] counts = DoubleStream.generate(() -> 10).limit(3009).toArray();
        for (int peak : new int[] {50, 1500, 2990}) {
            Arrays.fill(counts, peak, peak + 10, 40);
        }
        Counts trace = new Counts();
        Arrays.stream(counts).forEach(trace::add);
        List<Window> windows = Window.aroundPeaks(trace, "the trace");
        assertThat(windows)
                .extracting(window -> IntStream.range(0, Window.BINS)
                        .filter(bin -> window.rate(bin) == 1)
                        .min()
                        .orElseThrow())
                .containsExactly(50, 200, 341);
        assertThat(windows.get(1).rate(0)).isEqualTo(0.25);
    }

    @Test
    void theWeightsBeatRoundRobinWithoutThem() {
        SplittableRandom random = new SplittableRandom(99);
        List<Window> windows = Stream.generate(() -> SyntheticTraces.oneOfEachShape(random))
                .limit(6)
                .flatMap(List::stream)
                .toList();
        List<DispatchPolicy> policies = List.of(DispatchPolicy.CAPACITY, DispatchPolicy.HINT_WEIGHT);
        Map<DispatchPolicy, Outcome> noisy =
                Comparison.of(Scenario.grid(windows, 16, 0.25, 1), policies, Parallelism.SERIAL);
        Map<DispatchPolicy, Outcome> quiet =
                Comparison.of(Scenario.grid(windows.subList(0, 6), 16, 0, 1), policies, Parallelism.SERIAL);

        assertThat(noisy.get(DispatchPolicy.HINT_WEIGHT).p99())
                .isLessThan(0.2 * noisy.get(DispatchPolicy.CAPACITY).p99());
        assertThat(quiet.get(DispatchPolicy.HINT_WEIGHT).mean())
                .isLessThan(1.02 * quiet.get(DispatchPolicy.CAPACITY).mean());
    }

    private static Outcome play(Scenario scenario, DispatchPolicy policy) {
        return Run.play(new World(scenario), policy);
    }
}
