package io.virtdrift.collect.libvirt;

import io.virtdrift.model.VmDefinition;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What is read from a domain's XML.
 *
 * @param hasQuota whether a CPU quota is set on it
 */
record DomainXml(VmDefinition definition, boolean hasQuota) {
    /** Libvirt's own limit for a string on the wire. */
    static final int MOST_CHARACTERS = 4 << 20;

    /** Tenants write this text, and it goes into every scrape. Nova allows 255. */
    private static final int MOST_LABEL_CHARACTERS = 1024;

    private static final int MOST_HOST_CPUS = 16_384;
    private static final Pattern CPU_RANGE = Pattern.compile("(\\^?)(\\d{1,5})(?:-(\\d{1,5}))?");

    /** Metadata is parsed apart from the rest, so that a fault in it costs only its labels. */
    static Optional<DomainXml> parse(UUID uuid, String xml) {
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
        VmDefinition definition = new VmDefinition(
                uuid,
                domain.child("name").text(),
                os.text(),
                os.attribute("arch"),
                os.attribute("machine"),
                hasMetadata ? nova(XmlElement.parse(xml.substring(start, end))) : VmDefinition.Nova.NONE,
                number(domain.child("vcpu").text()),
                hostCpus(domain.child("vcpu"), tuning),
                number(devices.child("memballoon").child("stats").attribute("period")),
                disks(devices),
                nics(devices));
        return Optional.of(new DomainXml(
                definition,
                Stream.of("quota", "global_quota")
                        .anyMatch(quota -> number(tuning.child(quota).text()) > 0)));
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

    private static List<VmDefinition.Disk> disks(XmlElement devices) {
        return targeted(devices, "disk")
                .filter(disk -> !List.of("cdrom", "floppy").contains(disk.attribute("device")))
                .map(disk -> {
                    XmlElement driver = disk.child("driver");
                    XmlElement source = disk.child("source");
                    String location = Stream.of("file", "dev", "name", "volume", "dir", "path")
                            .map(source::attribute)
                            .filter(text -> !text.isEmpty())
                            .findFirst()
                            .orElse("");
                    return new VmDefinition.Disk(
                            disk.child("target").attribute("dev"),
                            disk.attribute("type"),
                            disk.child("target").attribute("bus"),
                            driver.attribute("name"),
                            driver.attribute("type"),
                            driver.attribute("cache"),
                            driver.attribute("discard"),
                            location,
                            source.attribute("protocol"),
                            disk.child("serial").text());
                })
                .toList();
    }

    private static List<VmDefinition.Nic> nics(XmlElement devices) {
        return targeted(devices, "interface")
                .map(nic -> new VmDefinition.Nic(
                        nic.child("target").attribute("dev"),
                        nic.attribute("type"),
                        nic.child("source").attribute("bridge"),
                        nic.child("mac").attribute("address"),
                        nic.child("model").attribute("type"),
                        nic.child("mtu").attribute("size")))
                .toList();
    }

    /** The devices that have a target, each target once. */
    private static Stream<XmlElement> targeted(XmlElement devices, String kind) {
        Set<String> seen = new HashSet<>(Set.of(""));
        return devices.children(kind).stream()
                .filter(device -> seen.add(device.child("target").attribute("dev")));
    }

    /** A vCPU without a pin of its own takes the domain's set, and with neither it may run anywhere. */
    private static Set<Integer> hostCpus(XmlElement vcpu, XmlElement tuning) {
        List<XmlElement> pins = tuning.children("vcpupin");
        BitSet cpus = new BitSet();
        if (pins.size() < number(vcpu.attribute("current").isEmpty() ? vcpu.text() : vcpu.attribute("current"))) {
            cpus = cpuSet(vcpu.attribute("cpuset"));
            if (cpus.isEmpty()) {
                return Set.of();
            }
        }
        for (XmlElement pin : pins) {
            cpus.or(cpuSet(pin.attribute("cpuset")));
        }
        return cpus.stream().boxed().collect(Collectors.toUnmodifiableSet());
    }

    /** Such as {@code 0-3,^2,8}. */
    private static BitSet cpuSet(String text) {
        BitSet cpus = new BitSet();
        CPU_RANGE.matcher(text).results().forEach(range -> {
            int first = Integer.parseInt(range.group(2));
            int last = range.group(3) == null ? first : Integer.parseInt(range.group(3));
            if (first <= last && last < MOST_HOST_CPUS) {
                cpus.set(first, last + 1, range.group(1).isEmpty());
            }
        });
        return cpus;
    }

    /** Zero unless it is a plain number; libvirt writes "no quota" as -1 or as a huge number. */
    private static int number(String text) {
        return text.strip().matches("\\d{1,9}") ? Integer.parseInt(text.strip()) : 0;
    }
}
