package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.Affinity;
import io.virtdrift.reading.Backend;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.source.live.kernel.CpuList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What is read from a domain's XML.
 *
 * @param hasQuota whether a CPU quota is set on it
 * @param pins where its vCPUs may run, for when the kernel cannot be asked
 * @param deflatesOnOom whether the guest counts the pages in its balloon as its own, and in use
 * @param drives the target of each disk, CD-ROM and floppy that QEMU counts requests for, by its alias
 * @param allLocal whether every file and device that QEMU has open as a block node is known to be local
 */
record DomainXml(
        VmDefinition definition,
        boolean hasQuota,
        Affinity pins,
        boolean deflatesOnOom,
        Map<String, String> drives,
        boolean allLocal) {
    /** Libvirt's own limit for a string on the wire. */
    static final int MOST_CHARACTERS = 4 << 20;

    /** Tenants write this text, and it goes into every scrape. Nova allows 255. */
    private static final int MOST_LABEL_CHARACTERS = 1024;

    /** Metadata is parsed apart from the rest, so that a fault in it costs only its labels. */
    static Optional<DomainXml> parse(UUID uuid, String xml, Backends backends) {
        if (xml.length() > MOST_CHARACTERS) {
            return Optional.empty();
        }
        int start = xml.indexOf("<metadata>");
        int end = xml.lastIndexOf("</metadata>") + "</metadata>".length();
        boolean hasMetadata = start >= 0 && end > start + "</metadata>".length();
        XmlElement domain = XmlElement.parse(hasMetadata ? xml.substring(0, start) + xml.substring(end) : xml);
        if (domain.child("name").text().isEmpty()) {
            return Optional.empty();
        }
        XmlElement os = domain.child("os").child("type");
        XmlElement devices = domain.child("devices");
        XmlElement tuning = domain.child("cputune");
        XmlElement balloon = devices.child("memballoon");
        List<XmlElement> drives = targeted(devices, "disk");
        List<XmlElement> disks = drives.stream()
                .filter(disk -> !List.of("cdrom", "floppy").contains(disk.attribute("device")))
                .toList();
        List<XmlElement> ports = targeted(devices, "interface");
        VmDefinition definition = new VmDefinition(
                uuid,
                domain.child("name").text(),
                os.text(),
                os.attribute("arch"),
                os.attribute("machine"),
                hasMetadata ? nova(XmlElement.parse(xml.substring(start, end))) : VmDefinition.Nova.NONE,
                (int) XmlElement.number(domain.child("vcpu").text()),
                hugePages(domain),
                (int) XmlElement.number(balloon.child("stats").attribute("period")),
                disks.stream().map(disk -> disk(disk, backends)).toList(),
                ports.stream().map(DomainXml::nic).toList(),
                Limits.of(disks, ports),
                HostTies.of(domain));
        return Optional.of(new DomainXml(
                definition,
                Stream.of("quota", "global_quota")
                        .anyMatch(quota -> XmlElement.number(tuning.child(quota).text()) > 0),
                new Affinity(hostCpus(domain.child("vcpu"), tuning), List.of()),
                balloon.attribute("autodeflate").equals("on"),
                drives.stream()
                        .filter(drive -> !drive.attribute("type").equals("vhostuser"))
                        .collect(Collectors.toMap(DomainXml::alias, DomainXml::target, (first, second) -> first)),
                allLocal(domain, backends)));
    }

    private static VmDefinition.Nova nova(XmlElement metadata) {
        return metadata.children("instance").stream()
                .filter(instance -> instance.child("name").exists()
                        || instance.child("owner").exists())
                .findFirst()
                .map(instance -> {
                    XmlElement user = instance.child("owner").child("user");
                    XmlElement project = instance.child("owner").child("project");
                    return new VmDefinition.Nova(
                            label(instance.child("name").text()),
                            label(instance.child("flavor").attribute("name")),
                            label(user.text()),
                            label(user.attribute("uuid")),
                            label(project.text()),
                            label(project.attribute("uuid")));
                })
                .orElse(VmDefinition.Nova.NONE);
    }

    private static String label(String text) {
        return text.codePoints()
                .limit(MOST_LABEL_CHARACTERS)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    private static VmDefinition.Disk disk(XmlElement disk, Backends backends) {
        XmlElement driver = disk.child("driver");
        XmlElement source = disk.child("source");
        String location = Stream.of("file", "dev", "name", "volume", "dir", "path")
                .map(source::attribute)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
        return new VmDefinition.Disk(
                target(disk),
                disk.attribute("type"),
                disk.child("target").attribute("bus"),
                driver.attribute("name"),
                driver.attribute("type"),
                driver.attribute("cache"),
                driver.attribute("discard"),
                location,
                source.attribute("protocol"),
                disk.child("serial").text(),
                backends.of(source));
    }

    /** Backing files, mirrors, CD-ROMs, firmware and SCSI pass-through are block nodes too, and raw arguments could add any. */
    private static boolean allLocal(XmlElement domain, Backends backends) {
        XmlElement devices = domain.child("devices");
        Stream<Backend> drives = devices.children("disk").stream()
                .flatMap(disk -> disk.descendants("source"))
                .filter(DomainXml::namesStorage)
                .map(backends::of);
        Stream<Backend> firmware = Stream.of("loader", "nvram")
                .map(domain.child("os")::child)
                .filter(XmlElement::exists)
                .map(image -> image.child("source").exists()
                        ? backends.of(image.child("source"))
                        : backends.ofPath(image.text().strip()));
        return Stream.concat(drives, firmware).allMatch(Backend::local)
                && !domain.child("commandline").exists()
                && devices.children("hostdev").stream()
                        .noneMatch(device -> device.attribute("type").equals("scsi"));
    }

    /** An empty drive has a source with nothing but an index. */
    private static boolean namesStorage(XmlElement source) {
        return Stream.of("file", "dev", "dir", "protocol", "pool", "type", "fdgroup")
                .anyMatch(attribute -> !source.attribute(attribute).isEmpty());
    }

    /** Each NUMA cell takes the page size that names it, or else the one that names none. Libvirt writes all sizes in KiB. */
    private static Map<Long, Long> hugePages(XmlElement domain) {
        XmlElement backing = domain.child("memoryBacking").child("hugepages");
        if (!backing.exists()) {
            return Map.of();
        }
        List<XmlElement> pages = backing.children("page");
        List<Long> cells = domain.child("cpu").child("numa").children("cell").stream()
                .map(cell -> XmlElement.number(cell.attribute("memory")))
                .toList();
        List<Long> kibibytes = cells.isEmpty()
                ? List.of(XmlElement.number(domain.child("memory").text()))
                : cells;
        Map<Long, Long> bytes = new HashMap<>();
        IntStream.range(0, kibibytes.size())
                .forEach(cell -> Stream.concat(
                                pages.stream()
                                        .filter(page -> CpuList.parse(page.attribute("nodeset"))
                                                .get(cell)),
                                pages.isEmpty()
                                        ? Stream.of(backing)
                                        : pages.stream()
                                                .filter(page -> page.attribute("nodeset")
                                                        .isEmpty()))
                        .findFirst()
                        .ifPresent(page -> bytes.merge(
                                1024 * XmlElement.number(page.attribute("size")),
                                1024 * kibibytes.get(cell),
                                Long::sum)));
        return Map.copyOf(bytes);
    }

    private static VmDefinition.Nic nic(XmlElement nic) {
        return new VmDefinition.Nic(
                target(nic),
                nic.attribute("type"),
                nic.child("source").attribute("bridge"),
                nic.child("mac").attribute("address"),
                nic.child("model").attribute("type"),
                nic.child("mtu").attribute("size"));
    }

    static String target(XmlElement device) {
        return device.child("target").attribute("dev");
    }

    private static String alias(XmlElement device) {
        return device.child("alias").exists() ? device.child("alias").attribute("name") : target(device);
    }

    /** The devices that have a target, each target once. */
    private static List<XmlElement> targeted(XmlElement devices, String kind) {
        Set<String> seen = new HashSet<>(Set.of(""));
        return devices.children(kind).stream()
                .filter(device -> seen.add(target(device)))
                .toList();
    }

    /** A vCPU without a pin of its own takes the domain's set, and with neither it may run anywhere. */
    private static Set<Integer> hostCpus(XmlElement vcpu, XmlElement tuning) {
        List<XmlElement> pins = tuning.children("vcpupin");
        BitSet cpus = new BitSet();
        if (pins.size()
                < XmlElement.number(vcpu.attribute("current").isEmpty() ? vcpu.text() : vcpu.attribute("current"))) {
            cpus = CpuList.parse(vcpu.attribute("cpuset"));
            if (cpus.isEmpty()) {
                return Set.of();
            }
        }
        for (XmlElement pin : pins) {
            cpus.or(CpuList.parse(pin.attribute("cpuset")));
        }
        return CpuList.toSet(cpus);
    }
}
