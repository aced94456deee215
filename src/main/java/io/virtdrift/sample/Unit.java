package io.virtdrift.sample;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** A feature's unit, and how people write it. */
public enum Unit {
    RATIO,
    SECONDS,
    BYTES_PER_SECOND,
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
            case BYTES_PER_SECOND -> bytes(value) + "/s";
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

    private static String bytes(double bytes) {
        if (bytes < 1e3) {
            return digits(bytes) + " B";
        }
        if (bytes < 1e6) {
            return digits(bytes / 1e3) + " kB";
        }
        return bytes < 1e9 ? digits(bytes / 1e6) + " MB" : digits(bytes / 1e9) + " GB";
    }

    /** Two significant digits, but never fewer than the whole part has. */
    private static String digits(double value) {
        if (Math.abs(value) >= 10) {
            return String.format(Locale.ROOT, "%,.0f", value);
        }
        return new BigDecimal(value, new MathContext(2)).stripTrailingZeros().toPlainString();
    }
}
