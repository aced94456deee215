package io.virtdrift.app.trace;

import io.virtdrift.allocation.simulation.Workers;
import io.virtdrift.app.terminal.Progress;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** Spreads the simulator's runs over all processors, under a progress bar. */
public final class ParallelWorkers implements Workers {
    private final PrintWriter err;

    public ParallelWorkers(PrintWriter err) {
        this.err = err;
    }

    @Override
    public <T, R> List<R> map(String task, List<T> pieces, Function<T, R> work) {
        AtomicInteger done = new AtomicInteger();
        try (Progress progress = Progress.start(task, err)) {
            return pieces.parallelStream()
                    .map(piece -> {
                        R result = work.apply(piece);
                        progress.set((double) done.incrementAndGet() / pieces.size());
                        return result;
                    })
                    .toList();
        }
    }
}
