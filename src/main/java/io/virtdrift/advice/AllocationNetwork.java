package io.virtdrift.advice;

/**
 * The trained networks that give K. Each has two outputs: K/N in a burst, and K/N in calm.
 *
 * @param paper the published 3-3-2 form, which answers when only I, Nt and N are known
 * @param informed also takes the fleet's load, its slowed share, its rate of VM starts, and how the draw is made
 * @param forRequests whether they were trained to dispatch short requests, which makes K far too large for VMs
 */
public record AllocationNetwork(BpNetwork paper, BpNetwork informed, boolean forRequests) {
    public static final int OUTPUTS = 2;

    /** Of K in a burst. After large bursts the network hedges so much against the next that K would hardly widen in it. */
    private static final double MOST_CALM_SHARE = 0.8;

    public AllocationNetwork {
        requireShape("paper", paper, Situation.PAPER_INPUTS);
        requireShape("informed", informed, Situation.INFORMED_INPUTS);
    }

    public static int outputFor(boolean bursting) {
        return bursting ? 0 : 1;
    }

    /** K, within 1..N. */
    public int candidates(Situation situation, boolean bursting) {
        double share = share(situation, bursting);
        if (!bursting && !forRequests) {
            share = Math.min(
                    share, MOST_CALM_SHARE * Math.max(share(situation, true), share(situation.withoutStarts(), true)));
        }
        return ofShare(share, situation.available());
    }

    private double share(Situation situation, boolean bursting) {
        return (situation.informed() ? informed : paper).answer(situation.inputs(bursting))[outputFor(bursting)];
    }

    /** The K nearest to a share of the available hosts, and never below 1. */
    public static int ofShare(double share, int available) {
        return (int) Math.max(1, Math.min(available, Math.round(share * available)));
    }

    private static void requireShape(String name, BpNetwork network, int inputs) {
        if (network.inputs() != inputs || network.outputLayer().length != OUTPUTS) {
            throw new IllegalArgumentException("the " + name + " network needs " + inputs + " inputs and 2 outputs");
        }
    }
}
