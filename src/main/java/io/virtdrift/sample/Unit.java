package io.virtdrift.sample;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** A metric's unit, and how people write it. */
public enum Unit {
    RATIO,
    SECONDS,
    BYTES,
    BYTES_PER_SECOND,
    BITS_PER_SECOND,
    PER_SECOND,
    NONE;

    /** Such as {@code 42%}, {@code 1.5 ms} or {@code 31 MB/s}. */
    public String format(double value) {
        if (!Double.isFinite(value)) {
            return "unknown";
        }
        return switch (this) {
            case RATIO -> digits(100 * value) + "%";
            case SECONDS -> time(value);
            case BYTES -> scaled(value) + "B";
            case BYTES_PER_SECOND -> scaled(value) + "B/s";
            case BITS_PER_SECOND -> scaled(value) + "b/s";
            case PER_SECOND -> digits(value) + "/s";
            case NONE -> digits(value);
        };
    }

    private static String time(double seconds) {
        if (seconds < 1) {
            return digits(seconds * 1e3) + " ms";
        }
        if (seconds < 120) {
            return digits(seconds) + " s";
        }
        if (seconds < 7200) {
            return digits(seconds / 60) + " min";
        }
        return seconds < 172_800 ? digits(seconds / 3600) + " h" : digits(seconds / 86_400) + " days";
    }

    /** It ends with the prefix of its unit. */
    private static String scaled(double count) {
        if (count < 1e3) {
            return digits(count) + " ";
        }
        if (count < 1e6) {
            return digits(count / 1e3) + " k";
        }
        return count < 1e9 ? digits(count / 1e6) + " M" : digits(count / 1e9) + " G";
    }

    /** Two significant digits, but never fewer than the whole part has. */
    private static String digits(double value) {
        // Each tick words every VM's steal on an overloaded host, and a format string is slow.
        if (value >= 10 && value < 999) {
            return Long.toString(Math.round(value));
        }
        if (Math.abs(value) >= 10) {
            return String.format(Locale.ROOT, "%,.0f", value);
        }
        return new BigDecimal(value, new MathContext(2)).stripTrailingZeros().toPlainString();
    }
}
