package io.virtdrift.cli.terminal;

import io.virtdrift.support.BadInputException;

/** Refuses a flag's value that is out of range. */
public final class Bounds {
    private Bounds() {}

    public static void require(String flag, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw new BadInputException(flag + " is " + (Double.isFinite(value) ? CsvOutput.number(value) : value)
                    + "; give a value from " + CsvOutput.number(least) + " to " + CsvOutput.number(most));
        }
    }
}
