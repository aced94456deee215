package io.virtdrift.reading;

/** Where readings come from: a real host, or a simulated one. */
public interface Source extends AutoCloseable {
    /** Called about once a second, from one thread. It never waits for libvirt. */
    Readings read(Moment now);

    @Override
    void close();
}
