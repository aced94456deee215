package io.virtdrift.source.live.libvirt;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmInfo;
import java.util.UUID;
import java.util.zip.CRC32C;

/**
 * A domain as libvirtd knows it without asking QEMU.
 *
 * @param fingerprint of the XML's text, to tell whether it has changed
 * @param revision rises with each event or change, which is a reason to read everything afresh
 */
record Domain(DomainXml xml, long fingerprint, VmInfo info, long revision) {
    static long fingerprintOf(String xml) {
        CRC32C checksum = new CRC32C();
        checksum.update(xml.getBytes(UTF_8));
        return ((long) xml.hashCode() << Integer.SIZE) ^ checksum.getValue();
    }

    VmDefinition definition() {
        return xml.definition();
    }

    UUID uuid() {
        return definition().uuid();
    }
}
