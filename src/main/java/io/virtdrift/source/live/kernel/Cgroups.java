package io.virtdrift.source.live.kernel;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a VM's own control groups, under cgroup v2, v1 or a mix of both. */
final class Cgroups {
    private static final String UNIFIED = "";

    /** How libvirt names a VM's group, with systemd and without. Any other group is shared, and says nothing of one VM. */
    private static final Pattern VM_GROUP =
            Pattern.compile("/((?:(?!\\.\\./)[^/]+/)*?(?:machine-qemu[^/]*\\.scope|[^/]*\\.libvirt-qemu))(?:/(.*))?");

    private final Map<String, Path> mountByController = new HashMap<>();

    Cgroups(Path root) {
        for (Mount mount : Mount.table(root)) {
            if (mount.type().startsWith("cgroup") && mount.subtree().equals("/")) {
                List<String> controllers = mount.type().equals("cgroup2") ? List.of(UNIFIED) : mount.options();
                child(root, "." + mount.point())
                        .ifPresent(dir -> controllers.forEach(controller -> mountByController.put(controller, dir)));
            }
        }
    }

    /** The groups whose quota can hold a thread back: the VM's, and each below it down to the thread's own. */
    List<Path> cpuGroupsOf(Path task) {
        return groupsOf(task, mountByController.containsKey("cpu") ? "cpu" : UNIFIED);
    }

    /** The VM's group that has pressure files. Some vendors' kernels put them under v1's cpuacct. */
    Optional<Path> pressureGroupOf(Path process) {
        return Stream.of(UNIFIED, "cpuacct")
                .flatMap(controller -> groupsOf(process, controller).stream().limit(1))
                .filter(group -> Files.exists(group.resolve("cpu.pressure")))
                .findFirst();
    }

    private List<Path> groupsOf(Path task, String controller) {
        List<Path> groups = new ArrayList<>();
        Path mount = mountByController.get(controller);
        for (String line : lines(task.resolve("cgroup"))) {
            String[] parts = line.split(":", 3);
            Matcher group = VM_GROUP.matcher(parts[parts.length - 1]);
            if (mount != null
                    && parts.length == 3
                    && List.of(parts[1].split(",")).contains(controller)
                    && group.matches()) {
                Optional<Path> level = child(mount, group.group(1));
                level.ifPresent(groups::add);
                for (String name :
                        group.group(2) == null ? new String[0] : group.group(2).split("/", -1)) {
                    level = level.flatMap(dir -> child(dir, name));
                    level.ifPresent(groups::add);
                }
            }
        }
        return groups;
    }

    private static Optional<Path> child(Path dir, String name) {
        try {
            return Optional.of(dir.resolve(name));
        } catch (InvalidPathException unencodable) {
            return Optional.empty();
        }
    }

    private static List<String> lines(Path file) {
        return KernelFiles.text(file).lines().toList();
    }
}
