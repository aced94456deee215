package io.virtdrift.cli.replay;

import io.virtdrift.backtest.Replay;
import io.virtdrift.cli.terminal.CsvOutput;
import io.virtdrift.cli.terminal.Progress;
import io.virtdrift.detect.Assessment;
import io.virtdrift.detect.Scorer;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Prints one CSV row for each sample. */
public final class ScoreRows implements AutoCloseable {
    private static final List<String> COLUMNS =
            List.of("timestamp", "score", "anomalous", "top_metric", "threshold", "time", "explanation", "harm");

    private final Replay replay;
    private final boolean explains;
    private final CsvOutput out;
    private final Map<String, String> metricCells = new HashMap<>();

    public ScoreRows(Replay replay, PrintWriter out, Progress progress, boolean explains) {
        this.replay = replay;
        this.explains = explains;
        this.out = new CsvOutput(out, progress, shown(COLUMNS.toArray(String[]::new)));
    }

    /** False once nobody reads any more. */
    public boolean write(double epochSeconds, Scorer scorer) {
        return out.write(shown(
                CsvOutput.timestamp(epochSeconds),
                CsvOutput.number(scorer.score()),
                scorer.anomalous() ? "1" : "0",
                scorer.ready() ? metricCells.computeIfAbsent(scorer.topMetric(), CsvOutput::text) : "",
                CsvOutput.number(scorer.threshold()),
                Instant.ofEpochMilli(Math.round(epochSeconds * 1e3)).toString(),
                explains && scorer.anomalous()
                        ? CsvOutput.text(scorer.deviating() ? explanation(scorer.assessment()) : "recovering")
                        : "",
                scorer.harm().label()));
    }

    private String explanation(Assessment now) {
        return replay.inUnits(now.explanation(), now.leading());
    }

    private String[] shown(String... cells) {
        if (explains) {
            return cells;
        }
        String[] unexplained = Arrays.copyOf(cells, cells.length - 1);
        unexplained[unexplained.length - 1] = cells[cells.length - 1];
        return unexplained;
    }

    @Override
    public void close() {
        out.close();
    }
}
