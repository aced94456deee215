package io.virtdrift.engine;

import io.virtdrift.reading.Moment;
import io.virtdrift.report.Departure;
import io.virtdrift.report.VmReport;
import io.virtdrift.sample.Watch;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The VMs that have left since the daemon started, so that a link to one can say what became of it. */
final class DepartureLog {
    private static final int MOST_VMS = 1000;

    private List<VmReport> listed = List.of();
    private List<Departure> newestFirst = List.of();

    /** Takes each list of VMs that is current. */
    void observe(List<VmReport> vms, Predicate<UUID> isListed, Moment now) {
        List<Departure> gone = listed.stream()
                .filter(vm -> !isListed.test(vm.uuid()))
                .map(vm -> new Departure(vm.identity(), now.epochMillis(), vm.watch() == Watch.MIGRATING))
                .toList();
        if (!gone.isEmpty() || vms.size() > listed.size()) {
            newestFirst = Stream.concat(gone.stream(), newestFirst.stream())
                    .filter(one -> !isListed.test(one.vm().uuid()))
                    .limit(MOST_VMS)
                    .toList();
        }
        listed = vms;
    }

    List<Departure> newestFirst() {
        return newestFirst;
    }
}
