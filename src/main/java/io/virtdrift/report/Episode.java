package io.virtdrift.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.detect.Assessment;
import io.virtdrift.detect.Cause;
import io.virtdrift.detect.Harm;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/**
 * One stretch of trouble of one machine.
 *
 * @param endEpochMillis the latest sample that showed the fault; the alarm's wait after that is no part of it
 * @param suspects all who were blamed for its stolen CPU, each at its worst, the likeliest first
 * @param chart the scores from a little before its start
 */
public record Episode(
        UUID id,
        Identity machine,
        long startEpochMillis,
        long endEpochMillis,
        Outcome outcome,
        Peak peak,
        List<Suspect> suspects,
        History chart) {
    public enum Outcome {
        ONGOING,
        /** The metrics went back to what they were. */
        RECOVERED,
        /** They did not, and the model now takes them as normal. */
        ACCEPTED,
        /** The machine stopped or restarted, or its samples did, so nobody knows. */
        INTERRUPTED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * The episode at its worst, which is a time of harm if it had any.
     *
     * @param causes the leading ones, of which there is at least one
     */
    public record Peak(double score, double threshold, Harm harm, String text, List<Cause> causes) {
        public static Peak of(Assessment worst) {
            return new Peak(worst.score(), worst.threshold(), worst.harm(), worst.explanation(), worst.leading());
        }
    }

    /** The same readings give the same ID wherever they are scored. */
    public static UUID idOf(UUID machine, long startEpochMillis) {
        return UUID.nameUUIDFromBytes((machine + " " + startEpochMillis).getBytes(UTF_8));
    }

    public boolean isOngoing() {
        return outcome == Outcome.ONGOING;
    }

    public double seconds() {
        return (endEpochMillis - startEpochMillis) / 1e3;
    }

    /** The same episode, as another host saw it begin. */
    public Episode startedAt(long epochMillis) {
        return new Episode(
                idOf(machine.uuid(), epochMillis),
                machine,
                epochMillis,
                endEpochMillis,
                outcome,
                peak,
                suspects,
                chart);
    }

    public Episode ended(Outcome how) {
        return new Episode(id, machine, startEpochMillis, endEpochMillis, how, peak, suspects, chart.thinned());
    }
}
