package io.virtdrift.advice.fleet;

import io.virtdrift.reading.HostMemory;
import java.util.Map;
import java.util.TreeMap;

/** An amount of memory, by the size of its pages as the label {@code page_size} writes it. */
public record MemoryPages(Map<String, Long> bytesByPageSize) {
    public static final String ORDINARY = HostMemory.pageLabel(HostMemory.ORDINARY);

    public static MemoryPages ordinary(long bytes) {
        return new MemoryPages(Map.of(ORDINARY, bytes));
    }

    public boolean fitIn(MemoryPages room) {
        for (Map.Entry<String, Long> pages : bytesByPageSize.entrySet()) {
            if (pages.getValue() > 0 && pages.getValue() > room.bytesByPageSize.getOrDefault(pages.getKey(), 0L)) {
                return false;
            }
        }
        return true;
    }

    public MemoryPages plus(MemoryPages other) {
        return adding(other, 1);
    }

    public MemoryPages minus(MemoryPages other) {
        return adding(other, -1);
    }

    public long bytes() {
        return bytesByPageSize.values().stream().mapToLong(Long::longValue).sum();
    }

    private MemoryPages adding(MemoryPages other, int sign) {
        Map<String, Long> sum = new TreeMap<>(bytesByPageSize);
        other.bytesByPageSize.forEach((size, bytes) -> sum.merge(size, sign * bytes, Long::sum));
        return new MemoryPages(sum);
    }
}
