package io.virtdrift.source.live.libvirt;

import io.virtdrift.reading.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads a domain's QoS limits. Burst allowances are left out: a lasting load is held to the plain figure. */
final class Limits {
    private static final List<Map.Entry<String, Limit.Kind>> OF_DISKS = List.of(
            Map.entry("total_bytes_sec", Limit.Kind.TOTAL_BYTES),
            Map.entry("read_bytes_sec", Limit.Kind.READ_BYTES),
            Map.entry("write_bytes_sec", Limit.Kind.WRITE_BYTES),
            Map.entry("total_iops_sec", Limit.Kind.TOTAL_REQUESTS),
            Map.entry("read_iops_sec", Limit.Kind.READ_REQUESTS),
            Map.entry("write_iops_sec", Limit.Kind.WRITE_REQUESTS));
    private static final List<Map.Entry<String, Limit.Kind>> OF_PORTS =
            List.of(Map.entry("inbound", Limit.Kind.RECEIVE_BYTES), Map.entry("outbound", Limit.Kind.TRANSMIT_BYTES));

    /** Libvirt hands the figure to tc as "kbps", which is thousands of bytes a second. */
    private static final long BYTES_PER_BANDWIDTH_UNIT = 1000;

    private Limits() {}

    static List<Limit> of(List<XmlElement> disks, List<XmlElement> ports) {
        List<Limit> limits = new ArrayList<>();
        Map<String, List<String>> groups = disks.stream()
                .collect(Collectors.groupingBy(
                        Limits::throttleGroup, Collectors.mapping(DomainXml::target, Collectors.toUnmodifiableList())));
        for (XmlElement disk : disks) {
            XmlElement tuning = disk.child("iotune");
            String target = DomainXml.target(disk);
            List<String> group = throttleGroup(disk).isEmpty()
                    ? List.of(target)
                    : groups.getOrDefault(throttleGroup(disk), List.of());
            long requestBytes = XmlElement.number(tuning.child("size_iops_sec").text());
            OF_DISKS.forEach(kind -> limits.add(new Limit(
                    target,
                    group,
                    kind.getValue(),
                    XmlElement.number(tuning.child(kind.getKey()).text()),
                    requestBytes)));
        }
        for (XmlElement port : ports) {
            String target = DomainXml.target(port);
            OF_PORTS.forEach(kind -> limits.add(new Limit(
                    target,
                    List.of(target),
                    kind.getValue(),
                    BYTES_PER_BANDWIDTH_UNIT
                            * XmlElement.number(
                                    port.child("bandwidth").child(kind.getKey()).attribute("average")),
                    0)));
        }
        return limits.stream().filter(limit -> limit.perSecond() > 0).toList();
    }

    private static String throttleGroup(XmlElement disk) {
        return disk.child("iotune").child("group_name").text();
    }
}
