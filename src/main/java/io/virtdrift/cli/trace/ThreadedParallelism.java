package io.virtdrift.cli.trace;

import io.virtdrift.advice.simulation.Parallelism;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.function.DoubleConsumer;
import java.util.function.Function;

/** Spreads the simulator's runs over all processors, and reports the share that is done. */
public final class ThreadedParallelism implements Parallelism {
    private final int expectedPieces;
    private final DoubleConsumer progress;
    private int donePieces;

    public ThreadedParallelism(int expectedPieces, DoubleConsumer progress) {
        this.expectedPieces = expectedPieces;
        this.progress = progress;
    }

    @Override
    public <T, R> List<R> map(List<T> pieces, Function<T, R> work) {
        // Pieces differ a hundredfold in size, so each is a task of its own; a parallel stream would deal them in
        // blocks.
        List<ForkJoinTask<R>> tasks = pieces.stream()
                .map(piece -> ForkJoinTask.adapt(() -> counted(work.apply(piece))))
                .toList();
        return ForkJoinTask.invokeAll(tasks).stream().map(ForkJoinTask::join).toList();
    }

    private synchronized <R> R counted(R result) {
        progress.accept((double) ++donePieces / expectedPieces);
        return result;
    }
}
