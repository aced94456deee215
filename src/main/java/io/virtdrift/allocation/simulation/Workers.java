package io.virtdrift.allocation.simulation;

import java.util.List;
import java.util.function.Function;

/** Runs pieces of work that are independent of each other. The caller brings the threads and shows the progress. */
public interface Workers {
    /** One piece after another. */
    Workers SERIAL = new Workers() {
        @Override
        public <T, R> List<R> map(List<T> pieces, Function<T, R> work) {
            return pieces.stream().map(work).toList();
        }
    };

    /** The results, in the order of the pieces. */
    <T, R> List<R> map(List<T> pieces, Function<T, R> work);
}
