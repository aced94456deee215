package io.virtdrift.detect;

import java.util.Arrays;

/**
 * Sees a state that is new as a whole though each metric is within its records, such as a busy CPU without the traffic that
 * always went with it.
 */
final class Novelty {
    private final Tuning tuning;
    private final Levels levels;
    private final GrowingMap map;
    private final StayWindow window;
    private final float[] factors;
    private final float[] distance = {Levels.MISSING};

    /** States that wait to be learned, the newest first. */
    private final float[][] waiting;

    private final Lesson[] waitingLessons;
    private double periodSeconds;
    private int farthest;

    Novelty(Tuning tuning, Levels levels) {
        int metrics = levels.count();
        this.tuning = tuning;
        this.levels = levels;
        map = new GrowingMap(tuning.map(), metrics);
        window = new StayWindow(tuning.stays().get(tuning.stays().size() - 1).seconds(), 1);
        factors = new float[metrics];
        waiting = new float[(int) (tuning.times().learningDelay() / tuning.map().period())][metrics];
        waitingLessons = new Lesson[waiting.length];
        Arrays.fill(waitingLessons, Lesson.NOTHING);
    }

    void observe(double staySeconds) {
        float[] state = levels.state();
        findFactors();
        float found = map.match(state, factors);
        distance[0] = Float.isNaN(found)
                ? Levels.MISSING
                : (float) (found * tuning.sensitivity() / tuning.map().alarmAt());
        window.add(distance, staySeconds);
        float widest = -1;
        for (int metric = 0;
                metric < factors.length && distance[0] > tuning.limits().holdingShare();
                metric++) {
            float gap = Math.abs(state[metric] - levels.usualOnMap(metric)) * factors[metric];
            farthest = gap > widest ? metric : farthest;
            widest = gap > widest ? gap : widest;
        }
    }

    /** How far from every known state the machine has been all through the longest stay. Above 1 is an alarm. */
    float sustained() {
        return window.sustained(0);
    }

    /** The same for the present alone. */
    float present() {
        return distance[0];
    }

    /** The metric that is furthest from its usual level, which explains a new state better than the nearest known one does. */
    int farthest() {
        return farthest;
    }

    /** An alarm also taints the states that led up to it. */
    void learn(double seconds, Lesson lesson, long day) {
        for (int place = 0; place < waiting.length && lesson != Lesson.NORMAL; place++) {
            waitingLessons[place] = waitingLessons[place].atMost(lesson);
        }
        periodSeconds += seconds;
        if (periodSeconds >= tuning.map().period()) {
            periodSeconds = 0;
            int last = waiting.length - 1;
            float[] oldest = waiting[last];
            if (waitingLessons[last] != Lesson.NOTHING) {
                map.learn(oldest, factors, waitingLessons[last] == Lesson.ONCE, day);
            }
            System.arraycopy(waiting, 0, waiting, 1, last);
            System.arraycopy(waitingLessons, 0, waitingLessons, 1, last);
            System.arraycopy(levels.state(), 0, oldest, 0, oldest.length);
            waiting[0] = oldest;
            waitingLessons[0] = lesson;
        }
    }

    /** The present state, and those of today's alarms, are normal from now on. */
    void accept(long day) {
        teach(levels.state(), day);
        map.trustSince(day);
    }

    GrowingMap map() {
        return map;
    }

    StayWindow window() {
        return window;
    }

    void keep(Archive archive) {
        map.keep(archive);
        window.keep(archive.whole(), "novelty");
        archive.interleaved("novelty.waiting", waiting);
        Lesson.keep(waitingLessons, numbers -> archive.shared("novelty.waiting-lessons", numbers));
        farthest = Math.floorMod(archive.count("novelty.farthest", farthest), factors.length);
        periodSeconds = archive.number("novelty.period-seconds", periodSeconds);
    }

    /** Learns at once a state that is known to be normal. */
    void teach(float[] state, long day) {
        findFactors();
        map.learn(state, factors, false, day);
    }

    private void findFactors() {
        for (int metric = 0; metric < factors.length; metric++) {
            factors[metric] = (float) (1 / levels.step(metric));
        }
    }
}
