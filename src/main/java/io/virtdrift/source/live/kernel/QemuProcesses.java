package io.virtdrift.source.live.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.virtdrift.reading.Unknown;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds a VM's QEMU by its UUID. Libvirt's PID files vouch for the process, and its command line says which VM it is;
 * the files' names cannot, because libvirt escapes some characters in them.
 */
public final class QemuProcesses {
    private static final Pattern UUID_ARGUMENT =
            Pattern.compile("\0-uuid\0(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})\0");

    private final Path root;
    private final Path pidDir;
    private final Fields fields = new Fields();
    private final Cgroups cgroups;
    private final long bootEpochMillis;

    /** {@code root} holds {@code proc}, {@code sys} and {@code run}. */
    public QemuProcesses(Path root) {
        this.root = root;
        pidDir = root.resolve("run/libvirt/qemu");
        cgroups = new Cgroups(root);
        bootEpochMillis = BootTime.epochMillis(root);
    }

    /** Without them, the file is missing or all zeros. Its third field counts the times that this process ran. */
    public boolean kernelKeepsSchedstats() {
        return !Unknown.is(fields.numberIn(root.resolve("proc/self/schedstat"), ""))
                && fields.skip(1).number() > 0;
    }

    /** Opens the processes of these VMs, where they are in reach. The caller closes them. */
    public Map<UUID, QemuProcess> open(Set<UUID> wanted) {
        Map<UUID, QemuProcess> found = new HashMap<>();

        try (DirectoryStream<Path> files = Files.newDirectoryStream(pidDir)) {
            for (Path file : files) {
                if (file.toString().endsWith(".pid")) {
                    openIfWanted(root.resolve("proc/" + fields.numberIn(file, "")), wanted, found);
                }
            }
        } catch (IOException | DirectoryIteratorException outOfReach) {
            // Libvirt supplies the readings of the VMs that were not found.
        }
        return found;
    }

    private void openIfWanted(Path process, Set<UUID> wanted, Map<UUID, QemuProcess> found) {
        try {
            Matcher argument = UUID_ARGUMENT.matcher(Files.readString(process.resolve("cmdline"), ISO_8859_1));
            UUID uuid = argument.find() ? UUID.fromString(argument.group(1)) : null;
            if (uuid != null && wanted.contains(uuid) && !found.containsKey(uuid)) {
                found.put(uuid, new QemuProcess(process, fields, cgroups, bootEpochMillis));
            }
        } catch (IOException endedOrHidden) {
            // As above.
        }
    }
}
