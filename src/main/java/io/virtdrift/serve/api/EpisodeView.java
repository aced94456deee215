package io.virtdrift.serve.api;

import com.google.gson.JsonObject;
import io.virtdrift.report.Episode;
import io.virtdrift.report.History;
import io.virtdrift.report.Identity;
import io.virtdrift.support.Json;
import java.util.List;
import java.util.UUID;

/** An episode, as the API gives it. */
public record EpisodeView(
        UUID id,
        String name,
        String displayName,
        UUID uuid,
        long start,
        long end,
        Episode.Outcome outcome,
        String harm,
        float peakScore,
        String text,
        List<CauseView> causes,
        List<SuspectView> suspects) {
    private record Charted(History.Columns history) {}

    static EpisodeView of(Episode episode) {
        Identity machine = episode.machine();
        return new EpisodeView(
                episode.id(),
                machine.name(),
                machine.displayName(),
                machine.uuid(),
                episode.startEpochMillis() / 1000,
                episode.endEpochMillis() / 1000,
                episode.outcome(),
                episode.peak().harm().label(),
                (float) episode.peak().score(),
                episode.peak().text(),
                episode.peak().causes().stream().map(CauseView::of).toList(),
                episode.suspects().stream().map(SuspectView::of).toList());
    }

    /** {@code /api/v1/episodes/ID}. */
    public static JsonObject withChart(Episode episode) {
        return Json.merged(of(episode), new Charted(episode.chart().columns()));
    }
}
