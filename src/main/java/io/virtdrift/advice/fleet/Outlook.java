package io.virtdrift.advice.fleet;

/**
 * What the last week would have been for one host with a given set of VMs. Ratios are of wanted CPUs to those it has.
 *
 * @param strainedHours those above {@link #STRAIN_RATIO}
 * @param lackingCpuHours what its VMs wanted beyond its CPUs
 */
public record Outlook(double nowRatio, double peakRatio, double strainedHours, double lackingCpuHours) {
    /** A quarter of an hour at this load has spikes in which VMs wait. */
    public static final double STRAIN_RATIO = 0.75;
}
