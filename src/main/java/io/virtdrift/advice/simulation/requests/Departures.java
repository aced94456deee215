package io.virtdrift.advice.simulation.requests;

import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The open jobs of one balancer, filed by the time at which they end in a ring of short slots (a calendar queue). Each
 * job costs constant time, where a heap would cost most of a large fleet's simulation.
 */
final class Departures {
    /** The ring spans at least this many mean job sizes. A job that ends later waits in its slot for another lap. */
    private static final int LAP_LENGTH = 16;

    private final double slotsPerUnit;
    private final @Nullable OpenJob[] slots;
    private long currentSlot;

    private static final class OpenJob {
        final double endsAt;
        final int node;

        @Nullable
        OpenJob next;

        OpenJob(double endsAt, int node) {
            this.endsAt = endsAt;
            this.node = node;
        }
    }

    /** It is quickest when about one job ends in each slot. */
    Departures(int slotsPerUnit) {
        this.slotsPerUnit = slotsPerUnit;
        slots = new OpenJob[2 * Integer.highestOneBit(LAP_LENGTH * slotsPerUnit)];
    }

    void add(double endsAt, int node) {
        file(new OpenJob(endsAt, node), placeOf((long) (endsAt * slotsPerUnit)));
    }

    /** Removes each job that has ended by now, and hands on its node. Time must not go back. */
    void takeUntil(double now, IntConsumer ended) {
        long lastSlot = (long) (now * slotsPerUnit);
        for (long slot = currentSlot; slot <= lastSlot; slot++) {
            int place = placeOf(slot);
            OpenJob job = slots[place];
            slots[place] = null;
            while (job != null) {
                OpenJob next = job.next;
                if (job.endsAt <= now) {
                    ended.accept(job.node);
                } else {
                    file(job, place);
                }
                job = next;
            }
        }
        currentSlot = lastSlot;
    }

    private void file(OpenJob job, int place) {
        job.next = slots[place];
        slots[place] = job;
    }

    private int placeOf(long slot) {
        return (int) slot & (slots.length - 1);
    }
}
