package io.virtdrift.reading;

import java.util.List;
import java.util.Locale;

/**
 * A QoS limit on a disk or a network port.
 *
 * @param group the devices whose traffic counts against it: {@code device}, and the others of its throttle group
 * @param requestBytes a disk request larger than this counts as several; 0 if each counts once
 */
public record Limit(String device, List<String> group, Kind kind, long perSecond, long requestBytes) {
    /** Directions are the guest's. */
    public enum Kind {
        TOTAL_BYTES,
        READ_BYTES,
        WRITE_BYTES,
        TOTAL_REQUESTS,
        READ_REQUESTS,
        WRITE_REQUESTS,
        RECEIVE_BYTES,
        TRANSMIT_BYTES;

        public boolean isOfNetwork() {
            return this == RECEIVE_BYTES || this == TRANSMIT_BYTES;
        }

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** How near a VM came to a limit in its last sample: 1 is at it, and a burst allowance can give more. */
    public record Use(Limit limit, double ratio) {
        /** A throttle lets a little less through than its limit, since requests are whole. */
        public static final double AT_LIMIT_RATIO = 0.9;

        public boolean isAtLimit() {
            return ratio >= AT_LIMIT_RATIO;
        }
    }
}
