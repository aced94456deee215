package io.virtdrift.backtest;

import io.virtdrift.engine.Machine;
import io.virtdrift.engine.Policy;
import java.util.List;
import java.util.function.DoublePredicate;

/** Runs the past through the engine. */
public interface Replay extends AutoCloseable {
    /** What people would call it, such as a file's name. */
    String name();

    List<String> metrics();

    /**
     * Tells {@code listener} of each sample and episode, and last of an episode that is still under way.
     *
     * @param goOn hears how much is done, from 0 to 1 or NaN, and says whether to go on
     */
    void run(Policy policy, Machine.Listener listener, DoublePredicate goOn);

    /** What the user should know about the input, once it has been run. */
    default List<String> notes() {
        return List.of();
    }

    @Override
    default void close() {}
}
