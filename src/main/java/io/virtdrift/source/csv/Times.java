package io.virtdrift.source.csv;

import io.virtdrift.source.csv.Conventions.DateOrder;
import io.virtdrift.source.csv.DateSpellings.Spelling;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the times of one file. The first date that shows the order of day and month settles it for the rest. */
public final class Times {
    private static final Pattern COUNT = Pattern.compile("\\d{1,20}(?:[.,]\\d{0,20})?(?:[eE]\\+?\\d{1,2})?");
    private static final Pattern DIGITS_ONLY_DATE = Pattern.compile("20\\d{12}");
    private static final int MOST_CHARS = 64;
    /** As seconds this would be the year 5138, and as milliseconds it is 1973. */
    private static final double LEAST_MILLIS = 1e11;

    private static final double SPREADSHEET_DAY_OF_1970 = 25_569;
    private static final double SPREADSHEET_DAY_OF_2100 = 73_051;
    private static final int LAST_YEAR = 5000;

    private final ZoneId zone;
    private final boolean spreadsheetDays;
    private @Nullable DateOrder order;
    private @Nullable Spelling latest;
    private double previousSeconds;
    private double stepSeconds;

    /** {@code firstCells} tell a spreadsheet's day numbers from seconds. */
    Times(Conventions conventions, List<String> firstCells) {
        zone = conventions.zone();
        order = conventions.dateOrder();
        double[] counts = firstCells.stream()
                .filter(Times::isCount)
                .mapToDouble(Times::count)
                .distinct()
                .limit(2)
                .toArray();
        spreadsheetDays = counts.length == 2
                && counts[0] > SPREADSHEET_DAY_OF_1970
                && counts[0] < SPREADSHEET_DAY_OF_2100
                && Math.abs(counts[1] - counts[0]) < 1;
    }

    /** One time on its own, spelled in any way that a file may spell it and that leaves no doubt. */
    public static Optional<Instant> instant(String text, ZoneId zone) {
        try {
            double epochSeconds = new Times(new Conventions(null, null, zone, List.of()), List.of()).parse(text);
            return Optional.of(Instant.ofEpochMilli(Math.round(epochSeconds * 1e3)));
        } catch (CellException unreadable) {
            return Optional.empty();
        }
    }

    static boolean isTime(String cell) {
        return isCount(cell) || isDate(cell);
    }

    static boolean isDate(String cell) {
        return cell.length() <= MOST_CHARS
                && cell.chars().anyMatch(Character::isDigit)
                && !isCount(cell)
                && DateSpellings.ALL.stream().anyMatch(spelling -> spelling.resembles(cell));
    }

    private static boolean isCount(String cell) {
        return COUNT.matcher(cell).matches();
    }

    private static double count(String cell) {
        return Double.parseDouble(cell.replace(',', '.'));
    }

    /** The next time is the first of the file again. */
    void rewind() {
        previousSeconds = 0;
        stepSeconds = 0;
    }

    /** Seconds since 1970, to the millisecond. */
    double parse(String cell) throws CellException {
        if (!isCount(cell)
                || (cell.length() == 14 && DIGITS_ONLY_DATE.matcher(cell).matches())) {
            return parseDate(cell);
        }
        double count = count(cell);
        if (spreadsheetDays && count < SPREADSHEET_DAY_OF_2100) {
            long seconds = Math.round((count - SPREADSHEET_DAY_OF_1970) * 86_400);
            return onClockOf(zone, LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC));
        }
        for (int finer = 0; finer < 3 && count >= LEAST_MILLIS; finer++) {
            count /= 1000;
        }
        if (count >= LEAST_MILLIS) {
            throw notATime();
        }
        return Math.rint(count * 1000) / 1000;
    }

    private double parseDate(String cell) throws CellException {
        if (cell.length() > MOST_CHARS) {
            throw notATime();
        }
        TemporalAccessor fields = latest == null ? null : latest.parse(cell);
        if (fields == null) {
            fields = inAnySpelling(cell);
        }
        LocalDate day = fields.query(TemporalQueries.localDate());
        if (day == null || day.getYear() < 1970 || day.getYear() > LAST_YEAR) {
            throw notATime();
        }
        LocalTime time = Objects.requireNonNullElse(fields.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
        ZoneId named = fields.query(TemporalQueries.offset());
        if (named == null) {
            named = cell.endsWith("UTC") || cell.endsWith("GMT") ? ZoneOffset.UTC : zone;
        }
        return onClockOf(named, day.atTime(time));
    }

    /** The hour that repeats at the end of summer time is read in the way that best keeps the pace of the rows before. */
    private double onClockOf(ZoneId clockZone, LocalDateTime local) {
        ZonedDateTime zoned = local.atZone(clockZone);
        double earlier = zoned.toInstant().toEpochMilli() / 1e3;
        double later = zoned.withLaterOffsetAtOverlap().toInstant().toEpochMilli() / 1e3;
        double expected = previousSeconds + stepSeconds;
        double seconds = Math.abs(later - expected) <= Math.abs(earlier - expected) ? later : earlier;
        stepSeconds =
                previousSeconds > 0 && Math.abs(seconds - previousSeconds) <= 3600 ? seconds - previousSeconds : 0;
        previousSeconds = seconds;
        return seconds;
    }

    private TemporalAccessor inAnySpelling(String cell) throws CellException {
        List<Spelling> fitting = DateSpellings.ALL.stream()
                .filter(spelling -> spelling.resembles(cell) && spelling.parse(cell) != null)
                .toList();
        List<Spelling> allowed = fitting.stream()
                .filter(spelling -> order == null || spelling.order() == null || spelling.order() == order)
                .toList();
        if (allowed.isEmpty()) {
            throw fitting.isEmpty()
                    ? notATime()
                    : CellException.unreadable(
                            "does not have the order of day and month that this file is read with; use one order throughout, and name it with --date-order");
        }
        Spelling first = allowed.get(0);
        if (allowed.stream().anyMatch(other -> other.order() != first.order())) {
            throw CellException.ambiguous(
                    "could have the day or the month first; add --date-order=dmy or --date-order=mdy");
        }
        // A file whose rows differ in their optional parts keeps the whole spelling.
        latest = latest == null ? first.narrowedTo(cell).orElse(first) : first;
        order = first.order() == null ? order : first.order();
        return Objects.requireNonNull(first.parse(cell));
    }

    private static CellException notATime() {
        return CellException.unreadable(
                "is not a time; write epoch seconds or a time such as 2024-03-01T10:00:00Z, or remove the row");
    }
}
