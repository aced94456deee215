package io.virtdrift.reading;

import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * What a domain's XML says. Text that the XML lacks is empty.
 *
 * @param hugeBytesByPageSize how much of its memory is in huge pages of each size; size 0 is the host's default
 * @param tie what binds it to its host, such as "a passed-through device"
 * @param memoryPollSeconds how often QEMU asks the guest for its memory figures; 0 for never
 */
public record VmDefinition(
        UUID uuid,
        String name,
        String osType,
        String architecture,
        String machine,
        Nova nova,
        int maximumVcpus,
        Map<Long, Long> hugeBytesByPageSize,
        int memoryPollSeconds,
        List<Disk> disks,
        List<Nic> nics,
        List<Limit> limits,
        String tie) {

    /** OpenStack's identity for the VM. */
    public record Nova(
            String instanceName,
            String flavorName,
            String userName,
            String userId,
            String projectName,
            String projectId) {
        public static final Nova NONE = new Nova("", "", "", "", "", "");
    }

    /** A disk, keyed by {@code target}. CD-ROMs are left out. */
    public record Disk(
            String target,
            String type,
            String bus,
            String driverName,
            String driverType,
            String driverCache,
            String driverDiscard,
            String source,
            String sourceProtocol,
            String serial,
            Backend backend) {}

    /** A network port, keyed by {@code target}, its device on the host. Ports without one are left out. */
    public record Nic(String target, String type, String sourceBridge, String macAddress, String model, String mtu) {}

    /** As it was at another time. */
    public VmDefinition withDevices(List<Disk> otherDisks, List<Limit> otherLimits) {
        return new VmDefinition(
                uuid,
                name,
                osType,
                architecture,
                machine,
                nova,
                maximumVcpus,
                hugeBytesByPageSize,
                memoryPollSeconds,
                otherDisks,
                nics,
                otherLimits,
                tie);
    }

    /** The name that people know it by: Nova's, where there is one. */
    public String displayName() {
        return nova.instanceName().isEmpty() ? name : nova.instanceName();
    }
}
