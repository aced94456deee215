package io.virtdrift.cli.replay;

import io.virtdrift.detect.Scorer;
import io.virtdrift.engine.Machine;
import io.virtdrift.report.Episode;
import io.virtdrift.sample.Sample;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends a replay's samples to standard output as rows, and its samples and episodes to a report. */
public final class ReplayOutput implements Machine.Listener, AutoCloseable {
    private final Supplier<ScoreRows> newRows;
    private final Machine.Listener report;
    private final Percentages percentages;
    private @Nullable ScoreRows rows;
    private boolean isRead = true;
    private boolean ready;

    /** The header is printed with the first row, so a replay that fails at once prints nothing. */
    public ReplayOutput(List<String> metrics, Supplier<ScoreRows> newRows, Machine.Listener report) {
        this.newRows = newRows;
        this.report = report;
        percentages = new Percentages(metrics);
    }

    @Override
    public void scored(Sample sample, Scorer scorer) {
        if (rows == null) {
            rows = newRows.get();
        }
        percentages.observe(sample.values());
        isRead = rows.write(sample.at().epochSeconds(), scorer);
        ready = scorer.ready();
        report.scored(sample, scorer);
    }

    @Override
    public void episode(Episode episode) {
        report.episode(episode);
    }

    @Override
    public void episodeUnfinished(Episode episode) {
        report.episodeUnfinished(episode);
    }

    /** False once nobody reads the rows any more. */
    public boolean isRead() {
        return isRead;
    }

    public List<String> notes() {
        return Stream.concat(
                        percentages.warning().stream(),
                        ready
                                ? Stream.empty()
                                : Stream.of(
                                        "the samples end during the warm-up, which has no scores; replay a longer span, or lower --detector.warm-up"))
                .toList();
    }

    @Override
    public void close() {
        if (rows != null) {
            rows.close();
        }
    }
}
