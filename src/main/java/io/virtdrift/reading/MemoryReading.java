package io.virtdrift.reading;

/**
 * A VM's memory. Any value may be {@link Unknown}; {@code guest} is {@link Guest#UNKNOWN} when its report is missing or stale.
 *
 * @param rssBytes resident on the host, which says nothing of use
 * @param lastUpdateEpochSeconds when the guest last reported
 * @param reportAgeSeconds how old that report was when it was last read; NaN while the guest is not polled
 */
public record MemoryReading(
        long balloonBytes, long rssBytes, long lastUpdateEpochSeconds, double reportAgeSeconds, Guest guest) {
    public static final MemoryReading UNKNOWN =
            new MemoryReading(Unknown.VALUE, Unknown.VALUE, Unknown.VALUE, Double.NaN, Guest.UNKNOWN);

    /**
     * What the guest's balloon driver reports.
     *
     * @param balloonedBytes the part of {@code availableBytes} that is in the balloon, which some guests count as in use
     */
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
            long hugePageFailures,
            long balloonedBytes) {
        public static final Guest UNKNOWN = new Guest(-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, 0);

        /** The memory that the guest really has. */
        public long ownBytes() {
            return Unknown.is(availableBytes) ? Unknown.VALUE : availableBytes - balloonedBytes;
        }

        /** From 0 to 1, or NaN. */
        public double usedRatio() {
            return ownBytes() <= 0 || Unknown.is(usableBytes)
                    ? Double.NaN
                    : Math.max(0, 1 - (double) usableBytes / ownBytes());
        }

        public Guest withBallooned(long bytes) {
            return new Guest(
                    availableBytes,
                    usableBytes,
                    unusedBytes,
                    diskCachesBytes,
                    swapInBytes,
                    swapOutBytes,
                    majorFaults,
                    minorFaults,
                    hugePageAllocations,
                    hugePageFailures,
                    bytes);
        }
    }
}
