package io.virtdrift.source.live.libvirt;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.ToDoubleFunction;

/**
 * Tells from the kernel's figures when asking QEMU about a VM's disks would bring no news. The guest and QEMU must both work
 * for each request, so if neither has done more than when the disks were last seen standing still, they still are, but for
 * a trickle that the next round picks up.
 */
final class Idleness {
    /** One more reading after the disks or the guest stop picks up the requests that were still in flight. */
    private static final int LEAST_STILL_SAMPLES = 2;

    private static final int SAMPLES_REMEMBERED = 4;
    private static final double MOST_IDLE_CPUS = 0.02;
    private static final double TOLERANCE = 1.25;

    private final Deque<Activity> whileStill = new ArrayDeque<>();
    private Activity latest = Activity.UNKNOWN;
    private int haltedSamples;

    /** Called once for each sample, before any call. */
    void observe(Activity sinceLastSample) {
        latest = sinceLastSample;
        haltedSamples = latest.runCpus() == 0 ? haltedSamples + 1 : 0;
    }

    /** Called when QEMU has answered about that sample. */
    void confirm(boolean disksMoved) {
        if (disksMoved || !(latest.runCpus() <= MOST_IDLE_CPUS)) {
            whileStill.clear();
            return;
        }
        whileStill.addLast(latest);
        if (whileStill.size() > SAMPLES_REMEMBERED) {
            whileStill.removeFirst();
        }
    }

    /** Whether the guest has not executed one instruction, so that it has neither made a request nor reported its memory. */
    boolean isHalted() {
        return haltedSamples >= LEAST_STILL_SAMPLES;
    }

    boolean isIdle() {
        return whileStill.size() >= LEAST_STILL_SAMPLES
                && isUsual(Activity::runCpus)
                && isUsual(Activity::ioThreadCpus);
    }

    private boolean isUsual(ToDoubleFunction<Activity> figure) {
        return figure.applyAsDouble(latest)
                <= TOLERANCE * whileStill.stream().mapToDouble(figure).max().orElse(0);
    }
}
