package io.virtdrift.model;

/**
 * A VM's memory. Any value may be {@link Unknown}; {@code guest} is {@link Guest#UNKNOWN} when its report is missing or stale.
 *
 * @param rssBytes resident on the host, which says nothing of use
 * @param lastUpdateEpochSeconds when the guest last reported
 */
public record MemoryReading(long balloonBytes, long rssBytes, long lastUpdateEpochSeconds, Guest guest) {
    public static final MemoryReading UNKNOWN =
            new MemoryReading(Unknown.VALUE, Unknown.VALUE, Unknown.VALUE, Guest.UNKNOWN);

    /** What the guest's balloon driver reports. */
    public record Guest(
            long availableBytes,
            long usableBytes,
            long unusedBytes,
            long diskCachesBytes,
            long swapInBytes,
            long swapOutBytes,
            long majorFaults,
            long minorFaults,
            long hugePageAllocations,
            long hugePageFailures) {
        public static final Guest UNKNOWN = new Guest(-1, -1, -1, -1, -1, -1, -1, -1, -1, -1);

        /** From 0 to 1, or NaN. */
        public double usedRatio() {
            return availableBytes <= 0 || Unknown.is(usableBytes)
                    ? Double.NaN
                    : Math.max(0, 1 - (double) usableBytes / availableBytes);
        }
    }
}
