package io.virtdrift.advice.simulation;

import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.VmWeight;
import java.util.Arrays;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/** A world as it unfolds, one report interval at a time. It starts empty. */
public final class Run {
    /** The simulator's unit of time stands for a second where the hint code asks for one. */
    private static final double NANOS_PER_UNIT = 1e9;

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

    /** A copy that goes on from the same point. */
    Run(Run original) {
        world = original.world;
        queues = original.queues.copy();
        weights = Arrays.stream(original.weights).map(VmWeight::copy).toArray(VmWeight[]::new);
        interval = original.interval;
        governing = original.governing;
        underWay = original.underWay;
    }

    /** Plays a whole world under one policy. */
    public static Outcome play(World world, DispatchPolicy policy, AllocationNetwork network) {
        Run run = new Run(world);
        Dispatcher dispatcher = policy.dispatcher(world.scenario().nodes(), network);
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
            weights[node].observe((long) (run * NANOS_PER_UNIT), (long) ((busy - run) * NANOS_PER_UNIT), vcpuTime);
            busyRatios[node] = busy / vcpuTime;
            weightRatios[node] = weights[node].ratio();
        }
        return new LoadReport(busyRatios, weightRatios, world.arrivals(interval));
    }
}
