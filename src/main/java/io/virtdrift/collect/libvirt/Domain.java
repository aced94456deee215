package io.virtdrift.collect.libvirt;

import io.virtdrift.model.VmDefinition;
import io.virtdrift.model.VmInfo;
import java.util.UUID;

/**
 * A domain as libvirtd knows it without asking QEMU.
 *
 * @param revision rises with each event or change, which is a reason to read everything afresh
 */
record Domain(DomainXml xml, VmInfo info, long revision) {
    VmDefinition definition() {
        return xml.definition();
    }

    UUID uuid() {
        return definition().uuid();
    }
}
