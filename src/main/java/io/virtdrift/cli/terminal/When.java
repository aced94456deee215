package io.virtdrift.cli.terminal;

import io.virtdrift.source.csv.Times;
import io.virtdrift.support.BadInputException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A time as people type it. */
public final class When {
    private static final Pattern AGO = Pattern.compile("(\\d{1,7}) ?([smhdw])(?: ago)?");
    private static final Pattern ON_A_DAY =
            Pattern.compile("(?:(today|yesterday) +(?:at +)?)?([01]?\\d|2[0-3]):([0-5]\\d)(?::([0-5]\\d))?");
    private static final Map<String, Integer> UNIT_SECONDS =
            Map.of("s", 1, "m", 60, "h", 3600, "d", 86_400, "w", 604_800);

    private When() {}

    /** A time of day alone is the latest such time. */
    public static Instant parse(String flag, String text, Instant now, ZoneId zone) {
        String words = text.strip().toLowerCase(Locale.ROOT);
        Matcher ago = AGO.matcher(words);
        Matcher clock = ON_A_DAY.matcher(words);
        if (words.equals("now")) {
            return now;
        }
        if (ago.matches()) {
            return now.minusSeconds(
                    Long.parseLong(ago.group(1)) * Objects.requireNonNull(UNIT_SECONDS.get(ago.group(2))));
        }
        if (clock.matches()) {
            LocalTime time = LocalTime.of(
                    Integer.parseInt(clock.group(2)),
                    Integer.parseInt(clock.group(3)),
                    clock.group(4) == null ? 0 : Integer.parseInt(clock.group(4)));
            LocalDateTime today = LocalDate.ofInstant(now, zone).atTime(time);
            boolean yesterday = clock.group(1) == null
                    ? today.atZone(zone).toInstant().isAfter(now)
                    : clock.group(1).equals("yesterday");
            return today.minusDays(yesterday ? 1 : 0).atZone(zone).toInstant();
        }
        // A small number is a duration that lacks its unit, and not a time in 1970.
        return Times.instant(text.strip(), zone)
                .filter(time -> time.getEpochSecond() > 1e9)
                .orElseThrow(
                        () -> new BadInputException(
                                flag + " is \"" + text
                                        + "\"; write how long ago, such as 90m, 12h or 7d, or a time such as \"yesterday 03:10\" or 2026-03-01T10:00Z"));
    }

    public static ZoneId zone(String text) {
        try {
            return ZoneId.of(text);
        } catch (DateTimeException unknown) {
            throw new BadInputException(
                    "--time-zone is \"" + text + "\"; write a zone such as UTC, Europe/Berlin or +02:00", unknown);
        }
    }
}
