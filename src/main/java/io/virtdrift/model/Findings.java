package io.virtdrift.model;

import java.util.List;
import java.util.Optional;

/**
 * What the detector has made of a VM or the host.
 *
 * @param episodes the most recent, newest first
 */
public record Findings(Assessment assessment, History history, MapView map, List<Episode> episodes) {
    public static final Findings NONE = new Findings(Assessment.NONE, History.EMPTY, MapView.EMPTY, List.of());

    public Optional<Episode> ongoing() {
        return episodes.stream().findFirst().filter(episode -> episode.outcome() == Episode.Outcome.ONGOING);
    }
}
