package io.virtdrift.advice.fleet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;

/** The best K hosts, best first, and their odds. Reports are stale, so always taking the best one would herd VMs onto it. */
public final class Shortlist {
    /** A host with no CPU to spare keeps small odds, in case that holds for all. */
    private static final double LEAST_SPARE_RATIO = 0.02;

    private final List<FleetHost> hosts;
    private final double[] summedOdds;

    public enum Ranking {
        /** As published: by the load now, with odds by size alone. */
        PRESENT,
        /** By the coming peak, with odds by the cube of what that leaves to spare. */
        PEAKS;

        private double ratio(FleetHost host) {
            return this == PRESENT ? host.loadRatio() : host.peakRatio();
        }

        private double odds(FleetHost host) {
            double spare = this == PRESENT ? 1 : Math.max(LEAST_SPARE_RATIO, 1 - host.peakRatio());
            return host.cpus() * spare * spare * spare;
        }
    }

    /** {@code count} is from 1 to the number of hosts. {@code random} breaks ties. */
    public Shortlist(List<FleetHost> among, int count, Ranking ranking, RandomGenerator random) {
        int first = random.nextInt(among.size());
        long[] keys = new long[among.size()];
        for (int place = 0; place < keys.length; place++) {
            FleetHost host = among.get((first + place) % keys.length);
            // Positive floats sort as their bits do, so one primitive sort carries the place along.
            keys[place] = ((long) Float.floatToIntBits((float) (ranking.ratio(host) + 1 / host.cpus())) << Integer.SIZE)
                    | place;
        }
        Arrays.sort(keys);
        hosts = new ArrayList<>(count);
        summedOdds = new double[count];
        for (int rank = 0; rank < count; rank++) {
            hosts.add(among.get((first + (int) keys[rank]) % keys.length));
            summedOdds[rank] = (rank == 0 ? 0 : summedOdds[rank - 1]) + ranking.odds(hosts.get(rank));
        }
    }

    public List<FleetHost> hosts() {
        return Collections.unmodifiableList(hosts);
    }

    public double odds(int rank) {
        return (summedOdds[rank] - (rank == 0 ? 0 : summedOdds[rank - 1])) / summedOdds[hosts.size() - 1];
    }

    public FleetHost draw(RandomGenerator random) {
        int found = Arrays.binarySearch(summedOdds, random.nextDouble() * summedOdds[hosts.size() - 1]);
        return hosts.get(Math.min(hosts.size() - 1, found < 0 ? -found - 1 : found));
    }
}
