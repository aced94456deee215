package io.virtdrift.incident;

import io.virtdrift.reading.Moment;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Condition.Kind;
import io.virtdrift.sample.Gaps;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The conditions that one machine has, each with the time since when. {@link VmConditions} and {@link HostConditions} decide them. */
public final class Conditions {
    /** A condition holds on down to this share of its level, so that a figure that hovers there does not make it flap. */
    private static final double HOLDING_SHARE = 0.8;

    /** These cannot be judged without samples, so a short lack of samples does not end them. */
    private static final Set<Kind> OF_SAMPLES = EnumSet.of(
            Kind.STARVED, Kind.LOSING_CPU, Kind.SUSPECT, Kind.THROTTLED, Kind.AT_LIMIT, Kind.HUNG, Kind.WARMING_UP);

    /** In seconds since 1970; {@code since} is NaN if it began unseen. */
    public record Held(double since, double lastSeen) {}

    private final Map<Kind, Held> held = new EnumMap<>(Kind.class);
    private final List<Condition> found = new ArrayList<>();
    private double nowEpochSeconds;
    private boolean anyBegan;

    /** Whether a condition that is worth a save has begun since the last call. */
    public boolean takeBegan() {
        boolean began = anyBegan;
        anyBegan = false;
        return began;
    }

    public Map<Kind, Held> held() {
        return Map.copyOf(held);
    }

    /** Goes on from what an earlier run of the daemon last saw. */
    public void resumeFrom(Map<Kind, Held> earlier) {
        held.putAll(earlier);
    }

    void begin(Moment now) {
        found.clear();
        nowEpochSeconds = now.epochSeconds();
        held.values().removeIf(condition -> nowEpochSeconds - condition.lastSeen() > Gaps.LEAST_SECONDS);
    }

    /** Ends those that were not added since {@link #begin}, and returns the others, the worst first. */
    List<Condition> finish(boolean sampled) {
        held.entrySet()
                .removeIf(condition -> condition.getValue().lastSeen() != nowEpochSeconds
                        && (sampled || !OF_SAMPLES.contains(condition.getKey())));
        found.sort(Condition.WORST_FIRST);
        return found.isEmpty() ? Condition.NONE : List.copyOf(found);
    }

    void add(Kind kind, String text) {
        add(new Condition(kind, text, nowEpochSeconds));
    }

    /** Its time counts only if it is new. */
    void add(Condition condition) {
        Kind kind = condition.kind();
        Held before = held.get(kind);
        double since = before == null ? condition.sinceEpochSeconds() : before.since();
        anyBegan |= before == null && kind != Kind.BURSTING && kind != Kind.RECOVERING;
        held.put(kind, new Held(since, nowEpochSeconds));
        found.add(condition.since(since));
    }

    /** For one whose time is kept elsewhere, as an episode's is. */
    void show(Condition condition) {
        found.add(condition);
    }

    /** Keeps its time, if it is held, and does not show it. */
    void carryOn(Kind kind) {
        held.computeIfPresent(kind, (same, before) -> new Held(before.since(), nowEpochSeconds));
    }

    void release(Kind kind) {
        held.remove(kind);
    }

    boolean holds(Kind kind) {
        return held.containsKey(kind);
    }

    /** The present time, if it is not held. */
    double since(Kind kind) {
        Held condition = held.get(kind);
        return condition == null ? nowEpochSeconds : condition.since();
    }

    boolean reaches(Kind kind, double value, double level) {
        return value >= (holds(kind) ? HOLDING_SHARE * level : level);
    }
}
