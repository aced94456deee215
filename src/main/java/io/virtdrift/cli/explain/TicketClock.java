package io.virtdrift.cli.explain;

import io.virtdrift.detect.Harm;
import io.virtdrift.report.Episode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Writes the times of one explanation: the first with its date and zone, and the others as briefly as is clear. */
record TicketClock(Instant at, ZoneId zone) {
    private static final DateTimeFormatter FULL = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm z", Locale.ROOT);
    private static final DateTimeFormatter DATED = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);
    private static final DateTimeFormatter BRIEF = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);

    String heading() {
        return FULL.format(at.atZone(zone));
    }

    String of(long epochMillis) {
        ZonedDateTime time = Instant.ofEpochMilli(epochMillis).atZone(zone);
        return (time.toLocalDate().equals(LocalDate.ofInstant(at, zone)) ? BRIEF : DATED).format(time);
    }

    /** Such as "From 02:55 to 03:25, slowed. At its worst: disk latency 31 ms, usually 1.5 ms." */
    String episode(long startEpochMillis, long endEpochMillis, Episode.Outcome outcome, String harm, String text) {
        String span = switch (outcome) {
            case ONGOING -> " until at least " + of(endEpochMillis);
            case RECOVERED -> " to " + of(endEpochMillis);
            case ACCEPTED -> " until it was accepted as normal at " + of(endEpochMillis);
            case INTERRUPTED -> " until it stopped, moved or went unseen at " + of(endEpochMillis);
        };
        return "From " + of(startEpochMillis) + span + ", "
                + (harm.isEmpty()
                        ? "a change without harm"
                        : harm.equals(Harm.MEMORY.label()) ? "memory running out" : harm)
                + ". At its worst: " + text + ".";
    }
}
