package io.virtdrift.detect;

/** Says when an alarm is to become the new normal: a mere change that lasts or keeps coming, and harm only after days. */
final class Acceptance {
    private final Tuning tuning;
    private double alarmSeconds;
    private double harmSeconds;
    private double repeats;

    Acceptance(Tuning tuning) {
        this.tuning = tuning;
    }

    void follow(Verdict verdict, double seconds) {
        boolean waits = verdict.isAnomalous() && !verdict.isDeviating();
        repeats -= repeats * Math.min(1, seconds / tuning.times().repeatMemory());
        repeats += verdict.isAnomalous() && alarmSeconds == 0 && verdict.harm() == Harm.NONE ? 1 : 0;
        alarmSeconds = verdict.isAnomalous() ? alarmSeconds + seconds : 0;
        harmSeconds = verdict.harm() != Harm.NONE || (isHarmful() && waits) ? harmSeconds + seconds : 0;
    }

    /** Whether there is harm, or an alarm for harm waits. */
    boolean isHarmful() {
        return harmSeconds > 0;
    }

    boolean isDue(Verdict verdict) {
        if (isHarmful()) {
            return verdict.isDeviating() && harmSeconds > tuning.times().acceptHarm();
        }
        return verdict.isDeviating()
                ? alarmSeconds > tuning.times().acceptChange()
                : verdict.isAnomalous() && repeats > tuning.limits().repeats();
    }

    void clear() {
        alarmSeconds = 0;
        harmSeconds = 0;
        repeats = 0;
    }

    void keep(Archive archive) {
        alarmSeconds = archive.number("acceptance.alarm-seconds", alarmSeconds);
        harmSeconds = archive.number("acceptance.harm-seconds", harmSeconds);
        repeats = archive.number("acceptance.repeats", repeats);
    }
}
