package io.virtdrift.source.csv;

import io.virtdrift.source.csv.Conventions.DecimalMark;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the numbers of one file. The first cell that shows its decimal mark settles it for the rest. It scans by hand,
 * because regular expressions made a formatted export five times as slow as a plain one.
 */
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
    private static final int MOST_EXPONENT_DIGITS = 3;
    private static final String SIGNS = "+-−";
    private static final String SPACES = " \u00a0\u2009\u202f";
    /** These only ever group thousands. */
    private static final String GROUPERS = SPACES + "'’";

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
        int start = isOneOf(SIGNS, cell, 0) ? 1 : 0;
        int end = endOfDigits(cell, start);
        if (end == start || cell.length() > MOST_CHARS) {
            return parseWord(cell);
        }
        int unitStart = endOfExponent(cell, end);
        UnitSuffix suffix = UnitSuffix.of(suffixAt(cell, unitStart));
        if (suffix == null) {
            throw notANumber();
        }
        String plain = withPoint(cell.substring(start, end)).concat(cell.substring(end, unitStart));
        // In decimal arithmetic, 7% is exactly the 0.07 of an unformatted export.
        double size = unitStart == cell.length()
                ? Double.parseDouble(plain)
                : new BigDecimal(plain).multiply(suffix.factor()).doubleValue();
        if (!Double.isFinite(size)) {
            return Double.NaN;
        }
        return start == 0 || cell.charAt(0) == '+' ? size : -size;
    }

    /** What follows its digits; null if it does not start with any. */
    static @Nullable String suffixOf(String cell) {
        int start = isOneOf(SIGNS, cell, 0) ? 1 : 0;
        int end = endOfDigits(cell, start);
        return end == start ? null : suffixAt(cell, endOfExponent(cell, end));
    }

    private static String suffixAt(String cell, int start) {
        return cell.substring(isOneOf(SPACES, cell, start) ? start + 1 : start);
    }

    private static double parseWord(String cell) throws CellException {
        if (isMissing(cell)) {
            return Double.NaN;
        }
        if (cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false")) {
            return Boolean.parseBoolean(cell) ? 1 : 0;
        }
        throw notANumber();
    }

    /** Past the digits and the marks among them; {@code start} if there is no digit. */
    private static int endOfDigits(String cell, int start) {
        int end = start;
        boolean anyDigit = false;
        while (end < cell.length()) {
            char next = cell.charAt(end);
            if (isDigit(cell, end)) {
                anyDigit = true;
            } else if (next != '.'
                    && next != ','
                    && !(anyDigit && isOneOf(GROUPERS, cell, end) && digitsAt(cell, end + 1) == 3)) {
                break;
            }
            end++;
        }
        return anyDigit ? end : start;
    }

    private static int endOfExponent(String cell, int start) {
        if (!isOneOf("eE", cell, start)) {
            return start;
        }
        int first = isOneOf("+-", cell, start + 1) ? start + 2 : start + 1;
        int digits = digitsAt(cell, first);
        return digits == 0 || digits > MOST_EXPONENT_DIGITS ? start : first + digits;
    }

    private String withPoint(String digits) throws CellException {
        int whole = digitsAt(digits, 0);
        if (whole == digits.length()) {
            return digits;
        }
        char first = digits.charAt(whole);
        if (mark != null
                && first == (mark == DecimalMark.POINT ? '.' : ',')
                && whole + 1 + digitsAt(digits, whole + 1) == digits.length()) {
            return digits.replace(',', '.');
        }
        String underPoint = ungrouped(digits, '.');
        String underComma = ungrouped(digits, ',');
        if (underPoint == null && underComma == null) {
            throw notANumber();
        }
        if (mark == null && !Objects.equals(underPoint, underComma)) {
            if (underPoint != null && underComma != null && (first == ',' || !commaSeparated)) {
                throw CellException.ambiguous(
                        "could have decimals or thousands; add --decimal-mark=point or --decimal-mark=comma");
            }
            mark = underPoint != null ? DecimalMark.POINT : DecimalMark.COMMA;
        }
        String plain = mark == DecimalMark.COMMA ? underComma : underPoint;
        if (plain == null) {
            throw CellException.unreadable("does not use the decimal " + (underPoint == null ? "point" : "comma")
                    + " that this file is read with; use one mark throughout, and name it with --decimal-mark");
        }
        return plain;
    }

    /** The number with a point and no grouping, if {@code decimal} is its mark; null if that cannot be. */
    private static @Nullable String ungrouped(String digits, char decimal) {
        int at = digitsAt(digits, 0);
        StringBuilder plain = new StringBuilder().append(digits, 0, at);
        if (at < digits.length() && digits.charAt(at) != decimal) {
            char grouper = digits.charAt(at);
            if (at == 0 || at > 3 || digits.charAt(0) == '0') {
                return null;
            }
            for (; at < digits.length() && digits.charAt(at) == grouper && digitsAt(digits, at + 1) == 3; at += 4) {
                plain.append(digits, at + 1, at + 4);
            }
        }
        if (at == digits.length()) {
            return plain.toString();
        }
        boolean isFraction = digits.charAt(at) == decimal && at + 1 + digitsAt(digits, at + 1) == digits.length();
        return isFraction
                ? plain.append('.').append(digits, at + 1, digits.length()).toString()
                : null;
    }

    private static int digitsAt(String text, int start) {
        int end = start;
        while (isDigit(text, end)) {
            end++;
        }
        return end - start;
    }

    private static boolean isDigit(String text, int at) {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }

    private static boolean isOneOf(String characters, String text, int at) {
        return at < text.length() && characters.indexOf(text.charAt(at)) >= 0;
    }

    private static CellException notANumber() {
        return CellException.unreadable(
                "is not a number in a known unit; correct it, empty the cell to make it a missing value, or --ignore the column");
    }
}
