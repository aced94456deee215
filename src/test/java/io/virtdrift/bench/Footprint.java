package io.virtdrift.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.NativeLibrary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a process holds, from the kernel. */
record Footprint(double rssMib, double peakRssMib, long threads, long descriptors) {
    static Footprint of(long pid) throws IOException {
        Path process = Path.of("/proc/" + pid);
        String status = Files.readString(process.resolve("status"));
        ToLongFunction<String> field = name -> Pattern.compile(name + ":\\s+(\\d+)")
                .matcher(status)
                .results()
                .mapToLong(found -> Long.parseLong(found.group(1)))
                .sum();
        try (Stream<Path> open = Files.list(process.resolve("fd"))) {
            return new Footprint(
                    field.applyAsLong("VmRSS") / 1024.0,
                    field.applyAsLong("VmHWM") / 1024.0,
                    field.applyAsLong("Threads"),
                    open.count());
        }
    }

    /** CPU time so far, of ended threads too. The JDK's figure comes in ticks of 10 ms, too coarse for an idle QEMU. */
    static double cpuMillis(long pid) {
        long[] time = new long[2];
        int processClock = (~(int) pid << 3) | 2;
        assertThat(NativeLibrary.getInstance("c")
                        .getFunction("clock_gettime")
                        .invokeInt(new Object[] {processClock, time}))
                .isZero();
        return time[0] * 1e3 + time[1] / 1e6;
    }
}
