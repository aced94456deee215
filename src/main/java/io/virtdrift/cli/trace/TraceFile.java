package io.virtdrift.cli.trace;

import io.virtdrift.advice.simulation.Counts;
import io.virtdrift.cli.terminal.CsvOutput;
import io.virtdrift.source.csv.SampleFile;
import io.virtdrift.support.BadInputException;

/** Streams a table of {@code timestamp,<count>}, with one row for each bin. */
public final class TraceFile implements AutoCloseable {
    /** Over three months of one-second bins, which takes 40 MB. */
    private static final int MOST_HELD_BINS = 10_000_000;

    private static final double LARGEST_COUNT = 1e18;

    private final SampleFile samples;
    private final int position;
    private boolean counted;

    TraceFile(SampleFile samples, int position) {
        this.samples = samples;
        this.position = position;
    }

    public String column() {
        return samples.columns().get(position);
    }

    /** Moves to the next bin; false at the end. */
    public boolean next() {
        if (!samples.next()) {
            if (!counted) {
                throw new BadInputException(samples.name() + " has no count in its column " + column()
                        + "; check that the export is not empty");
            }
            return false;
        }
        counted |= !Double.isNaN(count());
        if (count() < 0 || count() > LARGEST_COUNT) {
            throw new BadInputException(samples.name() + ", line " + samples.line() + ": " + CsvOutput.number(count())
                    + " is not a count of arrivals; write a number from 0 to 1e18, or leave the cell empty");
        }
        return true;
    }

    public double epochSeconds() {
        return samples.epochSeconds();
    }

    /** NaN for an empty cell. */
    public double count() {
        return samples.values()[position];
    }

    public double doneRatio() {
        return samples.doneRatio();
    }

    /** Bins with an empty cell are left out, as missing rows are. */
    Counts remainingCounts() {
        Counts counts = new Counts();
        while (next()) {
            if (counts.size() == MOST_HELD_BINS) {
                throw new BadInputException(samples.name()
                        + " has more than the limit of 10,000,000 bins; export a shorter time, or use a longer step");
            }
            if (count() >= 0) {
                counts.add(count());
            }
        }
        return counts;
    }

    @Override
    public void close() {
        samples.close();
    }
}
