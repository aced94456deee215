package io.virtdrift.engine;

import io.virtdrift.detect.Assessment;
import io.virtdrift.detect.Harm;
import io.virtdrift.detect.Scorer;
import io.virtdrift.reading.Moment;
import io.virtdrift.report.Episode;
import io.virtdrift.report.History;
import io.virtdrift.report.Identity;
import io.virtdrift.report.Suspect;
import io.virtdrift.sample.Sample;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** An episode in the making. */
final class OpenEpisode {
    private static final int MOST_SUSPECTS = 3;

    /** Ten minutes at the default interval. */
    private static final int LEAD_IN_SAMPLES = 40;

    private final UUID id;
    private final long startEpochMillis;
    private final Map<UUID, Suspect> suspects = new HashMap<>();
    private long endEpochMillis;
    private double peakExcess;
    private boolean peakHarms;
    private Supplier<Episode.Peak> peak;
    private History chart;
    private int leadingMetric;
    private boolean seenToStop;

    /** Begins at the sample that {@code scorer} saw last, which is the newest of {@code history}. */
    OpenEpisode(UUID machine, Moment at, Scorer scorer, List<String> metrics, History history) {
        startEpochMillis = at.epochMillis();
        endEpochMillis = startEpochMillis;
        id = Episode.idOf(machine, startEpochMillis);
        chart = history.last(LEAD_IN_SAMPLES);
        peak = notePeak(scorer, metrics);
    }

    /** Goes on with one from the journal. */
    OpenEpisode(Episode earlier, List<String> metrics) {
        id = earlier.id();
        startEpochMillis = earlier.startEpochMillis();
        endEpochMillis = earlier.endEpochMillis();
        chart = earlier.chart();
        peak = earlier::peak;
        peakHarms = earlier.peak().harm() != Harm.NONE;
        peakExcess = earlier.peak().score() / earlier.peak().threshold();
        leadingMetric =
                Math.max(0, metrics.indexOf(earlier.peak().causes().get(0).metric()));
        blame(earlier.suspects());
    }

    void observe(Sample sample, Scorer scorer, List<String> metrics, History history) {
        chart = chart.plusLatestOf(history);
        if (scorer.deviating()) {
            endEpochMillis = Math.max(endEpochMillis, sample.at().epochMillis());
            seenToStop = false;
            boolean harms = scorer.harm() != Harm.NONE;
            if (harms == peakHarms ? scorer.score() / scorer.threshold() > peakExcess : harms) {
                peak = notePeak(scorer, metrics);
            }
        } else {
            seenToStop |= !Double.isNaN(sample.values()[leadingMetric]);
        }
    }

    void blame(List<Suspect> now) {
        now.forEach(suspect -> suspects.merge(
                suspect.vm().uuid(),
                suspect,
                (before, latest) -> latest.blameRatio() > before.blameRatio() ? latest : before));
    }

    /** An alarm that fades because its metric went missing is no recovery. */
    Episode.Outcome outcomeAtEndOfAlarm(Scorer scorer) {
        if (scorer.acceptedChange()) {
            return Episode.Outcome.ACCEPTED;
        }
        return seenToStop ? Episode.Outcome.RECOVERED : Episode.Outcome.INTERRUPTED;
    }

    Episode value(Identity machine) {
        return new Episode(
                id,
                machine,
                startEpochMillis,
                endEpochMillis,
                Episode.Outcome.ONGOING,
                peak.get(),
                suspects.values().stream()
                        .sorted(Comparator.comparingDouble(Suspect::blameRatio).reversed())
                        .limit(MOST_SUSPECTS)
                        .toList(),
                chart);
    }

    /** Its sentence is written only when it is asked for, since a replay meets many peaks that the next sample passes. */
    private Supplier<Episode.Peak> notePeak(Scorer scorer, List<String> metrics) {
        Assessment worst = scorer.assessment();
        peakExcess = worst.score() / worst.threshold();
        peakHarms = worst.harm() != Harm.NONE;
        leadingMetric = metrics.indexOf(worst.causes().get(0).metric());
        return () -> Episode.Peak.of(worst);
    }
}
