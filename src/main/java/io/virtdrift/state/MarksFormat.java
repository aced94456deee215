package io.virtdrift.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.reading.Crash;
import io.virtdrift.report.Marks;
import io.virtdrift.support.Json;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A VM's marks as their file in the journal has them. A time is 0 for never. */
record MarksFormat(
        int version,
        UUID vm,
        long crashedMillis,
        Crash.@Nullable Cause crashCause,
        long acceptedMillis,
        long forgottenMillis) {
    static byte[] encode(UUID vm, Marks marks) {
        Crash crash = marks.crash();
        return Json.GSON
                .toJson(new MarksFormat(
                        Journal.VERSION,
                        vm,
                        crash == null ? 0 : crash.epochMillis(),
                        crash == null ? null : crash.cause(),
                        marks.acceptedEpochMillis(),
                        marks.forgottenEpochMillis()))
                .getBytes(UTF_8);
    }

    /** Any {@link RuntimeException} means that it is damaged. */
    static Map.Entry<UUID, Marks> decode(String json) {
        MarksFormat file = Json.GSON.fromJson(json, MarksFormat.class);
        return Map.entry(
                file.vm,
                new Marks(
                        file.crashCause == null ? null : new Crash(file.crashedMillis, file.crashCause),
                        file.acceptedMillis,
                        file.forgottenMillis));
    }
}
