package io.virtdrift.source.live.libvirt;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.JobReading;
import io.virtdrift.reading.VmInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A domain's monitor that answers from fields, and notes each call that would reach QEMU. */
final class FakeMonitor implements Monitor {
    final List<String> calls = new ArrayList<>();
    final Map<String, Long> requests = new LinkedHashMap<>();
    final Set<String> failing = new HashSet<>();
    Map<String, Object> memory = Map.of();
    JobReading job = JobReading.NONE;
    String xml = "";
    boolean busy;
    boolean countersTouchStorage;

    List<String> takeCalls() {
        List<String> taken = List.copyOf(calls);
        calls.clear();
        return taken;
    }

    @Override
    public VmInfo info(int state, int reason, int runId) {
        return new VmInfo(state, reason, runId, 1, 1, 1);
    }

    @Override
    public boolean busy() {
        return busy;
    }

    @Override
    public String xml() {
        assertThat(busy).as("the XML would wait for the monitor").isFalse();
        return xml;
    }

    @Override
    public Parameters statistics(int groups) {
        Map<String, Object> values = new HashMap<>(Map.of("block.count", (long) requests.size()));
        if ((groups & Statistics.BLOCKS) != 0) {
            calls.add("bulk");
            List<String> names = List.copyOf(requests.keySet());
            for (String name : names) {
                String block = "block." + names.indexOf(name);
                values.putAll(Map.of(
                        block + ".name", name, block + ".rd.reqs", requests.get(name), block + ".capacity", 4096L));
            }
        }
        return new Parameters(values);
    }

    @Override
    public boolean countersTouchStorage() {
        return countersTouchStorage;
    }

    @Override
    public Parameters diskStatistics(String target) throws CallFailure {
        calls.add(target.isEmpty() ? "totals" : target);
        if (failing.contains(target)) {
            throw new CallFailure(1, "invalid path");
        }
        return new Parameters(Map.of(
                "rd_operations",
                target.isEmpty()
                        ? requests.values().stream().mapToLong(count -> count).sum()
                        : requests.get(target)));
    }

    @Override
    public Parameters memoryStatistics() {
        calls.add("memory");
        return new Parameters(memory);
    }

    @Override
    public JobReading job() {
        return job;
    }
}
