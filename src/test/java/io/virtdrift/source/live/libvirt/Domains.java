package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.Backend;
import io.virtdrift.reading.VmInfo;
import java.util.Map;
import java.util.UUID;

/** Domains made from a few elements of XML. Only paths under {@code /local} are local. */
final class Domains {
    static final long MIB = 1 << 20;
    static final VmInfo RUNNING = new VmInfo(VmInfo.RUNNING, 1, 1, 256 * MIB, 256 * MIB, 1);
    static final Backends BACKENDS = new Backends(
            path -> path.startsWith("/local/") ? new Backend("local", "/local", true) : Backend.UNKNOWN,
            Map.of("images", PoolXml.parse("<pool type='dir'><target><path>/local/images</path></target></pool>")));

    private Domains() {}

    static String xml(String devices, String more) {
        return "<domain><name>vm</name>" + more + "<devices>" + devices + "</devices></domain>";
    }

    static Domain of(String devices, String more) {
        String xml = xml(devices, more);
        return new Domain(
                DomainXml.parse(new UUID(1, 2), xml, BACKENDS).orElseThrow(), Domain.fingerprintOf(xml), RUNNING, 1);
    }

    static String localDisk(String target) {
        return "<disk><source file='/local/%1$s'/><target dev='%1$s'/></disk>".formatted(target);
    }

    static String cephDisk(String target) {
        return "<disk><source protocol='rbd' name='pool/%1$s'/><target dev='%1$s'/></disk>".formatted(target);
    }
}
