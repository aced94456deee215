package io.virtdrift.advice.simulation;

import java.util.List;
import java.util.function.Function;

/** Runs pieces of work that are independent of each other. The caller brings the threads and shows the progress. */
public interface Parallelism {
    /** One piece after another. */
    Parallelism SERIAL = new Parallelism() {
        @Override
        public <T, R> List<R> map(List<T> pieces, Function<T, R> work) {
            return pieces.stream().map(work).toList();
        }
    };

    /** The results, in the order of the pieces. */
    <T, R> List<R> map(List<T> pieces, Function<T, R> work);
}
