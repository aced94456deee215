package io.virtdrift.source.live.kernel;

import io.virtdrift.reading.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What sysfs says of the host's block devices. It needs no {@code /dev}, which the service's sandbox hides. */
final class BlockDevices {
    /** In the sysfs path of a disk that is reached by iSCSI, Fibre Channel, SRP, NVMe over a fabric, or Ceph. */
    private static final Pattern FABRIC =
            Pattern.compile("/(session\\d+|rport-[^/]*|port-\\d+:\\d+/target[^/]*|nvme-fabrics|rbd)/");

    private static final Pattern LOGICAL_VOLUME = Pattern.compile("((?:[^-]|--)++)-.+");
    private static final int MOST_LAYERS = 8;

    private final Path sys;
    private @Nullable Map<String, Path> mapped;

    BlockDevices(Path root) {
        sys = root.resolve("sys");
    }

    /** By its major and minor numbers. */
    Optional<Path> numbered(String device) {
        return Optional.of(sys.resolve("dev/block/" + device)).filter(Files::exists);
    }

    /** By its path: {@code /dev/NAME}, {@code /dev/mapper/NAME} or {@code /dev/GROUP/VOLUME}. */
    Optional<Path> at(String path) {
        String[] parts = path.split("/", -1);
        if (!path.startsWith("/dev/") || parts.length > 4) {
            return Optional.empty();
        }
        if (parts.length == 3) {
            return Optional.of(sys.resolve("class/block/" + parts[2]))
                    .filter(device -> Files.exists(device.resolve("dev")));
        }
        return Optional.ofNullable(mapped().get(
                        parts[2].equals("mapper")
                                ? parts[3]
                                : parts[2].replace("-", "--") + "-" + parts[3].replace("-", "--")));
    }

    Backend backendOf(Path device, String path) {
        Matcher volume = LOGICAL_VOLUME.matcher(KernelFiles.text(device.resolve("dm/name")));
        if (KernelFiles.text(device.resolve("dm/uuid")).startsWith("LVM-") && volume.matches()) {
            return new Backend("lvm", volume.group(1).replace("--", "-"), isLocal(device));
        }
        String cephPool = KernelFiles.text(device.resolve("device/pool"));
        return cephPool.isEmpty() ? new Backend("block", path, isLocal(device)) : new Backend("ceph", cephPool, false);
    }

    /** Whether every layer below it ends in hardware of this machine. */
    boolean isLocal(Path device) {
        return isLocal(device, MOST_LAYERS);
    }

    private boolean isLocal(Path device, int layersLeft) {
        Path real;
        try {
            real = device.toRealPath();
        } catch (IOException gone) {
            return false;
        }
        Path disk = Files.exists(real.resolve("partition")) ? real.resolve("..").normalize() : real;
        String path = disk.toString();
        List<Path> below = KernelFiles.children(disk.resolve("slaves"));
        if (layersLeft == 0 || path.contains("/drbd") || FABRIC.matcher(path).find()) {
            return false;
        }
        if (path.contains("/nvme-subsystem/")) {
            List<String> transports = KernelFiles.children(disk.resolve("..")).stream()
                    .map(controller -> KernelFiles.text(controller.resolve("transport")))
                    .filter(transport -> !transport.isEmpty())
                    .distinct()
                    .toList();
            return transports.equals(List.of("pcie"));
        }
        // A virtual device with nothing below it, such as NBD or a loop, could lead anywhere.
        return below.isEmpty()
                ? !path.contains("/devices/virtual/")
                : below.stream().allMatch(layer -> isLocal(layer, layersLeft - 1));
    }

    private Map<String, Path> mapped() {
        if (mapped == null) {
            mapped = KernelFiles.children(sys.resolve("class/block")).stream()
                    .filter(device -> device.getFileName().toString().startsWith("dm-"))
                    .collect(Collectors.toMap(
                            device -> KernelFiles.text(device.resolve("dm/name")),
                            device -> device,
                            (first, second) -> first));
        }
        return mapped;
    }
}
