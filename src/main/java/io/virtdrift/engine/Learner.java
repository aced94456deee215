package io.virtdrift.engine;

import io.virtdrift.detect.DetectorState;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.report.Episode;
import io.virtdrift.rule.VmRule;
import org.jspecify.annotations.Nullable;

/** Learns VMs' pasts, off the sampling loop. No call may wait, or throw. */
public interface Learner {
    /**
     * Times are in milliseconds since 1970.
     *
     * @param base the model to go on from, if there is one
     * @param notBefore nothing earlier may be learned
     * @param arrivedAt when this host first wanted the past
     * @param until from when this host has samples of its own
     * @param knownScrapes how many an earlier attempt found before the arrival, so that the same are not read again
     * @param urgent the VM has just arrived, and may have brought a fault
     */
    record Request(
            VmDefinition vm,
            VmRule rule,
            @Nullable DetectorState base,
            long notBefore,
            long arrivedAt,
            long until,
            double knownScrapes,
            boolean urgent) {}

    /** How far an attempt is. */
    sealed interface Progress {}

    record Waiting() implements Progress {}

    record Learning(double doneRatio) implements Progress {}

    /** {@code ownFault} is false if it was another VM's query that failed. */
    record Failed(String problem, boolean ownFault) implements Progress {}

    /** There is nothing that an earlier attempt did not find. */
    record Empty(double scrapes) implements Progress {}

    /**
     * A model that has lived through the past.
     *
     * @param seconds how much of it
     * @param whole whether that was all, or nearly all, that was asked for
     */
    record Learned(DetectorState model, @Nullable Episode ongoing, double seconds, double scrapes, boolean whole)
            implements Progress {}

    interface Attempt {
        Progress progress();

        void cancel();
    }

    Attempt submit(Request request);
}
