package io.virtdrift.model;

import java.util.UUID;

/** A VM that may be taking another's CPU, with its share of the blame for that VM's loss. */
public record Suspect(UUID uuid, String name, double blameRatio, double usageRatio, double usualUsageRatio) {}
