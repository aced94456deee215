package io.virtdrift.support;

import java.util.concurrent.ThreadFactory;

/** Background threads. They never keep the process alive, because one may be stuck in a native call. */
public final class Threads {
    private Threads() {}

    public static ThreadFactory named(String name) {
        return work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
