package io.virtdrift.source.csv;

import io.virtdrift.source.csv.Conventions.DateOrder;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways in which exports spell a date and time. */
final class DateSpellings {
    private static final int FIRST_TWO_DIGIT_YEAR = 1970;

    /** {@code order} is null where the spelling leaves no doubt. */
    record Spelling(
            DateTimeFormatter format,
            Supplier<DateTimeFormatterBuilder> date,
            String clock,
            @Nullable DateOrder order) {
        /** Null if the text has another spelling, or names a day that does not exist. */
        @Nullable
        TemporalAccessor parse(String text) {
            try {
                return format.parse(text);
            } catch (DateTimeException other) {
                return null;
            }
        }

        /** A quicker test than {@link #parse}, which passes more. */
        boolean resembles(String text) {
            ParsePosition position = new ParsePosition(0);
            return format.parseUnresolved(text, position) != null && position.getIndex() == text.length();
        }

        /** Each optional part slows a formatter. This has only the parts that the text has, if they are usual ones. */
        Optional<Spelling> narrowedTo(String text) {
            return Stream.of(clock.replaceAll("[\\[\\]]", ""), clock.replaceAll("\\[.*", ""))
                    .flatMap(time -> Stream.of("'T'" + time, " " + time, ", " + time))
                    .flatMap(time -> Stream.of(time, time + (isTwelveHour(clock) ? " a" : "XXX")))
                    .map(time -> new Spelling(strict(date.get().appendPattern(time)), date, clock, order))
                    .filter(narrow -> narrow.resembles(text))
                    .findFirst();
        }
    }

    static final List<Spelling> ALL = all();

    private DateSpellings() {}

    private static List<Spelling> all() {
        List<Spelling> all = new ArrayList<>();
        for (String clock : List.of("H:mm[:ss]", "h:mm[:ss]")) {
            for (String date : List.of("uuuu-M-d", "uuuu/M/d", "uuuu.M.d")) {
                all.add(spelling(() -> start(date), clock, null));
            }
            for (String date : List.of("d.M.", "[EEE, ]d MMM ", "d MMMM ", "d-MMM-", "MMM d[,] ", "MMMM d[,] ")) {
                all.add(spelling(() -> withYear(date), clock, null));
            }
            for (String mark : List.of("/", "-")) {
                all.add(spelling(() -> withYear("d" + mark + "M" + mark), clock, DateOrder.DMY));
                all.add(spelling(() -> withYear("M" + mark + "d" + mark), clock, DateOrder.MDY));
            }
        }
        all.add(spelling(() -> start("uuuuMMdd"), "HHmmss", null));
        all.add(spelling(() -> start("uuuuMMddHHmmss"), "HHmmss", null));
        return List.copyOf(all);
    }

    private static DateTimeFormatterBuilder start(String date) {
        return new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(date);
    }

    private static DateTimeFormatterBuilder withYear(String dayAndMonth) {
        return start(dayAndMonth).appendValueReduced(ChronoField.YEAR, 2, 4, FIRST_TWO_DIGIT_YEAR);
    }

    private static Spelling spelling(Supplier<DateTimeFormatterBuilder> date, String clock, @Nullable DateOrder order) {
        DateTimeFormatterBuilder whole = date.get()
                .appendPattern("[['T'][,][ ][@ ]" + clock)
                .optionalStart()
                .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
                .optionalEnd();
        if (isTwelveHour(clock)) {
            whole.appendPattern("[ ][\u202f]a");
        }
        return new Spelling(strict(whole.appendPattern("[ ]['UTC']['GMT'][XXX][XX][X]")), date, clock, order);
    }

    private static boolean isTwelveHour(String clock) {
        return clock.startsWith("h");
    }

    private static DateTimeFormatter strict(DateTimeFormatterBuilder whole) {
        return whole.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
    }
}
