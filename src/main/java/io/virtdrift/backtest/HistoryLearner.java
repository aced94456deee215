package io.virtdrift.backtest;

import io.virtdrift.cli.terminal.Progress;
import io.virtdrift.client.PrometheusClient;
import io.virtdrift.client.QueryException;
import io.virtdrift.engine.Learner;
import io.virtdrift.engine.Policy;
import io.virtdrift.support.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Learns VMs' pasts on one thread of its own, at a pace that Prometheus can bear when a whole fleet starts at once. */
public final class HistoryLearner implements Learner, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HistoryLearner.class);

    /** Agents begin at random within a minute. One with few VMs has little to spread, and begins sooner. */
    private static final long LONGEST_START_MILLIS = 60_000;

    private static final long START_MILLIS_PER_VM = 6000;

    /** The VMs that were there from the start are all known by then. */
    private static final long GATHERING_MILLIS = 2000;

    private static final long FIRST_BACK_OFF_MILLIS = 2000;
    private static final long LONGEST_BACK_OFF_MILLIS = 120_000;

    /** {@code history} is how far back to read. */
    public record Options(Policy policy, Duration history, Duration sampleInterval) {}

    private static final class Job implements Attempt {
        final Request request;
        volatile Progress progress = new Waiting();
        volatile boolean cancelled;

        Job(Request request) {
            this.request = request;
        }

        @Override
        public Progress progress() {
            return progress;
        }

        @Override
        public void cancel() {
            cancelled = true;
        }
    }

    private final PrometheusClient client;
    private final Options options;
    private final RandomGenerator random;
    private final BlockingDeque<Job> jobs = new LinkedBlockingDeque<>();
    private final Semaphore arrivals = new Semaphore(0);
    private final Thread thread = Threads.named("history").newThread(this::work);
    private long backOffMillis;
    private boolean readAny;

    private HistoryLearner(PrometheusClient client, Options options, RandomGenerator random) {
        this.client = client;
        this.options = options;
        this.random = random;
    }

    public static HistoryLearner start(PrometheusClient client, Options options, RandomGenerator random) {
        HistoryLearner learner = new HistoryLearner(client, options, random);
        learner.thread.start();
        return learner;
    }

    @Override
    public Attempt submit(Request request) {
        Job job = new Job(request);
        if (request.urgent()) {
            jobs.addFirst(job);
            arrivals.release();
        } else {
            jobs.addLast(job);
        }
        return job;
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void work() {
        try {
            waitOutTheStart();
            while (true) {
                run(jobs.take());
                if (readAny && jobs.isEmpty()) {
                    // The heap grew to hold the pages, and only a full collection gives that back.
                    readAny = false;
                    System.gc();
                }
                Thread.sleep(backOffMillis / 2 + random.nextLong(backOffMillis / 2 + 1));
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    /** A VM that arrives meanwhile is learned at once. */
    private void waitOutTheStart() throws InterruptedException {
        Job first = jobs.take();
        jobs.addFirst(first);
        if (first.request.urgent()) {
            return;
        }
        Thread.sleep(GATHERING_MILLIS);
        long untilNanos = System.nanoTime()
                + TimeUnit.MILLISECONDS.toNanos(random.nextLong(
                        Math.min(LONGEST_START_MILLIS - GATHERING_MILLIS, START_MILLIS_PER_VM * jobs.size())));
        while (arrivals.tryAcquire(untilNanos - System.nanoTime(), TimeUnit.NANOSECONDS) && backOffMillis == 0) {
            run(jobs.take());
        }
    }

    private void run(Job job) {
        if (job.cancelled) {
            return;
        }
        try {
            job.progress = HistoryLesson.learn(client, options, job.request, doneRatio -> {
                job.progress = new Learning(doneRatio);
                readAny = true;
                return !job.cancelled;
            });
            if (backOffMillis > 0) {
                LOG.info("Prometheus answers for VMs' pasts again");
            }
            backOffMillis = 0;
        } catch (QueryException failure) {
            backOff(job, String.valueOf(failure.getMessage()));
        } catch (RuntimeException badData) {
            LOG.warn("Cannot learn the past of VM \"{}\": {}", job.request.vm().name(), badData.toString());
            job.progress = new Empty(Double.POSITIVE_INFINITY);
        }
    }

    /** Those that wait are sent back too, so that they ask again for a span that is up to date. */
    private void backOff(Job failed, String problem) {
        if (backOffMillis == 0) {
            LOG.warn("Cannot read VMs' pasts, so they warm up without, and it is tried again: {}", problem);
        }
        backOffMillis = Math.min(LONGEST_BACK_OFF_MILLIS, Math.max(FIRST_BACK_OFF_MILLIS, 2 * backOffMillis));
        List<Job> waiting = new ArrayList<>();
        jobs.drainTo(waiting);
        waiting.forEach(job -> job.progress = new Failed(problem, false));
        failed.progress = new Failed(problem, true);
    }
}
