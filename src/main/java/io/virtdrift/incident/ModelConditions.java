package io.virtdrift.incident;

import io.virtdrift.detect.Assessment;
import io.virtdrift.detect.Harm;
import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.reading.Moment;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Condition.Kind;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Findings;
import io.virtdrift.report.Marks;
import io.virtdrift.report.Severity;
import io.virtdrift.sample.Unit;
import java.time.Duration;
import java.util.function.UnaryOperator;

/** What the detectors' findings amount to, for a VM and the host alike. */
final class ModelConditions {
    private static final double NEARLY_FULL_SECONDS = 3600;

    /** Long enough for the morning shift to see what was accepted in the night. */
    private static final long NEW_NORMAL_SHOWN_MILLIS = Duration.ofHours(12).toMillis();

    private ModelConditions() {}

    /** {@code refine} is given the condition of a warm-up or an anomaly, to add what else is known of the machine. */
    static void add(
            Conditions conditions, Findings findings, Marks marks, Moment now, UnaryOperator<Condition> refine) {
        Assessment assessment = findings.assessment();
        Episode latest = findings.latest();
        if (!assessment.ready()) {
            conditions.add(refine.apply(new Condition(
                    Kind.WARMING_UP,
                    "learning what is normal, " + (int) (100 * assessment.warmUpRatio()) + "% done",
                    now.epochSeconds())));
        } else if (assessment.anomalous() && assessment.secondsUntilMemoryFull() < NEARLY_FULL_SECONDS) {
            conditions.add(
                    refine.apply(new Condition(Kind.MEMORY_NEARLY_FULL, assessment.explanation(), now.epochSeconds())));
        } else if (assessment.recovering()) {
            conditions.add(Kind.RECOVERING, "back within its limits; the episode ends if that lasts");
        } else if (assessment.anomalous()) {
            conditions.show(refine.apply(anomaly(findings)));
        } else if (latest != null
                && latest.outcome() == Episode.Outcome.ACCEPTED
                && now.epochMillis() - latest.endEpochMillis() < NEW_NORMAL_SHOWN_MILLIS) {
            conditions.show(newNormal(latest, marks));
        }
    }

    static void addBurst(Conditions conditions, BurstState burst) {
        if (burst.bursting()) {
            conditions.add(
                    Kind.BURSTING,
                    "packets " + Unit.PER_SECOND.format(burst.arrivalsPerSecond()) + ", when calm "
                            + Unit.PER_SECOND.format(burst.calmArrivalsPerSecond()));
        }
    }

    private static Condition anomaly(Findings findings) {
        Harm harm = findings.assessment().harm();
        Kind kind = switch (harm) {
            case SLOWED -> Kind.SLOWED;
            case SILENT -> Kind.SILENT;
            case MEMORY, NONE -> Kind.ANOMALOUS;
        };
        double since = findings.ongoing()
                .map(episode -> episode.startEpochMillis() / 1e3)
                .orElse(Double.NaN);
        return new Condition(kind, findings.assessment().explanation(), since)
                .with(harm == Harm.NONE ? Severity.NOTICE : Severity.WARNING);
    }

    /** Harm that the model has accepted by itself is a warning, so that a lasting fault never ends silently. */
    private static Condition newNormal(Episode accepted, Marks marks) {
        boolean byOperator = marks.acceptedEpochMillis() >= accepted.endEpochMillis();
        return new Condition(
                        Kind.NEW_NORMAL,
                        (byOperator ? "an operator accepted: " : "a lasting change was accepted: ")
                                + accepted.peak().text(),
                        accepted.endEpochMillis() / 1e3)
                .with(byOperator || accepted.peak().harm() == Harm.NONE ? Severity.NOTICE : Severity.WARNING);
    }
}
