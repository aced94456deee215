package io.virtdrift.collect.csv;

import io.virtdrift.collect.csv.Conventions.DecimalMark;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the numbers of one file. The first cell that shows its decimal mark settles it for the rest. */
final class Numbers {
    private static final Set<String> MISSING = Set.of(
            "nan",
            "-nan",
            "null",
            "none",
            "na",
            "n/a",
            "<na>",
            "#n/a",
            "#div/0!",
            "-",
            "undefined",
            "no data",
            "inf",
            "+inf",
            "-inf",
            "infinity",
            "+infinity",
            "-infinity",
            "∞",
            "-∞");
    private static final int MOST_CHARS = 400;
    /** Spaces of three widths and apostrophes only ever group thousands. */
    private static final Pattern GROUPING = Pattern.compile("(?<=\\d)[\\h'’](?=\\d{3}(?!\\d))");

    private static final Pattern FORMATTED = Pattern.compile("([-+]?)([\\d.,]*\\d[\\d.,]*)([eE][-+]?\\d{1,3})?(.*)");
    private static final Pattern SPACE = Pattern.compile("\\h");
    private static final Pattern WITH_POINT = Pattern.compile("(?:\\d*|[1-9]\\d{0,2}(?:,\\d{3})+)(?:\\.\\d*)?");
    private static final Pattern WITH_COMMA = Pattern.compile("(?:\\d*|[1-9]\\d{0,2}(?:\\.\\d{3})+)(?:,\\d*)?");

    private final boolean commaSeparated;
    private @Nullable DecimalMark mark;

    Numbers(@Nullable DecimalMark mark, char separator) {
        this.mark = mark;
        this.commaSeparated = separator == ',';
    }

    static boolean isMissing(String cell) {
        return cell.isEmpty() || MISSING.contains(cell.toLowerCase(Locale.ROOT));
    }

    /** Whether it is a number under either decimal mark. */
    static boolean isNumber(String cell) {
        try {
            return !Double.isNaN(new Numbers(null, ';').parse(cell));
        } catch (CellException failure) {
            return failure.isAmbiguous();
        }
    }

    /** A finite number, or NaN for a missing one. */
    double parse(String cell) throws CellException {
        double value = isPlain(cell) ? Double.parseDouble(cell) : parseFormatted(cell);
        return Double.isFinite(value) ? value : Double.NaN;
    }

    private boolean isPlain(String cell) {
        int digits = 0;
        int points = 0;
        for (int at = cell.startsWith("-") ? 1 : 0; at < cell.length(); at++) {
            char next = cell.charAt(at);
            if (next == '.') {
                points++;
            } else if (next >= '0' && next <= '9') {
                digits++;
            } else {
                return false;
            }
        }
        return digits > 0 && digits < MOST_CHARS && (points == 0 || (points == 1 && mark == DecimalMark.POINT));
    }

    private double parseFormatted(String cell) throws CellException {
        if (isMissing(cell)) {
            return Double.NaN;
        }
        if (cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false")) {
            return Boolean.parseBoolean(cell) ? 1 : 0;
        }
        Matcher parts =
                FORMATTED.matcher(GROUPING.matcher(cell.replace('−', '-')).replaceAll(""));
        if (cell.length() > MOST_CHARS || !parts.matches()) {
            throw notANumber();
        }
        double factor = UnitSuffix.factor(SPACE.matcher(parts.group(4)).replaceAll(""));
        if (Double.isNaN(factor)) {
            throw notANumber();
        }
        String plain = parts.group(1) + withPoint(parts.group(2)) + Objects.requireNonNullElse(parts.group(3), "");
        // In decimal arithmetic, 7% is exactly the 0.07 of an unformatted export.
        return factor == 1
                ? Double.parseDouble(plain)
                : new BigDecimal(plain).multiply(BigDecimal.valueOf(factor)).doubleValue();
    }

    private String withPoint(String digits) throws CellException {
        boolean fitsPoint = WITH_POINT.matcher(digits).matches();
        boolean fitsComma = WITH_COMMA.matcher(digits).matches();
        boolean hasComma = digits.contains(",");
        if (!fitsPoint && !fitsComma) {
            throw notANumber();
        }
        if (mark == null && (hasComma || digits.contains("."))) {
            if (fitsPoint && fitsComma && (hasComma || !commaSeparated)) {
                throw CellException.ambiguous(
                        "could have decimals or thousands; add --decimal-mark=point or --decimal-mark=comma");
            }
            mark = fitsPoint ? DecimalMark.POINT : DecimalMark.COMMA;
        }
        if (mark == DecimalMark.COMMA ? !fitsComma : !fitsPoint) {
            throw CellException.unreadable("does not use the decimal " + (fitsComma ? "point" : "comma")
                    + " that this file is read with; use one mark throughout, and name it with --decimal-mark");
        }
        return mark == DecimalMark.COMMA ? digits.replace(".", "").replace(',', '.') : digits.replace(",", "");
    }

    private static CellException notANumber() {
        return CellException.unreadable("is not a number; correct it, or empty the cell to make it a missing value");
    }
}
