package io.virtdrift.engine;

import io.virtdrift.detect.DetectorState;
import io.virtdrift.incident.Conditions;
import io.virtdrift.reading.Unknown;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Findings;
import io.virtdrift.sample.Boot;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a model file holds besides the detector's own fields. A file that lacks one gives its starting value. */
final class SavedFields {
    private static final String EPISODES = "episodes.count";
    private static final String NEW_NORMALS = "episodes.new-normals";
    private static final String RUN = "boot.run";
    private static final String STARTED = "boot.started-millis";
    private static final String CPU = "boot.cpu-nanos";
    private static final String CPUS = "boot.cpus";
    private static final String MEMORY = "boot.memory-bytes";
    private static final String FAULTS = "boot.guest-faults";

    private SavedFields() {}

    static DetectorState add(
            DetectorState model, Findings findings, Boot boot, Map<Condition.Kind, Conditions.Held> conditions) {
        Map<String, Double> numbers = new HashMap<>();
        Map.of(
                        EPISODES,
                        findings.episodes(),
                        NEW_NORMALS,
                        findings.newNormals(),
                        RUN,
                        boot.runId(),
                        STARTED,
                        boot.startedEpochMillis(),
                        CPU,
                        boot.cpuNanos(),
                        CPUS,
                        boot.cpus(),
                        MEMORY,
                        boot.memoryBytes(),
                        FAULTS,
                        boot.guestFaults())
                .forEach((name, number) -> numbers.put(name, (double) number));
        conditions.forEach((kind, held) -> {
            numbers.put(since(kind), held.since());
            numbers.put(lastSeen(kind), held.lastSeen());
        });
        return model.with(numbers);
    }

    static Machine.Past past(DetectorState saved, double lastEpochSeconds, @Nullable Episode latest) {
        return new Machine.Past(
                lastEpochSeconds, (long) saved.number(EPISODES, 0), (long) saved.number(NEW_NORMALS, 0), latest);
    }

    /** Where the start is not known, the machine was at least running at its last sample. Reboots are counted afresh by each daemon. */
    static Boot boot(DetectorState saved, double lastEpochSeconds) {
        ToLongFunction<String> mark = name -> (long) saved.number(name, Unknown.VALUE);
        long started =
                Unknown.is(mark.applyAsLong(STARTED)) ? (long) (lastEpochSeconds * 1e3) : mark.applyAsLong(STARTED);
        return new Boot(
                mark.applyAsLong(RUN),
                started,
                mark.applyAsLong(CPU),
                mark.applyAsLong(CPUS),
                mark.applyAsLong(MEMORY),
                mark.applyAsLong(FAULTS),
                Unknown.VALUE);
    }

    static Map<Condition.Kind, Conditions.Held> conditions(DetectorState saved) {
        return Arrays.stream(Condition.Kind.values())
                .filter(kind -> saved.fields().containsKey(since(kind)))
                .collect(Collectors.toMap(
                        kind -> kind,
                        kind -> new Conditions.Held(
                                saved.number(since(kind), Double.NaN), saved.number(lastSeen(kind), 0))));
    }

    private static String since(Condition.Kind kind) {
        return "condition." + kind.label() + ".since";
    }

    private static String lastSeen(Condition.Kind kind) {
        return "condition." + kind.label() + ".last-seen";
    }
}
