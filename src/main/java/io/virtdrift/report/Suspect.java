package io.virtdrift.report;

/** A VM that may be taking another's CPU, with its share of the blame for that VM's loss. */
public record Suspect(Identity vm, double blameRatio, double usageRatio, double usualUsageRatio) {}
