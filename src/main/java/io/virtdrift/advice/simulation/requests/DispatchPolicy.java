package io.virtdrift.advice.simulation.requests;

import java.util.Locale;

/** The ways of spreading requests over VMs that the simulator compares. */
public enum DispatchPolicy {
    CAPACITY("round robin, weighted by vCPUs"),
    TWO_CHOICES("the better of two, drawn by vCPUs"),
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

    Dispatcher dispatcher(int nodes) {
        return switch (this) {
            case CAPACITY -> new RoundRobin(nodes, Weighting::byVcpus);
            case TWO_CHOICES -> new TwoChoices(nodes);
            case HINT_WEIGHT -> new RoundRobin(nodes, Weighting::byHint);
            case LEAST_CONNECTIONS -> new LeastConnections(nodes, 1);
            case LEAST_CONNECTIONS_8 -> new LeastConnections(nodes, 8);
        };
    }
}
