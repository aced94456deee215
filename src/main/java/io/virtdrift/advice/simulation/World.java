package io.virtdrift.advice.simulation;

import io.virtdrift.detect.burst.BurstDetector;
import io.virtdrift.detect.burst.BurstState;
import java.util.SplittableRandom;

/** All of a run that no policy can change: the jobs, the neighbours, and what the burst detector makes of the arrivals. */
public final class World {
    private final Scenario scenario;
    private final Speeds speeds;
    private final long[] jobSeeds;
    private final double peakRate;
    private final BurstState[] arrivals = new BurstState[Window.BINS];

    public World(Scenario scenario) {
        this.scenario = scenario;
        SplittableRandom random = new SplittableRandom(scenario.seed());
        jobSeeds = random.longs(Window.BINS).toArray();
        speeds = new Speeds(scenario, random);
        peakRate = scenario.peakLoad() * scenario.totalVcpus();
        BurstDetector detector = BurstDetector.forRequests(1);
        for (int interval = 0; interval < Window.BINS; interval++) {
            int count = 0;
            for (Jobs jobs = jobs(interval); jobs.next(); ) {
                count++;
            }
            detector.observe(count, 1);
            arrivals[interval] = detector.state();
        }
    }

    public Scenario scenario() {
        return scenario;
    }

    Speeds speeds() {
        return speeds;
    }

    Jobs jobs(int interval) {
        return new Jobs(jobSeeds[interval], peakRate * scenario.window().rate(interval), scenario.intervalLength());
    }

    /** The detector's state at the end of an interval. */
    BurstState arrivals(int interval) {
        return arrivals[interval];
    }
}
