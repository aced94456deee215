package io.virtdrift.source.live.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mount tables and sysfs trees of hosts that the tests cannot be run on. */
final class HostStorageTest {
    @TempDir
    static Path root;

    @BeforeAll
    static void layOut() throws IOException {
        write("proc/self/mountinfo", """
            1 0 253:0 / / rw - xfs /dev/mapper/vg--a-root rw
            2 1 0:5 / /dev rw - tmpfs tmpfs rw
            3 1 0:40 / /mnt/filer\\040one rw shared:1 - nfs4 filer:/export/vms rw,vers=4.2
            4 1 8:16 / /mnt/san rw - ext4 /dev/sdb rw
            5 1 0:41 / /mnt/smb rw - cifs //me:secret@nas/vms rw
            6 1 0:42 / /mnt/fast rw - btrfs /dev/sda2 rw
            """);
        device("pci0/host0/block/sda/sda2", "8:2");
        write("sys/devices/pci0/host0/block/sda/sda2/partition", "2");
        device("platform/host3/session1/block/sdb", "8:16");
        device("virtual/block/nbd0", "43:0");
        volume("dm-0", "253:0", "vg--a-root", "sda2");
        volume("dm-1", "253:1", "cinder-volume--1", "sdb");
        for (String file : List.of("images/a", "mnt/san/a", "mnt/fast/a")) {
            write(file, "");
        }
        Files.createSymbolicLink(root.resolve("instances"), Path.of("images/../mnt/filer one"));
        Files.createSymbolicLink(root.resolve("images/linked"), Path.of("/mnt/fast/a"));
        Files.createSymbolicLink(root.resolve("loop"), Path.of("loop"));
    }

    private static void write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text);
    }

    private static void link(String from, String to) throws IOException {
        Files.createDirectories(root.resolve(from).getParent());
        Files.createSymbolicLink(root.resolve(from), root.resolve(to));
    }

    private static void device(String path, String numbers) throws IOException {
        write("sys/devices/" + path + "/dev", numbers);
        link("sys/dev/block/" + numbers, "sys/devices/" + path);
        link("sys/class/block/" + Path.of(path).getFileName(), "sys/devices/" + path);
    }

    private static void volume(String name, String numbers, String mappedName, String below) throws IOException {
        String dir = "sys/devices/virtual/block/" + name;
        device("virtual/block/" + name, numbers);
        write(dir + "/dm/name", mappedName);
        write(dir + "/dm/uuid", "LVM-x");
        link(dir + "/slaves/" + below, "sys/class/block/" + below);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
        /images/a,             local,   /,                 true
        /images/linked,        local,   /mnt/fast,         true
        /mnt/filer one/a,      nfs,     filer:/export/vms, false
        /instances/a/disk,     nfs,     filer:/export/vms, false
        /mnt/san/a,            ext4,    /dev/sdb,          false
        /mnt/smb/a,            cifs,    //nas/vms,         false
        /dev/vg-a/root,        lvm,     vg-a,              true
        /dev/cinder/volume-1,  lvm,     cinder,            false
        /dev/sda2,             block,   /dev/sda2,         true
        /dev/nbd0,             block,   /dev/nbd0,         false
        /dev/disk/by-id/wwn-1, block,   /dev/disk/by-id/wwn-1, false
        /not/in/our/container, unknown, '',                false
        /loop/a,               unknown, '',                false
        """)
    void onlyStorageInThisMachineIsLocal(String path, String kind, String name, boolean local) {
        assertThat(new HostStorage(root).backendOf(path)).isEqualTo(new Backend(kind, name, local));
    }
}
