package io.virtdrift.sample;

import io.virtdrift.reading.HostMemory;
import io.virtdrift.reading.Unknown;
import io.virtdrift.reading.VmReading;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sets the host's memory against what its VMs may take. */
public final class Promises {
    private Promises() {}

    /** {@code memory} has its default size of huge page before any other. */
    public static List<HostMemory> against(List<HostMemory> memory, List<VmReading> vms) {
        long defaultPageBytes = memory.stream()
                .mapToLong(HostMemory::pageBytes)
                .filter(bytes -> bytes != HostMemory.ORDINARY)
                .findFirst()
                .orElse(Unknown.VALUE);
        Map<Long, Long> promised = new HashMap<>();
        for (VmReading vm : vms) {
            if (vm.info().active()) {
                promised.merge(HostMemory.ORDINARY, vm.info().maximumMemoryBytes(), Long::sum);
                vm.definition().hugeBytesByPageSize().forEach((pageBytes, bytes) -> {
                    promised.merge(pageBytes == 0 ? defaultPageBytes : pageBytes, bytes, Long::sum);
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
}
