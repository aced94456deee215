package io.virtdrift.advice.simulation.requests;

import io.virtdrift.advice.VmWeight;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/** A world as it unfolds, one report interval at a time. It starts empty. */
public final class Run {
    /** To the hint, each report interval stands for the daemon's default one. */
    private static final double SECONDS_PER_REPORT = 15;

    private final World world;
    private final Queues queues;
    private final VmWeight[] weights;
    private int interval;

    /** A report takes an interval to reach the dispatcher: that of interval e governs interval e + 2. */
    private LoadReport governing;

    private LoadReport underWay;

    Run(World world) {
        this.world = world;
        int nodes = world.scenario().nodes();
        queues = new Queues(nodes, world.speeds());
        weights = Stream.generate(VmWeight::new).limit(nodes).toArray(VmWeight[]::new);
        governing = LoadReport.idle(nodes);
        underWay = governing;
    }

    /** Plays a whole world under one policy. */
    public static Outcome play(World world, DispatchPolicy policy) {
        Run run = new Run(world);
        Dispatcher dispatcher = policy.dispatcher(world.scenario().nodes());
        ResponseTimes times = new ResponseTimes();
        while (run.interval < Window.BINS) {
            run.step(dispatcher, times);
        }
        return times.outcome();
    }

    int interval() {
        return interval;
    }

    /** The report that governs the next interval. */
    LoadReport governing() {
        return governing;
    }

    /** Plays the next interval, and hands on the response time of each job that is scored. */
    void step(Dispatcher dispatcher, DoubleConsumer responseTimes) {
        dispatcher.govern(governing);
        double length = world.scenario().intervalLength();
        double perLength = 1 / length;
        boolean scored = interval >= Window.FIRST_SCORED_BIN;
        for (Jobs jobs = world.jobs(interval); jobs.next(); ) {
            double now = interval * length + jobs.offset();
            int node = dispatcher.choose(now, jobs.lots());
            double end = queues.serve(node, interval, jobs.offset() * perLength, jobs.size());
            dispatcher.endsAt(end);
            if (scored) {
                responseTimes.accept(end - now);
            }
        }
        governing = underWay;
        underWay = report(length);
        interval++;
    }

    private LoadReport report(double length) {
        double[] busyRatios = new double[weights.length];
        double[] weightRatios = new double[weights.length];
        for (int node = 0; node < weights.length; node++) {
            double run = queues.takeRunTime(node, interval);
            double busy = run / world.speeds().speed(node, interval);
            double vcpuTime = Scenario.vcpus(node) * length;
            weights[node].observe(run / vcpuTime, (busy - run) / vcpuTime, SECONDS_PER_REPORT);
            busyRatios[node] = busy / vcpuTime;
            weightRatios[node] = weights[node].ratio();
        }
        return new LoadReport(busyRatios, weightRatios);
    }
}
