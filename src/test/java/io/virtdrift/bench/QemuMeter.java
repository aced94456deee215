package io.virtdrift.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * What one QEMU spends on answering its monitor. Its idle use is many times that, and drifts, so it is taken from the same
 * period: from the seconds in which the monitor's thread did not run. The vCPU's thread serves no monitor, and is left out.
 */
final class QemuMeter {
    private final long pid;
    private final Path vcpu;
    private final Path monitor;
    private Reading last;
    private double askedMillis;
    private double askedSeconds;
    private double idleMillis;
    private double idleSeconds;

    private record Reading(double seconds, double cpuMillis, double monitorMillis) {}

    QemuMeter(long pid) throws IOException {
        this.pid = pid;
        vcpu = thread("CPU 0/");
        monitor = thread("IO mon_");
        last = read();
    }

    void begin() throws IOException {
        last = read();
        askedMillis = askedSeconds = idleMillis = idleSeconds = 0;
    }

    /** Called about once a second. */
    void tick() throws IOException {
        Reading now = read();
        if (now.monitorMillis() > last.monitorMillis()) {
            askedMillis += now.cpuMillis() - last.cpuMillis();
            askedSeconds += now.seconds() - last.seconds();
        } else {
            idleMillis += now.cpuMillis() - last.cpuMillis();
            idleSeconds += now.seconds() - last.seconds();
        }
        last = now;
    }

    double answeringMillis() {
        return askedMillis - askedSeconds * idleMillis / idleSeconds;
    }

    private Reading read() throws IOException {
        return new Reading(System.nanoTime() / 1e9, Footprint.cpuMillis(pid) - runMillis(vcpu), runMillis(monitor));
    }

    private Path thread(String name) throws IOException {
        try (Stream<Path> threads = Files.list(Path.of("/proc/" + pid + "/task"))) {
            return threads.filter(thread -> isNamed(thread, name)).findFirst().orElseThrow();
        }
    }

    private static boolean isNamed(Path thread, String name) {
        try {
            return Files.readString(thread.resolve("comm")).startsWith(name);
        } catch (IOException workerEnded) {
            return false;
        }
    }

    private static double runMillis(Path thread) throws IOException {
        return Long.parseLong(Files.readString(thread.resolve("schedstat")).split(" ", 2)[0]) / 1e6;
    }
}
