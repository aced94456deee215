package io.virtdrift.source.live.libvirt;

/**
 * How much of a CPU a VM's threads wanted between two samples. Any figure may be NaN.
 *
 * @param ioThreadCpus its QEMU's main loop and I/O threads, one of which handles each disk request
 */
record Activity(double runCpus, double delayCpus, double ioThreadCpus) {
    static final Activity UNKNOWN = new Activity(Double.NaN, Double.NaN, Double.NaN);
}
