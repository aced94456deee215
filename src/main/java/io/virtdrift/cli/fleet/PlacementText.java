package io.virtdrift.cli.fleet;

import io.virtdrift.advice.Situation;
import io.virtdrift.advice.fleet.FleetHost;
import io.virtdrift.advice.fleet.Placement;
import io.virtdrift.advice.fleet.VmSize;
import io.virtdrift.cli.terminal.Size;
import io.virtdrift.cli.terminal.TextTable;
import io.virtdrift.sample.Unit;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Says how {@code pick} chose, or why it could not. */
public final class PlacementText {
    private PlacementText() {}

    public static void explain(Placement placement, List<FleetHost> fleet, VmSize size, PrintWriter err) {
        List<FleetHost> hosts = placement.shortlist().hosts();
        Situation situation = placement.situation();
        err.printf(
                Locale.ROOT,
                "K = %d of %d available hosts, %s, at a load of %s.%n",
                hosts.size(),
                situation.available(),
                placement.bursting() ? "in a burst" : "in calm",
                Unit.RATIO.format(situation.loadRatio()));
        if (situation.available() < fleet.size()) {
            err.println("Left out: " + obstacles(fleet, size) + ".");
        }
        TextTable table = new TextTable("HOST", "ODDS", "CPUS", "BUSY", "COMING PEAK", "WEIGHT", "ROOM");
        for (int rank = 0; rank < hosts.size(); rank++) {
            FleetHost host = hosts.get(rank);
            table.add(
                    host.name(),
                    Unit.RATIO.format(placement.shortlist().odds(rank)),
                    Unit.NONE.format(host.cpus()),
                    Unit.RATIO.format(host.busyCpus() / host.cpus()),
                    Unit.RATIO.format(host.peakRatio()),
                    Unit.RATIO.format(host.weightRatio()),
                    Size.format(room(host, size)));
        }
        table.print(err);
    }

    public static String refusal(List<FleetHost> fleet, VmSize size, int placed, int wanted) {
        return (placed == 0
                        ? "no host can take a VM"
                        : "only " + placed + " of the " + wanted + " VMs fit, so none is printed")
                + ": " + obstacles(fleet, size)
                + fleet.stream()
                        .filter(FleetHost::available)
                        .map(host -> room(host, size))
                        .max(Long::compare)
                        .map(most -> "; the most room " + (placed == 0 ? "" : "left ") + "is " + Size.format(most)
                                + ", and --memory-ratio allows overcommitment")
                        .orElse("; run `virtdrift status --fleet`");
    }

    private static long room(FleetHost host, VmSize size) {
        return size.memory().bytesByPageSize().keySet().stream()
                .mapToLong(pages -> host.room().bytesByPageSize().getOrDefault(pages, 0L))
                .sum();
    }

    /** Such as "kvm1 is drained; kvm2 lacks the memory, like 30 more". */
    private static String obstacles(List<FleetHost> fleet, VmSize size) {
        return fleet.stream()
                .filter(host -> !host.takes(size))
                .collect(Collectors.groupingBy(host -> obstacle(host, size), TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(same -> same.getValue().get(0).name() + " " + same.getKey()
                        + (same.getValue().size() == 1
                                ? ""
                                : ", like " + (same.getValue().size() - 1) + " more"))
                .collect(Collectors.joining("; "));
    }

    private static String obstacle(FleetHost host, VmSize size) {
        if (!host.available()) {
            return host.obstacle();
        }
        return size.vcpus() > host.cpus() ? "has too few CPUs" : "lacks the memory";
    }
}
