package io.virtdrift.reading;

import java.util.List;

/**
 * The host's memory in pages of one size. Huge pages are set aside for VMs, and nothing else can use them.
 *
 * @param pageBytes {@link #ORDINARY}, or the size of a huge page
 * @param freeBytes what a new VM could have, caches that can be dropped included
 * @param promisedBytes the full size of the active VMs that it backs; {@link Unknown} without libvirt
 */
public record HostMemory(long pageBytes, long totalBytes, long freeBytes, long promisedBytes) {
    public static final long ORDINARY = 0;

    /** As the label {@code page_size} has it: {@code ordinary}, or such as {@code 2MiB}. */
    public static String pageLabel(long pageBytes) {
        if (pageBytes == ORDINARY) {
            return "ordinary";
        }
        if (pageBytes < 1 << 20) {
            return (pageBytes >> 10) + "KiB";
        }
        return pageBytes < 1 << 30 ? (pageBytes >> 20) + "MiB" : (pageBytes >> 30) + "GiB";
    }

    /** The share of ordinary memory in use, or NaN. Only that can leak, or run out under the host's own processes. */
    public static double usedRatio(List<HostMemory> memory) {
        return 1
                - freeRatio(memory.stream()
                        .filter(pages -> pages.pageBytes == ORDINARY)
                        .toList());
    }

    /** The share of all memory that is free, or NaN. */
    public static double freeRatio(List<HostMemory> memory) {
        return (double) memory.stream().mapToLong(HostMemory::freeBytes).sum()
                / memory.stream().mapToLong(HostMemory::totalBytes).sum();
    }
}
