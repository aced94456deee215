package io.virtdrift.sample;

import io.virtdrift.reading.HostMemory;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmReading;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sets the host's memory against what its VMs may take. */
public final class Promises {
    private static final long USUAL_HUGE_PAGE_BYTES = 2 << 20;

    private Promises() {}

    /** {@code memory} has its default size of huge page before any other. */
    public static List<HostMemory> against(List<HostMemory> memory, List<VmReading> vms) {
        Map<Long, Long> promised = new HashMap<>();
        for (VmReading vm : vms) {
            if (vm.info().active()) {
                promised.merge(HostMemory.ORDINARY, vm.info().maximumMemoryBytes(), Long::sum);
                hugePagesOf(vm.definition(), memory).forEach((pageBytes, bytes) -> {
                    promised.merge(pageBytes, bytes, Long::sum);
                    promised.merge(HostMemory.ORDINARY, -bytes, Long::sum);
                });
            }
        }
        return memory.stream()
                .map(pages -> new HostMemory(
                        pages.pageBytes(),
                        pages.totalBytes(),
                        pages.freeBytes(),
                        promised.getOrDefault(pages.pageBytes(), 0L)))
                .toList();
    }

    /** Its bytes by the size of page, with the host's default size filled in. */
    public static Map<Long, Long> hugePagesOf(VmDefinition vm, List<HostMemory> memory) {
        long defaultPageBytes = memory.stream()
                .mapToLong(HostMemory::pageBytes)
                .filter(bytes -> bytes != HostMemory.ORDINARY)
                .findFirst()
                .orElse(USUAL_HUGE_PAGE_BYTES);
        Map<Long, Long> bytes = new TreeMap<>();
        vm.hugeBytesByPageSize()
                .forEach((pageBytes, amount) ->
                        bytes.merge(pageBytes == 0 ? defaultPageBytes : pageBytes, amount, Long::sum));
        return bytes;
    }
}
