package io.virtdrift.model;

import java.util.Locale;

/**
 * One stretch of anomalous samples.
 *
 * @param endEpochMillis its latest anomalous sample
 * @param peak the assessment at its highest score, which holds the causes
 */
public record Episode(long startEpochMillis, long endEpochMillis, Outcome outcome, Assessment peak) {
    public enum Outcome {
        ONGOING,
        /** The metrics went back to what they were. */
        RECOVERED,
        /** They did not, and the model now takes them as normal. */
        ACCEPTED,
        /** The VM stopped being scored. */
        INTERRUPTED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
