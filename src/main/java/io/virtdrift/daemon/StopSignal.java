package io.virtdrift.daemon;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns SIGTERM and SIGINT into a request that a loop sees, and a clean stop into exit code 0. */
public final class StopSignal {
    private final CountDownLatch requested = new CountDownLatch(1);
    private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();

    public StopSignal() {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> {
                            requested.countDown();
                            // Left alone, the JVM would report death by signal.
                            Runtime.getRuntime().halt(exitCode.join());
                        },
                        "stop"));
    }

    /** Waits until the monotonic clock reaches {@code nanos}. Returns false once a stop is requested. */
    public boolean sleepUntil(long nanos) {
        try {
            return !requested.await(nanos - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    public void finish(int code) {
        exitCode.complete(code);
    }
}
