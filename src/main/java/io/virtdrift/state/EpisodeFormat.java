package io.virtdrift.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.detect.Cause;
import io.virtdrift.detect.Harm;
import io.virtdrift.report.Episode;
import io.virtdrift.report.History;
import io.virtdrift.report.Identity;
import io.virtdrift.report.Suspect;
import io.virtdrift.support.Json;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An episode as its file in the journal has it, which is apart from the engine's record so that either can change alone. */
record EpisodeFormat(
        int version,
        UUID id,
        Named machine,
        long startMillis,
        long endMillis,
        Episode.Outcome outcome,
        double score,
        double threshold,
        @Nullable Harm harm,
        String text,
        List<Part> causes,
        List<Blamed> suspects,
        History.Columns chart) {

    record Named(UUID uuid, String name, String displayName) {
        static Named of(Identity machine) {
            return new Named(machine.uuid(), machine.name(), machine.displayName());
        }

        Identity identity() {
            return new Identity(
                    Objects.requireNonNull(uuid), Objects.requireNonNull(name), Objects.requireNonNull(displayName));
        }
    }

    record Part(String metric, double observed, double usual, double share) {}

    record Blamed(Named vm, double blameRatio, double usageRatio, double usualUsageRatio) {}

    static byte[] encode(Episode episode) {
        Episode.Peak peak = episode.peak();
        return Json.GSON
                .toJson(new EpisodeFormat(
                        Journal.VERSION,
                        episode.id(),
                        Named.of(episode.machine()),
                        episode.startEpochMillis(),
                        episode.endEpochMillis(),
                        episode.outcome(),
                        peak.score(),
                        peak.threshold(),
                        peak.harm(),
                        peak.text(),
                        peak.causes().stream()
                                .map(cause -> new Part(cause.metric(), cause.observed(), cause.usual(), cause.share()))
                                .toList(),
                        episode.suspects().stream()
                                .map(suspect -> new Blamed(
                                        Named.of(suspect.vm()),
                                        suspect.blameRatio(),
                                        suspect.usageRatio(),
                                        suspect.usualUsageRatio()))
                                .toList(),
                        episode.chart().columns()))
                .getBytes(UTF_8);
    }

    /** Any {@link RuntimeException} means that it is damaged. */
    static Episode decode(String json) {
        return Json.GSON.fromJson(json, EpisodeFormat.class).episode();
    }

    private Episode episode() {
        Objects.checkIndex(0, causes.size());
        return new Episode(
                Objects.requireNonNull(id),
                machine.identity(),
                startMillis,
                endMillis,
                Objects.requireNonNull(outcome),
                new Episode.Peak(
                        score,
                        threshold,
                        Objects.requireNonNullElse(harm, Harm.NONE),
                        Objects.requireNonNull(text),
                        causes.stream()
                                .map(cause -> new Cause(
                                        Objects.requireNonNull(cause.metric()),
                                        cause.observed(),
                                        cause.usual(),
                                        cause.share()))
                                .toList()),
                suspects.stream()
                        .map(suspect -> new Suspect(
                                suspect.vm().identity(),
                                suspect.blameRatio(),
                                suspect.usageRatio(),
                                suspect.usualUsageRatio()))
                        .toList(),
                History.of(chart));
    }
}
