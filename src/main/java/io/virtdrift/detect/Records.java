package io.virtdrift.detect;

import java.util.Arrays;
import java.util.List;

/**
 * Sets each series against the most that it has sustained before, for a few lengths of stay. A short stay must go further
 * than a long one, so a smooth machine alarms in a minute, a spiky one waits, and a job is known by its size and length.
 */
final class Records {
    private final Tuning tuning;
    private final Levels levels;
    private final StayLimits[] stays;
    private final float[] excesses;

    /** What each metric may teach in the present period, and in the one before it. */
    private final Lesson[] lessons;

    private final Lesson[] waitingLessons;
    private double periodSeconds;
    private int waitingHour;

    Records(Tuning tuning, Levels levels) {
        this.tuning = tuning;
        this.levels = levels;
        stays = tuning.stays().stream()
                .map(stay -> new StayLimits(tuning, stay, levels))
                .toArray(StayLimits[]::new);
        excesses = new float[Levels.KINDS * levels.count()];
        lessons = new Lesson[levels.count()];
        waitingLessons = new Lesson[levels.count()];
        Arrays.fill(lessons, Lesson.NORMAL);
        Arrays.fill(waitingLessons, Lesson.NORMAL);
    }

    void observe(double staySeconds) {
        Arrays.fill(excesses, Levels.MISSING);
        for (StayLimits stay : stays) {
            stay.window().add(levels.series(), staySeconds);
            stay.raiseToExcess(excesses);
        }
    }

    /** How far beyond its record the series has stayed, in margins. Above 1 is an alarm. */
    float sustained(int series) {
        return excesses[series];
    }

    /**
     * The same for the present alone. Noise often passes the low record of a long stay for a moment, so one sample is set against
     * those only if it goes on from one that held the alarm, and otherwise the least of the shortest stay is.
     */
    float present(int series, boolean goesOn) {
        float now = levels.series()[series];
        float lately = goesOn ? now : stays[0].window().sustained(series);
        float excess = stays[0].excessOf(series, now);
        for (StayLimits stay : stays) {
            excess = Math.max(excess, stay.excessOf(series, lately));
        }
        return excess;
    }

    /** The least that the metric has been for more than a moment, at any hour, in its own unit. */
    double lowest(int metric) {
        Scale.Axis fall = levels.scale(metric).fall();
        float deepest = stays[stays.length / 2].falls().deepest(metric, 0, FallRecords.HOURS / 2);
        deepest = deepest == Levels.MISSING ? stays[0].falls().deepest(metric, 0, FallRecords.HOURS / 2) : deepest;
        return fall == null ? Double.NaN : fall.toValue(-deepest);
    }

    /** An alarm also taints what led up to it. */
    void limitLesson(int metric, Lesson lesson) {
        lessons[metric] = lessons[metric].atMost(lesson);
        waitingLessons[metric] = waitingLessons[metric].atMost(lesson);
    }

    /** At the end of each period, learns the one before it. The limits of a metric that is in alarm stay as they were. */
    void learn(SampleClock clock, boolean[] alarmed) {
        periodSeconds += clock.seconds();
        if (periodSeconds < tuning.times().learningDelay()) {
            return;
        }
        periodSeconds = 0;
        for (int metric = 0; metric < lessons.length; metric++) {
            for (StayLimits stay : stays) {
                stay.learn(metric, waitingLessons[metric], clock.day(), waitingHour);
                if (!alarmed[metric]) {
                    stay.refresh(metric, clock.day(), clock.hour());
                }
            }
            waitingLessons[metric] = lessons[metric];
            lessons[metric] = Lesson.NORMAL;
        }
        waitingHour = clock.hour();
    }

    /** Learns all that waits now, as in a warm-up. What is in alarm is accepted as normal from now on. */
    void learnAtOnce(SampleClock clock, boolean[] alarmed) {
        // A period that has just begun has no peaks yet.
        for (StayLimits stay : stays) {
            stay.window().sumUp();
        }
        for (int metric = 0; metric < lessons.length; metric++) {
            for (StayLimits stay : stays) {
                stay.learn(metric, waitingLessons[metric], clock.day(), clock.hour());
                stay.learn(metric, alarmed[metric] ? Lesson.FOR_GOOD : lessons[metric], clock.day(), clock.hour());
            }
            waitingLessons[metric] = Lesson.NORMAL;
            lessons[metric] = Lesson.NORMAL;
        }
        refresh(clock);
    }

    /** What has held for the shortest stay is normal for any length of time, also in a metric that has yet to alarm. */
    void learnPresent(SampleClock clock, boolean[] alarmed) {
        StayWindow shortest = stays[0].window();
        shortest.sumUp();
        for (int metric = 0; metric < lessons.length; metric++) {
            for (int kind : new int[] {Levels.LEVEL, Levels.FALL}) {
                int series = kind * lessons.length + metric;
                float present = alarmed[metric] ? shortest.peaks()[series] : shortest.sustained(series);
                for (StayLimits stay : stays) {
                    stay.learnPeak(series, present, Lesson.FOR_GOOD, clock.day(), clock.hour());
                }
            }
        }
    }

    void refresh(SampleClock clock) {
        for (int metric = 0; metric < lessons.length; metric++) {
            for (StayLimits stay : stays) {
                stay.refresh(metric, clock.day(), clock.hour());
            }
        }
        waitingHour = clock.hour();
    }

    void beginDay(long day) {
        for (StayLimits stay : stays) {
            stay.rises().forget(day);
            stay.falls().forget(day);
        }
    }

    /** Every stay begins anew. */
    void interrupt() {
        for (StayLimits stay : stays) {
            stay.window().clear();
        }
    }

    List<StayLimits> stays() {
        return List.of(stays);
    }

    void keep(Archive archive) {
        for (StayLimits stay : stays) {
            stay.keep(archive);
        }
        Lesson.keep(lessons, numbers -> archive.interleaved("records.lessons", numbers));
        Lesson.keep(waitingLessons, numbers -> archive.interleaved("records.waiting-lessons", numbers));
        periodSeconds = archive.number("records.period-seconds", periodSeconds);
        waitingHour = Math.floorMod(archive.count("records.waiting-hour", waitingHour), FallRecords.HOURS);
    }

    /** Whether the metric's level needs only to stay a moment to raise an alarm. */
    boolean isFarOut(int metric) {
        return stays[0].excessOf(metric, levels.series()[metric]) > 1;
    }
}
