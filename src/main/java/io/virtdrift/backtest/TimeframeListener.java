package io.virtdrift.backtest;

import io.virtdrift.detect.Scorer;
import io.virtdrift.engine.Machine;
import io.virtdrift.report.Episode;
import io.virtdrift.sample.Sample;

/** Passes on the samples of a timeframe, and the episodes that reach into it. */
final class TimeframeListener implements Machine.Listener {
    private final Timeframe timeframe;
    private final Machine.Listener listener;
    private boolean heardAny;

    TimeframeListener(Timeframe timeframe, Machine.Listener listener) {
        this.timeframe = timeframe;
        this.listener = listener;
    }

    @Override
    public void scored(Sample sample, Scorer scorer) {
        if (timeframe.hasBegunAt(sample.at().epochMillis())) {
            heardAny = true;
            listener.scored(sample, scorer);
        }
    }

    @Override
    public void episode(Episode episode) {
        if (timeframe.hasBegunAt(episode.endEpochMillis())) {
            listener.episode(episode);
        }
    }

    @Override
    public void episodeUnfinished(Episode episode) {
        if (heardAny) {
            listener.episodeUnfinished(episode);
        }
    }

    boolean heardAny() {
        return heardAny;
    }
}
