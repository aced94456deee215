package io.virtdrift.advice.simulation.fleet;

import io.virtdrift.advice.fleet.FleetHost;
import io.virtdrift.advice.fleet.MemoryPages;
import io.virtdrift.advice.fleet.PastPeak;
import io.virtdrift.advice.fleet.Placement;
import io.virtdrift.advice.fleet.Shortlist;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Three days of VMs that are each placed on stale reports, as by one call of {@code pick}. The first day is not scored. */
public final class PlacementRun {
    /** A report of the end of one minute is used throughout the minute after next: one to two minutes later. */
    static final int REPORT_AGE_MINUTES = 2;

    private static final int STEPS = Regime.MINUTES / Tenant.STEP_MINUTES;
    private static final int HALF_HOUR_STEPS = PastPeak.STEP_MINUTES / Tenant.STEP_MINUTES;
    private static final int DAY_HALF_HOURS = Tenant.DAY_STEPS / HALF_HOUR_STEPS;

    private final StartSchedule schedule;
    private final SplittableRandom random;
    private final int hosts;
    private final String[] names;
    private final float[][] wantedCpus;
    private final long[] roomBytes;
    private final Map<Integer, List<Departure>> departures = new HashMap<>();
    private final float[][] pastBusyRatios;
    private final float[][] pastPromisedBytes;
    private final double[] pastPeakRatios;
    private final Deque<Snapshot> reports = new ArrayDeque<>();

    private record Departure(int host, long memoryBytes) {}

    @SuppressWarnings("ArrayRecordComponent") // One is made for each minute, of each host.
    private record Snapshot(float[] wantedCpus, long[] roomBytes) {}

    public PlacementRun(StartSchedule schedule, Placement.Candidates candidates, Shortlist.Ranking ranking) {
        this.schedule = schedule;
        random = new SplittableRandom(schedule.seed());
        hosts = schedule.hosts();
        names = IntStream.range(0, hosts).mapToObj(String::valueOf).toArray(String[]::new);
        wantedCpus = new float[hosts][STEPS];
        roomBytes = IntStream.range(0, hosts).mapToLong(schedule::memoryBytes).toArray();
        pastBusyRatios = new float[hosts][DAY_HALF_HOURS];
        pastPromisedBytes = new float[hosts][DAY_HALF_HOURS];
        pastPeakRatios = new double[hosts];
        spreadResidents();
        for (int minute = 0; minute < Regime.MINUTES; minute++) {
            for (Departure departure : departures.getOrDefault(minute, List.of())) {
                roomBytes[departure.host()] += departure.memoryBytes();
            }
            if (minute > 0 && minute % PastPeak.STEP_MINUTES == 0) {
                recordHalfHour(minute);
            }
            if (reports.size() == REPORT_AGE_MINUTES) {
                place(minute, reports.removeFirst(), candidates, ranking);
            }
            reports.addLast(snapshot(minute));
        }
    }

    /** As if each host had only this share of its CPUs. */
    public Shortfall shortfall(double cpuShare) {
        double lacking = 0;
        double wanted = 0;
        for (int host = 0; host < hosts; host++) {
            double cpus = cpuShare * schedule.cpus(host);
            for (int step = Tenant.DAY_STEPS; step < STEPS; step++) {
                lacking += Math.max(0, wantedCpus[host][step] - cpus);
                wanted += wantedCpus[host][step];
            }
        }
        return new Shortfall(lacking, wanted);
    }

    /** Each goes to the host that wants the least share of its CPUs at the start. */
    private void spreadResidents() {
        PriorityQueue<Integer> emptiest = new PriorityQueue<>(
                Comparator.<Integer>comparingDouble(host -> wantedCpus[host][0] / schedule.cpus(host))
                        .thenComparing(host -> host));
        IntStream.range(0, hosts).forEach(emptiest::add);
        for (StartSchedule.Start start : schedule.residents()) {
            int host = emptiest.remove();
            if (start.tenant().memoryBytes() <= roomBytes[host]) {
                start(start, host, 0);
            }
            emptiest.add(host);
        }
    }

    /** A host that has filled up since its report refuses the VM, and another is picked. */
    private void place(int minute, Snapshot report, Placement.Candidates candidates, Shortlist.Ranking ranking) {
        List<StartSchedule.Start> starts = schedule.startsIn(minute);
        List<FleetHost> fleet = new ArrayList<>();
        for (int host = 0; host < hosts && !starts.isEmpty(); host++) {
            fleet.add(reported(host, report));
        }
        Map<Long, Optional<Placement>> known = new HashMap<>();
        for (StartSchedule.Start start : starts) {
            Tenant tenant = start.tenant();
            while (true) {
                Optional<Placement> placement = known.computeIfAbsent(
                        misfits(tenant, report),
                        first -> Placement.of(
                                fleet, tenant.size(), schedule.seenIn(minute), candidates, ranking, random));
                if (placement.isEmpty()) {
                    break;
                }
                int host = Integer.parseInt(
                        placement.get().shortlist().draw(random).name());
                if (tenant.memoryBytes() <= roomBytes[host]) {
                    start(start, host, minute);
                    break;
                }
                report.roomBytes()[host] = roomBytes[host];
                fleet.set(host, reported(host, report));
                known.clear();
            }
        }
    }

    /** The same for two VMs only if they fit on the same hosts, which saves ranking those again. */
    private long misfits(Tenant tenant, Snapshot report) {
        long tooFull = 0;
        for (long room : report.roomBytes()) {
            tooFull += room < tenant.memoryBytes() ? 1 : 0;
        }
        return tooFull << Integer.SIZE | (tenant.vcpus() <= schedule.leastCpus() ? 0 : tenant.vcpus());
    }

    private FleetHost reported(int host, Snapshot report) {
        double cpus = schedule.cpus(host);
        double wanted = report.wantedCpus()[host];
        return new FleetHost(
                names[host],
                "",
                cpus,
                Math.min(cpus, wanted),
                wanted > cpus ? cpus / wanted : 1,
                pastPeakRatios[host],
                MemoryPages.ordinary(report.roomBytes()[host]));
    }

    private void start(StartSchedule.Start start, int host, int minute) {
        roomBytes[host] -= start.tenant().memoryBytes();
        departures
                .computeIfAbsent(start.endMinute(), first -> new ArrayList<>())
                .add(new Departure(host, start.tenant().memoryBytes()));
        start.addTo(wantedCpus[host], minute);
    }

    private Snapshot snapshot(int minute) {
        float[] wanted = new float[hosts];
        for (int host = 0; host < hosts; host++) {
            wanted[host] = wantedCpus[host][minute / Tenant.STEP_MINUTES];
        }
        return new Snapshot(wanted, roomBytes.clone());
    }

    private void recordHalfHour(int minute) {
        int slot = minute / PastPeak.STEP_MINUTES % DAY_HALF_HOURS;
        int end = minute / Tenant.STEP_MINUTES;
        for (int host = 0; host < hosts; host++) {
            double busy = 0;
            for (int step = end - HALF_HOUR_STEPS; step < end; step++) {
                busy += Math.min(1, wantedCpus[host][step] / schedule.cpus(host));
            }
            long promised = schedule.memoryBytes(host) - roomBytes[host];
            pastBusyRatios[host][slot] = (float) (busy / HALF_HOUR_STEPS);
            pastPromisedBytes[host][slot] = (float) promised;
            PastPeak peak = new PastPeak((double) promised);
            for (int past = 0; past < DAY_HALF_HOURS; past++) {
                peak.observe(pastBusyRatios[host][past], pastPromisedBytes[host][past]);
            }
            pastPeakRatios[host] = peak.ratio();
        }
    }
}
