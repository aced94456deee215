package io.virtdrift.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Durations of one operation, in milliseconds. */
final class Timings {
    private final List<Double> millis = new ArrayList<>();

    void add(long nanos) {
        millis.add(nanos / 1e6);
    }

    <T> T time(Callable<T> operation) throws Exception {
        long start = System.nanoTime();
        T result = operation.call();
        add(System.nanoTime() - start);
        return result;
    }

    int count() {
        return millis.size();
    }

    /** By nearest rank, so that the 99th of fewer than 100 is the largest. */
    double percentile(int percent) {
        return millis.stream().sorted().toList().get((percent * millis.size() + 99) / 100 - 1);
    }
}
