package io.virtdrift.advice;

/**
 * The trained networks that give K. Each has two outputs: K/N in a burst, and K/N in calm.
 *
 * @param paper the published 3-3-2 form, which answers when only I, Nt and N are known
 * @param informed also takes the fleet's load and slowed share, which the best K depends on most
 */
public record AllocationNetwork(BpNetwork paper, BpNetwork informed) {
    public static final int OUTPUTS = 2;

    public AllocationNetwork {
        requireShape("paper", paper, Situation.PAPER_INPUTS);
        requireShape("informed", informed, Situation.INFORMED_INPUTS);
    }

    public static int outputFor(boolean bursting) {
        return bursting ? 0 : 1;
    }

    /** Both values are within 1..N. */
    public Candidates candidates(Situation situation) {
        double[] shares = (situation.informed() ? informed : paper).answer(situation.inputs());
        return new Candidates(
                Candidates.ofShare(shares[outputFor(true)], situation.available()),
                Candidates.ofShare(shares[outputFor(false)], situation.available()));
    }

    private static void requireShape(String name, BpNetwork network, int inputs) {
        if (network.inputs() != inputs || network.outputLayer().length != OUTPUTS) {
            throw new IllegalArgumentException("the " + name + " network needs " + inputs + " inputs and 2 outputs");
        }
    }
}
