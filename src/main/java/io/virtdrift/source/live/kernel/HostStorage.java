package io.virtdrift.source.live.kernel;

import io.virtdrift.reading.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says what storage a path lies on, as of the moment that it was made. It never touches a file system that is not local,
 * so a dead server cannot hang it.
 */
public final class HostStorage {
    private static final Set<String> ON_A_DEVICE = Set.of("ext2", "ext3", "ext4", "xfs", "btrfs", "f2fs");
    private static final Set<String> WITHOUT_A_DEVICE = Set.of("tmpfs", "ramfs", "devtmpfs", "zfs");
    private static final Pattern USER_INFO = Pattern.compile("^((?:\\w+:)?//)?[^/]*@");
    private static final int MOST_LINKS = 40;

    private final Path root;
    private final List<Mount> mounts;
    private final BlockDevices devices;
    private final Map<Mount, Backend> backends = new HashMap<>();

    /** A path with its links followed as far as is safe; {@code whole} if that was to its end. */
    private record Resolved(String path, boolean whole) {}

    /** {@code root} holds {@code proc}, {@code sys} and the paths. */
    public HostStorage(Path root) {
        this.root = root;
        mounts = Mount.table(root);
        devices = new BlockDevices(root);
    }

    /** Of a file or a block device. */
    public Backend backendOf(String path) {
        if (!path.startsWith("/")) {
            return Backend.UNKNOWN;
        }
        Resolved resolved = resolve(path);
        Optional<Path> device = devices.at(path).or(() -> devices.at(resolved.path()));
        if (device.isPresent()) {
            return devices.backendOf(device.get(), path);
        }
        Mount mount = mountOf(resolved.path());
        if (mount == null || (mount.point().equals("/dev") && resolved.path().startsWith("/dev/"))) {
            return path.startsWith("/dev/") ? new Backend("block", path, false) : Backend.UNKNOWN;
        }
        // What we may not look at could be a link to anywhere.
        return resolved.whole() || !isLocal(mount) ? backendOf(mount) : Backend.UNKNOWN;
    }

    /** Whether this process sees something of its sandbox's or container's own at that path, and not the host's folder. */
    public boolean isMasked(String path) {
        Mount mount = mountOf(resolve(path).path());
        return mount == null
                || mount.type().equals("overlay")
                || mount.subtree().contains("/systemd/inaccessible/");
    }

    private Resolved resolve(String path) {
        Deque<String> left = new ArrayDeque<>(List.of(path.split("/", -1)));
        String done = "";
        for (int links = 0; !left.isEmpty() && links <= MOST_LINKS; ) {
            String name = left.removeFirst();
            if (name.equals("..")) {
                done = done.substring(0, Math.max(0, done.lastIndexOf('/')));
            } else if (!name.isEmpty() && !name.equals(".")) {
                String next = done + "/" + name;
                Mount mount = mountOf(next);
                try {
                    if (mount == null || !(isLocal(mount) || mount.type().equals("overlay"))) {
                        return new Resolved(next + "/" + String.join("/", left), false);
                    }
                    Path file = root.resolve("." + next);
                    if (Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS)
                            .isSymbolicLink()) {
                        String target = Files.readSymbolicLink(file).toString();
                        left = new ArrayDeque<>(Stream.concat(Stream.of(target.split("/", -1)), left.stream())
                                .toList());
                        next = target.startsWith("/") ? "" : done;
                        links++;
                    }
                } catch (IOException | InvalidPathException outOfReach) {
                    return new Resolved(next + "/" + String.join("/", left), false);
                }
                done = next;
            }
        }
        return new Resolved(done, left.isEmpty() && !done.isEmpty());
    }

    private @Nullable Mount mountOf(String path) {
        Mount found = null;
        for (Mount mount : mounts) {
            if (mount.holds(path)
                    && (found == null || mount.point().length() >= found.point().length())) {
                found = mount;
            }
        }
        return found;
    }

    private boolean isLocal(Mount mount) {
        return backendOf(mount).local();
    }

    private Backend backendOf(Mount mount) {
        return backends.computeIfAbsent(mount, this::classify);
    }

    private Backend classify(Mount mount) {
        boolean local = WITHOUT_A_DEVICE.contains(mount.type())
                || (ON_A_DEVICE.contains(mount.type())
                        && devices.numbered(mount.device())
                                .or(() -> devices.at(mount.source()))
                                .filter(devices::isLocal)
                                .isPresent());
        if (local) {
            return new Backend("local", mount.point(), true);
        }
        String kind = switch (mount.type()) {
            case "nfs4" -> "nfs";
            case "ceph" -> "cephfs";
            default -> mount.type();
        };
        return new Backend(kind, USER_INFO.matcher(mount.source()).replaceFirst("$1"), false);
    }
}
