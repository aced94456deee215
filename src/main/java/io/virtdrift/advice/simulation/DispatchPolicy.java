package io.virtdrift.advice.simulation;

import io.virtdrift.advice.AllocationNetwork;
import io.virtdrift.advice.Candidates;
import java.util.Locale;
import java.util.function.ToIntFunction;

/** The ways of spreading jobs that the simulator compares. */
public enum DispatchPolicy {
    STATIC_ARA("the best N/2 in a burst, else the best one"),
    CAPACITY("round robin, weighted by vCPUs"),
    HALF("always the best N/2"),
    TWO_CHOICES("the better of two, drawn by vCPUs"),
    THREE_QUARTERS("always the best 3N/4"),
    BP_PAPER("the best K, by the 3-3-2 network"),
    BP_TOP_K("the best K, by the informed network"),
    BP_WEIGHTED("bp-top-k with each VM's weight hint, as pick does"),
    HINT_WEIGHT("round robin, weighted by vCPUs times the weight hint"),
    LEAST_CONNECTIONS("fewest open jobs for each vCPU, one balancer"),
    LEAST_CONNECTIONS_8("the same, with eight balancers that share nothing");

    private final String description;

    DispatchPolicy(String description) {
        this.description = description;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public String description() {
        return description;
    }

    Dispatcher dispatcher(int nodes, AllocationNetwork network) {
        ToIntFunction<LoadReport> informed =
                report -> network.candidates(report.situation()).inForce(report.bursting());
        return switch (this) {
            case STATIC_ARA -> topK(nodes, report -> report.bursting() ? Candidates.ofShare(0.5, nodes) : 1);
            case CAPACITY -> new RoundRobin(nodes, Weighting::byVcpus);
            case HALF -> topK(nodes, report -> Candidates.ofShare(0.5, nodes));
            case TWO_CHOICES -> new TwoChoices(nodes);
            case THREE_QUARTERS -> topK(nodes, report -> Candidates.ofShare(0.75, nodes));
            case BP_PAPER ->
                topK(
                        nodes,
                        report -> network.candidates(report.situation().uninformed())
                                .inForce(report.bursting()));
            case BP_TOP_K -> topK(nodes, informed);
            case BP_WEIGHTED -> new RoundRobin(nodes, Weighting.topK(informed, Weighting::byHint));
            case HINT_WEIGHT -> new RoundRobin(nodes, Weighting::byHint);
            case LEAST_CONNECTIONS -> new LeastConnections(nodes, 1);
            case LEAST_CONNECTIONS_8 -> new LeastConnections(nodes, 8);
        };
    }

    private static Dispatcher topK(int nodes, ToIntFunction<LoadReport> candidates) {
        return new RoundRobin(nodes, Weighting.topK(candidates, Weighting::byVcpus));
    }
}
