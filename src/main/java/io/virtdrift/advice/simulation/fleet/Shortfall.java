package io.virtdrift.advice.simulation.fleet;

/**
 * The CPU that VMs wanted beyond their hosts' CPUs, beside all that they wanted. Both are in CPUs times steps.
 */
public record Shortfall(double lacking, double wanted) {
    public static final Shortfall NONE = new Shortfall(0, 0);

    public Shortfall plus(Shortfall other) {
        return new Shortfall(lacking + other.lacking, wanted + other.wanted);
    }

    public double ratio() {
        return wanted > 0 ? lacking / wanted : 0;
    }
}
