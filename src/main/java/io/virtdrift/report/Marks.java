package io.virtdrift.report;

import io.virtdrift.reading.Crash;
import io.virtdrift.reading.Moment;
import org.jspecify.annotations.Nullable;

/**
 * What the journal remembers of a VM besides its episodes. A time is 0 if that has never happened.
 *
 * @param crash the one that ended its last run, until it runs again
 * @param acceptedEpochMillis when an operator last accepted what it does
 * @param forgottenEpochMillis when an operator last had its model started afresh
 */
public record Marks(@Nullable Crash crash, long acceptedEpochMillis, long forgottenEpochMillis) {
    public static final Marks NONE = new Marks(null, 0, 0);

    public Marks withCrash(@Nullable Crash other) {
        return new Marks(other, acceptedEpochMillis, forgottenEpochMillis);
    }

    public Marks accepted(Moment now) {
        return new Marks(crash == null ? null : crash.dismissed(), now.epochMillis(), forgottenEpochMillis);
    }

    public Marks forgotten(Moment now) {
        return new Marks(crash, acceptedEpochMillis, now.epochMillis());
    }

    /** NaN for never. */
    public double acceptedEpochSeconds() {
        return acceptedEpochMillis > 0 ? acceptedEpochMillis / 1e3 : Double.NaN;
    }

    /** NaN for never. */
    public double forgottenEpochSeconds() {
        return forgottenEpochMillis > 0 ? forgottenEpochMillis / 1e3 : Double.NaN;
    }
}
