package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.Moment;
import io.virtdrift.support.Threads;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the calls that can hang. One thread on one connection normally serves them all; more join only when calls are
 * left waiting. Each has a connection of its own, because libvirtd serves only five calls per connection at once.
 */
final class CallPool implements AutoCloseable {
    /** With the inventory's one call, at most eight of libvirtd's twenty workers are ever ours. */
    static final int MOST_CALLS = 7;

    private static final Logger LOG = LoggerFactory.getLogger(CallPool.class);
    private static final double SPARE_CONNECTION_SECONDS = 60;

    /** Exactly one of the two methods is called, or both if {@code run} throws. */
    interface Call {
        void run(Connection connection) throws CallFailure;

        void failed();
    }

    private record Line(Connection connection, Moment tidiedAt, Moment usedAt) {}

    private final String uri;
    private final Schedule schedule;
    private final Supplier<Moment> clock;
    private final Queue<Call> waiting = new ConcurrentLinkedQueue<>();
    private final Deque<Line> idleLines = new ConcurrentLinkedDeque<>();
    private final Semaphore places = new Semaphore(MOST_CALLS);
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("libvirt-call"));

    CallPool(String uri, Schedule schedule, Supplier<Moment> clock) {
        this.uri = uri;
        this.schedule = schedule;
        this.clock = clock;
    }

    /** Called once a tick. Calls left from the last tick mean that a thread is stuck, or that one is too few. */
    void submit(List<Call> calls) {
        int wanted = Math.max(waiting.size(), Math.min(1, calls.size()));
        waiting.addAll(calls);
        for (int started = 0; started < wanted && places.tryAcquire(); started++) {
            threads.execute(this::drain);
        }
    }

    @Override
    public void close() {
        waiting.clear();
        threads.shutdown();
    }

    private void drain() {
        Line line = idleLines.pollFirst();
        try {
            for (Call call = waiting.poll(); call != null; call = waiting.poll()) {
                try {
                    if (line != null && !line.connection().alive()) {
                        line.connection().close();
                        line = null;
                    }
                    if (line == null) {
                        line = open();
                    }
                    call.run(line.connection());
                } catch (CallFailure | RuntimeException failure) {
                    LOG.debug("A libvirt call failed: {}", failure.toString());
                    call.failed();
                }
            }
            if (line != null) {
                putBack(line);
            }
        } finally {
            places.release();
        }
    }

    private Line open() throws CallFailure {
        Connection connection = new Connection(uri);
        // A local socket reports a dead daemon by itself. Giving up on a live one would lose count of a stuck call.
        if (!Connection.isLocal(uri)) {
            connection.keepAlive();
        }
        return new Line(connection, clock.get(), clock.get());
    }

    private void putBack(Line line) {
        Moment now = clock.get();
        boolean tidy =
                now.secondsSince(line.tidiedAt()) > 2 * Math.max(schedule.refreshSeconds(), schedule.sampleSeconds());
        if (tidy) {
            line.connection().releaseUnused();
        }
        Line oldest = idleLines.peekLast();
        if (oldest != null
                && now.secondsSince(oldest.usedAt()) > SPARE_CONNECTION_SECONDS
                && idleLines.remove(oldest)) {
            oldest.connection().close();
        }
        idleLines.addFirst(new Line(line.connection(), tidy ? now : line.tidiedAt(), now));
    }
}
