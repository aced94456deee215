package io.virtdrift.backtest;

import io.virtdrift.detect.Cause;
import io.virtdrift.engine.Machine;
import io.virtdrift.engine.Policy;
import io.virtdrift.sample.Feature;
import io.virtdrift.sample.Unit;
import java.util.List;
import java.util.function.DoublePredicate;

/** Runs the past through the engine. */
public interface Replay extends AutoCloseable {
    /** What people would call it, such as a file's name. */
    String name();

    List<String> metrics();

    default Unit unitOf(String metric) {
        return Feature.named(metric).map(Feature::unit).orElse(Unit.NONE);
    }

    /** A sentence about those causes, with their values in this replay's units. */
    default String inUnits(String sentence, List<Cause> causes) {
        String restated = sentence;
        for (Cause cause : causes) {
            restated = restated.replace(cause.describe(), cause.describe(unitOf(cause.metric())));
        }
        return restated;
    }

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
