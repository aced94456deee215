package io.virtdrift.source.live.libvirt;

import com.sun.jna.Pointer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * One domain's part of a bulk answer, copied out of native memory.
 *
 * @param runId the domain's ID, or -1 while it is inactive
 */
record StatsRecord(UUID uuid, int runId, Parameters parameters) {
    /** Leave out what would have to wait for another call on the same domain. */
    static final int NO_WAIT = 1 << 29;

    /** Copies a {@code virDomainStatsRecordPtr} array, and frees it. */
    static List<StatsRecord> takeAll(long address, int count) {
        Pointer list = new Pointer(address);
        try {
            List<StatsRecord> records = new ArrayList<>(count);
            for (int index = 0; index < count; index++) {
                Pointer record = list.getPointer(8L * index);
                Pointer domain = record.getPointer(0);
                int size = record.getInt(16);
                byte[] bytes =
                        size == 0 ? new byte[0] : record.getPointer(8).getByteArray(0, size * Parameters.BYTES_EACH);
                records.add(new StatsRecord(
                        NativeCalls.uuidOf(domain),
                        NativeCalls.virDomainGetID(domain),
                        Parameters.decode(
                                bytes, size, text -> text == 0 ? "" : new Pointer(text).getString(0, "UTF-8"))));
            }
            return records;
        } finally {
            NativeCalls.virDomainStatsRecordListFree(list);
        }
    }
}
