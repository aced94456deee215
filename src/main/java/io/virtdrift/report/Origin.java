package io.virtdrift.report;

import io.virtdrift.sample.Unit;
import java.util.Locale;

/**
 * Where a VM's model came from.
 *
 * @param watchedSeconds all that it has learned from
 * @param historySeconds the part of that which came from Prometheus
 * @param doneRatio of the history that is being read
 * @param problem why the history is to be tried again; otherwise empty
 */
public record Origin(double watchedSeconds, double historySeconds, Stage stage, double doneRatio, String problem) {
    public static final Origin NONE = new Origin(0, 0, Stage.IDLE, 0, "");

    /** Of the reading of its past. */
    public enum Stage {
        IDLE,
        WAITING,
        LEARNING,
        RETRYING;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Such as "learned from 14 days in Prometheus and 2 h on this host". */
    public String describe() {
        String here = Unit.SECONDS.format(Math.max(1, watchedSeconds - historySeconds)) + " on this host";
        return "learned from " + (historySeconds > 0 ? Unit.SECONDS.format(historySeconds) + " in Prometheus and " : "")
                + here + progress();
    }

    /** Empty, or a clause that begins with a semicolon. */
    public String progress() {
        return switch (stage) {
            case IDLE -> "";
            case WAITING -> "; its past is about to be read";
            case LEARNING -> "; " + (int) (100 * doneRatio) + "% of its past has been read";
            case RETRYING -> "; its past will be tried again, because " + problem;
        };
    }
}
