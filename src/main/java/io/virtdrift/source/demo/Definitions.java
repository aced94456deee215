package io.virtdrift.source.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.reading.Backend;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmDefinition.Disk;
import io.virtdrift.reading.VmDefinition.Nic;
import io.virtdrift.reading.VmDefinition.Nova;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;

/** Gives a part the identity and devices that OpenStack, or an administrator with virsh, would have given it. */
final class Definitions {
    private static final int FIRST_INSTANCE = 0x1a40;
    private static final int MEMORY_POLL_SECONDS = 10;

    private Definitions() {}

    /** {@code number} is unique on the host. A part with no project was not made by Nova. */
    static VmDefinition of(Part part, int number, long seed) {
        UUID uuid = uuid(seed + "/" + number);
        Role role = part.role();
        boolean nova = !part.project().isEmpty();
        String title = part.fate() == Part.Fate.SHORT_LIVED ? part.name() + "-" + number : part.name();
        String account = part.project() + "-deploy";
        List<Disk> disks = new ArrayList<>();
        disks.add(new Disk(
                "vda",
                "file",
                "virtio",
                "qemu",
                "qcow2",
                "none",
                "unmap",
                nova ? "/var/lib/nova/instances/" + uuid + "/disk" : "/var/lib/libvirt/images/" + title + ".qcow2",
                "",
                "",
                new Backend("local", "/var/lib", true)));
        if (role == Role.DATABASE) {
            String volume = uuid("volume " + uuid).toString();
            disks.add(new Disk(
                    "vdb",
                    "network",
                    "virtio",
                    "qemu",
                    "raw",
                    "writeback",
                    "unmap",
                    "volumes/volume-" + volume,
                    "rbd",
                    volume,
                    new Backend("ceph", "volumes", false)));
        }
        List<Nic> nics = IntStream.range(0, role == Role.BALANCER ? 2 : 1)
                .mapToObj(port -> new Nic(
                        "tap" + uuid(uuid + "/" + port).toString().substring(0, 11),
                        "bridge",
                        port == 0 ? "br-int" : "br-ex",
                        "fa:16:3e:%02x:%02x:%02x".formatted(port, (number >> 8) & 0xff, number & 0xff),
                        "virtio",
                        "1500"))
                .toList();
        return new VmDefinition(
                uuid,
                nova ? "instance-%08x".formatted(FIRST_INSTANCE + number) : title,
                "hvm",
                "x86_64",
                "pc-q35-7.2",
                nova
                        ? new Nova(
                                title,
                                "c" + role.vcpus + "-m" + role.memoryGib,
                                account,
                                keystoneId(account),
                                part.project(),
                                keystoneId(part.project()))
                        : Nova.NONE,
                role.vcpus,
                Map.of(),
                MEMORY_POLL_SECONDS,
                List.copyOf(disks),
                nics,
                List.of(),
                part.project().equals("analytics") ? "a passed-through device" : "");
    }

    private static UUID uuid(String name) {
        return UUID.nameUUIDFromBytes(("simulated " + name).getBytes(UTF_8));
    }

    private static String keystoneId(String name) {
        return uuid(name).toString().replace("-", "");
    }
}
