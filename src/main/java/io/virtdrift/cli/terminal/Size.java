package io.virtdrift.cli.terminal;

import io.virtdrift.sample.Unit;
import io.virtdrift.support.BadInputException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An amount of memory on the command line. */
public final class Size {
    private static final Pattern SIZE = Pattern.compile("(?i)([0-9]{1,12}(?:\\.[0-9]{1,6})?) ?([kmgt])(?:i?b?)");
    private static final double MOST_BYTES = 1e15;

    private Size() {}

    /** Memory comes in powers of two, so 4G, 4GB and 4GiB are all the same. A bare number would be ambiguous. */
    public static long bytes(String flag, String text) {
        Matcher size = SIZE.matcher(text.strip());
        double bytes = size.matches()
                ? Double.parseDouble(size.group(1))
                        * (1L << (10 * (1 + "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT)))))
                : 0;
        if (bytes < 1 || bytes > MOST_BYTES) {
            throw new BadInputException(
                    flag + " is \"" + text + "\"; write a size with its unit, such as 512MiB or 8GiB");
        }
        return (long) bytes;
    }

    public static String format(long bytes) {
        return bytes < 1 << 30
                ? Unit.NONE.format((double) Math.max(0, bytes) / (1 << 20)) + " MiB"
                : Unit.NONE.format((double) bytes / (1 << 30)) + " GiB";
    }
}
