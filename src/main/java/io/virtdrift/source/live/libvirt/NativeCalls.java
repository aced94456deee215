package io.virtdrift.source.live.libvirt;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The calls that libvirt-java lacks, or binds at too high a cost for hundreds of calls per interval. Every one only
 * reads. Structures come back as plain arrays, laid out as on every 64-bit Linux.
 */
final class NativeCalls {
    static {
        Native.register(NativeCalls.class, "virt");
    }

    private NativeCalls() {}

    static native int virConnectGetAllDomainStats(Pointer connection, int groups, long[] records, int flags);

    static native int virDomainListGetStats(long[] domains, int groups, long[] records, int flags);

    static native void virDomainStatsRecordListFree(Pointer records);

    static native @Nullable Pointer virDomainLookupByUUID(Pointer connection, byte[] uuid);

    static native int virDomainFree(Pointer domain);

    static native int virDomainGetUUID(Pointer domain, byte[] uuid);

    static native int virDomainGetID(Pointer domain);

    static native @Nullable Pointer virDomainGetXMLDesc(Pointer domain, int flags);

    static native int virDomainGetInfo(Pointer domain, byte[] info);

    static native int virDomainGetControlInfo(Pointer domain, int[] info, int flags);

    static native int virDomainGetJobInfo(Pointer domain, long[] info);

    static native int virDomainBlockStatsFlags(Pointer domain, byte[] disk, byte[] parameters, int[] count, int flags);

    static native int virDomainMemoryStats(Pointer domain, byte[] statistics, int count, int flags);

    static native int virGetLastErrorCode();

    static native Pointer virGetLastErrorMessage();

    static int check(int result) throws CallFailure {
        if (result < 0) {
            throw CallFailure.last();
        }
        return result;
    }

    static UUID uuidOf(Pointer domain) {
        ByteBuffer bytes = ByteBuffer.allocate(16);
        virDomainGetUUID(domain, bytes.array());
        return new UUID(bytes.getLong(), bytes.getLong());
    }
}
