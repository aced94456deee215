package io.virtdrift.source.csv;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about a file, for the things that a file cannot always show.
 *
 * @param dateOrder null to take it from the file, like {@code decimalMark}
 * @param zone of times that name none
 * @param ignoredColumns names in any letter case
 */
public record Conventions(
        @Nullable DateOrder dateOrder, @Nullable DecimalMark decimalMark, ZoneId zone, List<String> ignoredColumns) {
    public static final Conventions DEFAULT = new Conventions(null, null, ZoneOffset.UTC, List.of());

    /** How to read 01/02/2024. */
    public enum DateOrder {
        DMY,
        MDY
    }

    /** How to read 1,234. */
    public enum DecimalMark {
        POINT,
        COMMA
    }
}
