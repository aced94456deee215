package io.virtdrift.report;

/**
 * A VM that libvirt no longer lists.
 *
 * @param migrated whether it was last seen migrating
 */
public record Departure(Identity vm, long epochMillis, boolean migrated) {}
