package io.virtdrift.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A private libvirtd at {@code qemu:///system}, with real QEMU guests under software emulation. It lives in the test
 * JVM's own namespaces, so there is one at a time, and the machine's libvirt is never touched.
 */
public final class Lab implements AutoCloseable {
    /** The host's address on the bridge that the Linux guests share. */
    public static final String HOST_ADDRESS = "198.51.100.1";

    public static final String SECOND_HOST_URI = "qemu:///system?socket=/run/lab/second/libvirt-sock";

    private static final String BRIDGE = "lab0";
    private static final List<String> PRIVATE_DIRS =
            List.of("/run", "/etc/libvirt", "/var/lib/libvirt", "/var/log/libvirt");
    private static final Path DIR = Path.of("/run/lab");

    /** Real-mode code: mask interrupts, leave the timer waiting for a count, and halt. */
    private static final byte[] HALT = HexFormat.of().parseHex("fa" + "b030e643" + "f4ebfd");

    private static boolean cacheMounted;

    private final List<Guest> guests = new ArrayList<>();
    private Child libvirtd;

    private Lab() {}

    public static Lab start() {
        Requires.isolation();
        Stream.of("libvirtd", "virsh", "qemu-system-x86_64").forEach(Requires::program);
        if (!cacheMounted) {
            // Libvirt keeps what it learned of QEMU here, which saves each later lab some seconds.
            mountPrivate("/var/cache/libvirt");
            cacheMounted = true;
        }
        PRIVATE_DIRS.forEach(Lab::mountPrivate);
        Child.run("install", "-d", "-m", "777", DIR);
        // Where only root may open /dev/kvm, libvirt distrusts what it learned of QEMU, and probes again for each VM.
        Child.run(
                "sh",
                "-c",
                "[ ! -e /dev/kvm ] || { install -m 600 /dev/null /run/no-kvm && mount --bind /run/no-kvm /dev/kvm; }");
        write(Path.of("/etc/libvirt/libvirtd.conf"), "auth_unix_ro = \"none\"\nauth_unix_rw = \"none\"\n");
        write(Path.of("/etc/libvirt/qemu.conf"), """
                stdio_handler = "file"
                security_driver = "none"
                namespaces = []
                cgroup_controllers = ["cpu", "cpuacct"]
                """);
        Child.run(
                "sh",
                "-c",
                "ip link add %1$s type bridge && ip link set %1$s addrgenmode none multicast off && ip address add %2$s/24 dev %1$s && ip link set %1$s up"
                        .formatted(BRIDGE, HOST_ADDRESS));
        Lab lab = new Lab();
        lab.startLibvirtd();
        return lab;
    }

    /** A folder that QEMU can use, and that goes with the lab. */
    public Path dir() {
        return DIR;
    }

    /** Boots Linux guests side by side, each with one vCPU, 192 MiB, a disk {@code vda}, a NIC and a balloon. */
    public List<Guest> boot(String... names) {
        List<Guest> booting = Stream.of(names).map(name -> launch(name, "")).toList();
        booting.forEach(Guest::awaitBoot);
        return booting;
    }

    /** Starts a Linux guest with more elements in its XML, and does not wait for it to boot. */
    public Guest launch(String name, String moreXml) {
        return launch(name, moreXml, UnaryOperator.identity());
    }

    /** {@code edit} may change the whole XML. */
    public Guest launch(String name, String moreXml, UnaryOperator<String> edit) {
        Path image = Path.of(
                System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache"), "virtdrift-lab");
        Requires.that(Files.exists(image.resolve("recipe")), "the guest image is not built; bin/test builds it");
        Child.run("cp", "--update", image.resolve("kernel"), image.resolve("initrd"), DIR);
        UUID uuid = UUID.randomUUID();
        String address = "198.51.100." + (10 + guests.size());
        Path console = DIR.resolve(uuid + ".console");
        String boot =
                "<kernel>%1$s/kernel</kernel><initrd>%1$s/initrd</initrd><cmdline>console=ttyS0 quiet nokaslr mitigations=off cryptomgr.notests ipv6.disable=1 ADDRESS=%2$s</cmdline>"
                        .formatted(DIR, address);
        String devices =
                "<interface type='bridge'><source bridge='%s'/><model type='virtio'/><driver name='qemu'/><rom enabled='no'/></interface><serial type='unix'><source mode='bind' path='%s'/></serial>"
                        .formatted(BRIDGE, console);
        create(edit.apply(xml(name, uuid, 192, new byte[0], boot, devices, moreXml)));
        Guest guest = new Guest(this, name, uuid, address, console);
        guests.add(guest);
        return guest;
    }

    /** The XML of a 16 MiB domain that starts fast and costs almost nothing, because all it does is halt. */
    public String haltedXml(String name, String moreXml) {
        return bareXml(name, HALT, moreXml);
    }

    /** The XML of a 16 MiB domain that runs {@code code} from its boot sector. */
    public String bareXml(String name, byte[] code, String moreXml) {
        byte[] sector = Arrays.copyOf(code, 512);
        sector[510] = 0x55;
        sector[511] = (byte) 0xaa;
        return xml(
                name,
                UUID.randomUUID(),
                16,
                sector,
                "",
                "<interface type='ethernet'><model type='virtio'/><driver name='qemu'/><rom enabled='no'/></interface>",
                moreXml);
    }

    /** An edit of a domain's XML that adds devices. */
    public static UnaryOperator<String> adding(String devices) {
        return xml -> xml.replace("</devices>", devices + "</devices>");
    }

    /** The XML of an empty disk of 32 MiB in that folder. */
    public static String fileDisk(Path folder, String target) {
        Path file = folder.resolve(UUID.randomUUID() + ".img");
        Child.run("install", "-m", "666", "/dev/null", file);
        Child.run("truncate", "--size=32M", file);
        return "<disk type='file'><driver name='qemu' type='raw'/><source file='%s'/><target dev='%s'/></disk>"
                .formatted(file, target);
    }

    /** Has libvirtd log each command that it sends to a QEMU from now on, and returns a reader of their names. */
    public Supplier<List<String>> logMonitor() {
        Path log = DIR.resolve(UUID.randomUUID() + ".log");
        Child.run(
                "virt-admin",
                "--connect=libvirtd:///system",
                "daemon-log-outputs 2:file:" + log + "; daemon-log-filters '2:qemu.qemu_monitor 4:*'");
        return () -> Pattern.compile("SEND_MSG.*?\"execute\":\"([\\w-]+)")
                .matcher(Child.run("cat", log))
                .results()
                .map(command -> command.group(1))
                .toList();
    }

    public void halted(String... names) {
        Stream.of(names).forEach(name -> create(haltedXml(name, "")));
    }

    public void create(String xml) {
        virsh("create", file(xml));
    }

    public Path file(String text) {
        return write(DIR.resolve(UUID.randomUUID() + ".xml"), text);
    }

    public String virsh(Object... arguments) {
        return Child.run(Stream.concat(
                                Stream.of("env", "LC_ALL=C.UTF-8", "virsh", "--quiet", "--connect=qemu:///system"),
                                Stream.of(arguments))
                        .toArray())
                .strip();
    }

    /** Whether this libvirt touches a disk's storage even to count its requests, as 11.9 and later do. */
    public boolean countersTouchStorage() {
        return Runtime.Version.parse(Child.run("virsh", "--version").strip().replaceAll("(\\.0)+$", ""))
                        .compareTo(Runtime.Version.parse("11.9"))
                >= 0;
    }

    /** For a name that needs no escaping. */
    public long qemuPid(String name) {
        return Long.parseLong(
                Child.run("cat", "/run/libvirt/qemu/" + name + ".pid").strip());
    }

    public long libvirtdPid() {
        return libvirtd.pid();
    }

    /** The guests live on. */
    public void stopLibvirtd() {
        libvirtd.close();
    }

    public void startLibvirtd() {
        libvirtd = Child.start(Requires.program("libvirtd"));
        await().atMost(Duration.ofSeconds(90))
                .pollInterval(Duration.ofMillis(100))
                .failFast(
                        () -> assertThat(libvirtd.alive()).as(libvirtd::output).isTrue())
                .until(() -> Files.exists(Path.of("/run/libvirt/libvirt-sock")));
        await().atMost(Duration.ofSeconds(90)).untilAsserted(() -> virsh("list"));
    }

    /** Starts another libvirtd at {@link #SECOND_HOST_URI}, which passes for another host, to migrate to. */
    public Child startSecondHost() {
        Path settings = file("auth_unix_rw = \"none\"\nhost_uuid = \"" + UUID.randomUUID() + "\"\n");
        Path qemuSettings = file(
                "stdio_handler = \"file\"\nsecurity_driver = \"none\"\nnamespaces = []\ncgroup_controllers = []\nmigration_host = \""
                        + HOST_ADDRESS + "\"\n");
        Child second =
                Child.start("unshare", "--mount", "--uts", "sh", "-ec", """
            hostname second
            mkdir -p %1$s/second
            mount --bind %1$s/second /run/libvirt
            for dir in /etc/libvirt /var/lib/libvirt /var/log/libvirt; do mount -t tmpfs -o mode=755 second $dir; done
            cp %2$s /etc/libvirt/qemu.conf
            exec libvirtd --config %3$s --pid-file %1$s/second.pid
            """.formatted(DIR, qemuSettings, settings));
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> Child.run("virsh", "--connect=" + SECOND_HOST_URI, "list"));
        return second;
    }

    /** Starts a live migration to the second host at 1 MiB/s, which {@code migrate-setspeed} can raise. */
    public Child migrateSlowly(Guest guest) {
        return Child.start(
                "virsh",
                "--connect=qemu:///system",
                "migrate",
                "--live",
                "--unsafe",
                "--bandwidth=1",
                guest.uuid(),
                SECOND_HOST_URI,
                "tcp://127.0.0.1",
                "--listen-address=127.0.0.1");
    }

    @Override
    public void close() {
        guests.forEach(Guest::close);
        if (libvirtd.alive()) {
            Child.signal("CONT", libvirtd.pid());
        } else {
            startLibvirtd();
        }
        // Killing ends frozen QEMUs too. Libvirtd then removes their control groups, which are the machine's.
        Child.run(
                "sh",
                "-c",
                "for file in /run/libvirt/qemu/*.pid; do [ \"$file\" = /run/libvirt/qemu/driver.pid ] || kill -KILL \"$(cat \"$file\")\"; done; true");
        await().atMost(Duration.ofSeconds(60))
                .until(() -> virsh("list", "--uuid").isEmpty());
        stopLibvirtd();
        Child.run("ip", "link", "delete", BRIDGE);
        PRIVATE_DIRS.forEach(dir -> Child.run("umount", "--lazy", dir));
    }

    private static String xml(
            String name, UUID uuid, int mebibytes, byte[] diskStart, String boot, String devices, String more) {
        Path disk = DIR.resolve(uuid + ".img");
        try (RandomAccessFile file = new RandomAccessFile(disk.toFile(), "rw")) {
            file.write(diskStart);
            file.setLength(32 << 20);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return """
                <domain type='qemu'>
                  <name>%s</name><uuid>%s</uuid><memory unit='MiB'>%d</memory>%s
                  <os><type arch='x86_64' machine='pc'>hvm</type>%s</os>
                  <features><acpi/></features>
                  <devices>
                    <disk type='file'><driver name='qemu' type='raw'/><source file='%s'/><target dev='vda'/></disk>
                    <memballoon model='virtio'><stats period='1'/></memballoon>
                    <controller type='usb' model='none'/>%s
                  </devices>
                </domain>
                """.formatted(
                        name.replace("&", "&amp;").replace("<", "&lt;"), uuid, mebibytes, more, boot, disk, devices);
    }

    private static void mountPrivate(String dir) {
        Child.run("mount", "--mkdir", "-t", "tmpfs", "-o", "mode=755", "lab", dir);
    }

    private static Path write(Path file, String text) {
        try {
            return Files.writeString(file, text);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
