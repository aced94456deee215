package io.virtdrift.rule;

import java.util.Locale;

/** How far beyond its records a VM must go to alarm. */
public enum Sensitivity {
    LOW(0.6),
    NORMAL(1),
    HIGH(1.5);

    private final double factor;

    Sensitivity(double factor) {
        this.factor = factor;
    }

    /** It divides each of the detector's margins. */
    public double factor() {
        return factor;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
