package io.virtdrift.detect;

import java.time.Duration;

/** The silent time after a machine is first seen, resized or restarted. Its first third is a boot, and is ignored. */
final class WarmUp {
    private final double lengthSeconds;
    private double seconds;
    private boolean over;

    WarmUp(Duration length) {
        lengthSeconds = length.toMillis() / 1e3;
    }

    void advance(double sampleSeconds) {
        if (!over) {
            seconds += sampleSeconds;
            over = seconds >= lengthSeconds;
        }
    }

    Duration length() {
        return Duration.ofMillis(Math.round(lengthSeconds * 1e3));
    }

    void restart() {
        seconds = 0;
        over = false;
    }

    boolean isBooting() {
        return !over && seconds < lengthSeconds / 3;
    }

    boolean isOver() {
        return over;
    }

    double doneRatio() {
        return over || seconds >= lengthSeconds ? 1 : seconds / lengthSeconds;
    }

    void keep(Archive archive) {
        seconds = archive.number("warm-up.seconds", seconds);
        over = archive.flag("warm-up.over", over);
    }
}
