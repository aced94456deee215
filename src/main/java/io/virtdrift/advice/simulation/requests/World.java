package io.virtdrift.advice.simulation.requests;

import java.util.SplittableRandom;

/** All of a run that no policy can change: the jobs and the neighbours. */
public final class World {
    private final Scenario scenario;
    private final Speeds speeds;
    private final long[] jobSeeds;
    private final double peakRate;

    public World(Scenario scenario) {
        this.scenario = scenario;
        SplittableRandom random = new SplittableRandom(scenario.seed());
        jobSeeds = random.longs(Window.BINS).toArray();
        speeds = new Speeds(scenario, random);
        peakRate = scenario.peakLoad() * scenario.totalVcpus();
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
}
