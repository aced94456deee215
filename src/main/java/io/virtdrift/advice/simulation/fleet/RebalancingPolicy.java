package io.virtdrift.advice.simulation.fleet;

import java.util.Locale;

/** The ways of moving VMs that the simulator compares. Each may act once an hour. */
public enum RebalancingPolicy {
    NONE("nothing moves"),
    REACTIVE("one VM leaves the busiest host while that is over 80%"),
    REBALANCE("all that rebalance advises");

    private final String description;

    RebalancingPolicy(String description) {
        this.description = description;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String description() {
        return description;
    }
}
