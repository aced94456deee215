package io.virtdrift.backtest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.engine.Machine;
import io.virtdrift.engine.Policy;
import io.virtdrift.report.Identity;
import io.virtdrift.sample.Stopwatch;
import io.virtdrift.sample.Unit;
import io.virtdrift.source.csv.Recording;
import io.virtdrift.support.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.DoublePredicate;

/** Rows that are samples already. */
public final class FileReplay implements Replay {
    private final Recording rows;
    private final Stopwatch stopwatch = new Stopwatch();

    public FileReplay(Recording rows) {
        this.rows = rows;
    }

    @Override
    public String name() {
        return rows.name();
    }

    @Override
    public List<String> metrics() {
        return rows.metrics();
    }

    @Override
    public Unit unitOf(String metric) {
        return rows.unitOf(metric);
    }

    @Override
    public void run(Policy policy, Machine.Listener listener, DoublePredicate goOn) {
        if (!rows.next()) {
            throw new BadInputException(name() + " has a header but no samples; export it again with rows of data");
        }
        Machine machine = new Machine(
                new Identity(UUID.nameUUIDFromBytes(name().getBytes(UTF_8)), name(), name()),
                metrics(),
                policy.method().scorer(metrics(), policy.warmUp()),
                listener);
        do {
            machine.observe(stopwatch.sampleAt(rows.epochSeconds(), rows.values()), false);
        } while (goOn.test(rows.doneRatio()) && rows.next());
        machine.ongoing().ifPresent(listener::episodeUnfinished);
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>(rows.notes());
        if (stopwatch.stepsBack() > 0) {
            notes.add(
                    "time went backwards at " + stopwatch.stepsBack()
                            + " of the rows, which were scored in the order given; sort the file unless its clock was set back");
        }
        return notes;
    }

    @Override
    public void close() {
        rows.close();
    }
}
