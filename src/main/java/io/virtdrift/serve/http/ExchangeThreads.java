package io.virtdrift.serve.http;

import io.virtdrift.support.Threads;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * The threads that read requests and write replies. The JDK's server blocks one for as long as a client dawdles, so each
 * exchange has a deadline, and when too many are under way the oldest makes room. An exchange is ended by interrupting its
 * thread, which closes the socket; the server's own time limit would block on a TLS client that does not read.
 */
public final class ExchangeThreads implements Executor, AutoCloseable {
    private final Limits limits;
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("http"));
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, Threads.named("http-deadlines"));
    /** The oldest first. */
    private final Map<Thread, ScheduledFuture<?>> deadlines = new LinkedHashMap<>();

    /**
     * How much clients may take.
     *
     * @param request from a request's first byte, or the TLS handshake's, to its last
     * @param reply from then until the client has taken the reply
     */
    public record Limits(int exchanges, Duration request, Duration reply) {
        public static final Limits USUAL = new Limits(128, Duration.ofSeconds(10), Duration.ofSeconds(30));
    }

    public ExchangeThreads(Limits limits) {
        this.limits = limits;
        timer.setRemoveOnCancelPolicy(true);
    }

    @Override
    public void execute(Runnable exchange) {
        threads.execute(() -> {
            begin();
            try {
                exchange.run();
            } finally {
                forget(Thread.currentThread());
            }
        });
    }

    /** The calling thread has read its request, and now has the time for a reply. */
    public synchronized void replying() {
        ScheduledFuture<?> earlier = deadlines.get(Thread.currentThread());
        if (earlier != null) {
            earlier.cancel(false);
            allow(limits.reply());
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        timer.shutdownNow();
    }

    private synchronized void begin() {
        if (deadlines.size() >= limits.exchanges()) {
            end(deadlines.keySet().iterator().next());
        }
        allow(limits.request());
    }

    private void allow(Duration time) {
        Thread thread = Thread.currentThread();
        if (!timer.isShutdown()) {
            deadlines.put(thread, timer.schedule(() -> endIfLate(thread), time.toNanos(), TimeUnit.NANOSECONDS));
        }
    }

    /** The thread may have moved on to another exchange while the timer waited for the lock. */
    private synchronized void endIfLate(Thread thread) {
        ScheduledFuture<?> deadline = deadlines.get(thread);
        if (deadline != null && deadline.getDelay(TimeUnit.NANOSECONDS) <= 0) {
            end(thread);
        }
    }

    private void end(Thread thread) {
        forget(thread);
        thread.interrupt();
    }

    private synchronized void forget(Thread thread) {
        ScheduledFuture<?> deadline = deadlines.remove(thread);
        if (deadline != null) {
            deadline.cancel(false);
        }
    }
}
