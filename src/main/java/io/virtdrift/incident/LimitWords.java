package io.virtdrift.incident;

import io.virtdrift.reading.Limit;
import io.virtdrift.sample.Unit;

/** A QoS limit in a sentence. */
final class LimitWords {
    private LimitWords() {}

    /** Such as "disk vda". */
    static String device(Limit limit) {
        return (limit.kind().isOfNetwork() ? "port " : "disk ") + limit.device();
    }

    /** Such as "5 requests a second" or "10 MB/s of writes". */
    static String rate(Limit limit) {
        String count = Unit.NONE.format((double) limit.perSecond());
        String bytes = Unit.BYTES_PER_SECOND.format((double) limit.perSecond());
        return switch (limit.kind()) {
            case TOTAL_REQUESTS -> count + " requests a second";
            case READ_REQUESTS -> count + " reads a second";
            case WRITE_REQUESTS -> count + " writes a second";
            case TOTAL_BYTES -> bytes;
            case READ_BYTES -> bytes + " of reads";
            case WRITE_BYTES -> bytes + " of writes";
            case RECEIVE_BYTES -> bytes + " received";
            case TRANSMIT_BYTES -> bytes + " sent";
        };
    }
}
