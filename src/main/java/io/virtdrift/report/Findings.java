package io.virtdrift.report;

import io.virtdrift.detect.Assessment;
import io.virtdrift.detect.MapView;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the detector has made of a VM or the host.
 *
 * @param latest its newest episode, if any is kept
 * @param episodes how many have begun, across restarts
 * @param newNormals how many of those were accepted
 */
public record Findings(
        Assessment assessment,
        History history,
        MapView map,
        @Nullable Episode latest,
        long episodes,
        long newNormals) {
    public static final Findings NONE = new Findings(Assessment.NONE, History.EMPTY, MapView.EMPTY, null, 0, 0);

    public Optional<Episode> ongoing() {
        return Optional.ofNullable(latest).filter(Episode::isOngoing);
    }
}
