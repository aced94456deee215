package io.virtdrift.bench;

import io.virtdrift.bench.detection.Contestant;
import io.virtdrift.bench.detection.Series;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** The time to score and learn one row, on a folder's first series: {@code bin/bench detector-speed FOLDER}. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class DetectorSpeedBenchmark {
    @Param("")
    public String folder;

    @Param
    public Contestant contestant;

    private List<Series.Row> rows;
    private Contestant.Judge judge;
    private long minute;

    public static void main(String[] args) throws RunnerException {
        if (args.length != 1) {
            System.err.println("usage: bin/bench detector-speed FOLDER");
            System.exit(2);
        }
        new Runner(new OptionsBuilder()
                        .include(DetectorSpeedBenchmark.class.getName())
                        .param("folder", args[0])
                        .build())
                .run();
    }

    @Setup
    public void load() {
        Series series = Series.in(Path.of(folder)).findFirst().orElseThrow();
        rows = series.rows();
        judge = contestant.start(series.metrics());
    }

    @Benchmark
    public Contestant.Verdict row() {
        minute++;
        return judge.judge(
                60.0 * minute, 60, rows.get((int) (minute % rows.size())).values());
    }
}
