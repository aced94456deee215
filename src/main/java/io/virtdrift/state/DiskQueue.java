package io.virtdrift.state;

import io.virtdrift.reading.Moment;
import io.virtdrift.support.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs work on files on a few threads of its own, so that a slow, full or hung disk holds up nothing else. Each job has a
 * key: a newer job replaces one that is waiting, no two with one key run at once, and one that fails is kept to try again.
 */
final class DiskQueue implements AutoCloseable {
    /** A sound disk syncs a small file hundreds of times faster. */
    static final double HUNG_SECONDS = 10;

    interface Job {
        void run() throws IOException;
    }

    private final Supplier<Moment> clock;
    private final Map<Object, Job> waiting = new LinkedHashMap<>();
    private final Map<Object, Moment> running = new HashMap<>();
    private final Map<Object, Job> failed = new LinkedHashMap<>();
    private String lastFailure = "";
    private long failures;
    private boolean closed;

    DiskQueue(String name, int threads, Supplier<Moment> clock) {
        this.clock = clock;
        for (int thread = 0; thread < threads; thread++) {
            Threads.named(name).newThread(this::work).start();
        }
    }

    /** A key that has failed waits for {@link #retry}, so that a full disk is not hammered. */
    synchronized void submit(Object key, Job job) {
        if (failed.replace(key, job) == null || waiting.containsKey(key) || running.containsKey(key)) {
            waiting.put(key, job);
            notifyAll();
        }
    }

    synchronized void retry() {
        failed.forEach((key, job) -> {
            if (!running.containsKey(key)) {
                waiting.putIfAbsent(key, job);
            }
        });
        if (!waiting.isEmpty()) {
            notifyAll();
        }
    }

    synchronized void cancel(Object key) {
        waiting.remove(key);
        failed.remove(key);
    }

    /** How many jobs have failed and not succeeded since, or hang. */
    synchronized int stuck() {
        Moment now = clock.get();
        return failed.size()
                + (int) running.entrySet().stream()
                        .filter(job ->
                                !failed.containsKey(job.getKey()) && now.secondsSince(job.getValue()) > HUNG_SECONDS)
                        .count();
    }

    /** Why, while any is {@link #stuck}. */
    synchronized String cause() {
        return failed.isEmpty() ? "the disk does not answer" : lastFailure;
    }

    synchronized long failures() {
        return failures;
    }

    /** Waits until every job has been tried, or none has ended for that long. Returns how many are not done. */
    synchronized int drain(Duration patience) throws InterruptedException {
        int left = Integer.MAX_VALUE;
        for (long untilNanos = 0; !waiting.isEmpty() || !running.isEmpty(); ) {
            if (waiting.size() + running.size() < left) {
                left = waiting.size() + running.size();
                untilNanos = System.nanoTime() + patience.toNanos();
            } else if (untilNanos - System.nanoTime() <= 0) {
                break;
            }
            TimeUnit.NANOSECONDS.timedWait(this, untilNanos - System.nanoTime());
        }
        return (int) Stream.of(waiting, running, failed)
                .flatMap(jobs -> jobs.keySet().stream())
                .distinct()
                .count();
    }

    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
    }

    private void work() {
        try {
            for (Map.Entry<Object, Job> next = take(); next != null; next = take()) {
                String failure = null;
                try {
                    next.getValue().run();
                } catch (IOException | RuntimeException problem) {
                    failure = StateFolder.reason(problem);
                }
                finish(next.getKey(), next.getValue(), failure);
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized Map.@Nullable Entry<Object, Job> take() throws InterruptedException {
        while (!closed) {
            for (Object key : waiting.keySet()) {
                if (running.putIfAbsent(key, clock.get()) == null) {
                    return Map.entry(key, Objects.requireNonNull(waiting.remove(key)));
                }
            }
            wait();
        }
        return null;
    }

    private synchronized void finish(Object key, Job job, @Nullable String failure) {
        running.remove(key);
        if (failure == null) {
            failed.remove(key);
        } else {
            failed.put(key, waiting.getOrDefault(key, job));
            lastFailure = failure;
            failures++;
        }
        notifyAll();
    }
}
