package io.virtdrift.bench;

import io.virtdrift.testing.Child;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.Requires;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What watching real QEMUs costs the whole host, beside {@code virsh domstats} and Debian's exporter. Arguments: the
 * number of VMs (100), and "halted" or "awake" (the default), whose guests never let the daemon skip a disk reading,
 * and have memory polling off, as libvirt does by default.
 */
public final class HostCostBenchmark {
    private static final int PERIOD_MILLIS = 15_000;
    private static final int ROUNDS = 16;
    private static final int SETTLING_ROUNDS = 6;

    /** Real-mode code: silence the timer, have the clock interrupt twice a second, and halt in between. */
    private static final byte[] WAKE_AND_HALT = HexFormat.of()
            .parseHex("fa" + "b030e643" + "b00ae670b02fe671" + "b00be670b042e671" + "e4a124fee6a1" + "b00ce670e471"
                    + "fbf4ebf6");

    private final long libvirtd;
    private final List<Long> qemus;
    private final double idleMillisPerSecond;

    private interface Refresh {
        /** Returns the collector's own CPU time so far. */
        double ownMillisAfter(int rounds) throws Exception;
    }

    private HostCostBenchmark(long libvirtd, List<Long> qemus) throws InterruptedException {
        this.libvirtd = libvirtd;
        this.qemus = qemus;
        Thread.sleep(2 * PERIOD_MILLIS);
        double before = qemuMillis();
        Thread.sleep(2 * PERIOD_MILLIS);
        idleMillisPerSecond = (qemuMillis() - before) / (2 * PERIOD_MILLIS / 1e3);
    }

    public static void main(String[] arguments) throws Exception {
        List<String> names = IntStream.range(0, arguments.length > 0 ? Integer.parseInt(arguments[0]) : 100)
                .mapToObj(number -> "vm" + number)
                .toList();
        boolean halted = List.of(arguments).contains("halted");
        try (Lab lab = Lab.start()) {
            names.forEach(name -> lab.create(
                    halted
                            ? lab.haltedXml(name, "")
                            : lab.bareXml(name, WAKE_AND_HALT, "").replace("<stats period='1'/>", "")));
            new HostCostBenchmark(
                            lab.libvirtdPid(), names.stream().map(lab::qemuPid).toList())
                    .compare(lab.dir().resolve("state"));
        }
    }

    private void compare(Path state) throws Exception {
        System.out.printf(
                "CPU in ms per 15 s for %d VMs, less their idle use of %.0f%n%-18s %6s %9s %6s %6s%n",
                qemus.size(), 15 * idleMillisPerSecond, "", "own", "libvirtd", "QEMUs", "total");
        double virsh = measure(
                "virsh domstats",
                rounds -> Stream.of(Child.run(
                                                "bash",
                                                "-c",
                                                "TIMEFORMAT='%3U %3S'; time for ((i = 0; i < " + rounds
                                                        + "; i++)); do virsh -r -c qemu:///system domstats >/dev/null; done")
                                        .strip()
                                        .split(" "))
                                .mapToDouble(Double::parseDouble)
                                .sum()
                        * 1e3);
        int port = Http.freePort();
        String url = "http://127.0.0.1:" + port + "/metrics";
        try (Child exporter = Child.start(
                Requires.program("prometheus-libvirt-exporter"), "--web.listen-address=127.0.0.1:" + port)) {
            Http.awaitOk(url, exporter);
            report(measure("Debian's exporter", rounds -> scrape(exporter, url, rounds, 0)) / virsh, exporter);
        }
        try (DaemonProcess daemon = DaemonProcess.run(state)) {
            scrape(daemon.child(), daemon.url("/metrics"), SETTLING_ROUNDS, PERIOD_MILLIS);
            report(
                    measure(
                                    "virtdrift",
                                    rounds -> scrape(daemon.child(), daemon.url("/metrics"), rounds, PERIOD_MILLIS))
                            / virsh,
                    daemon.child());
        }
    }

    private static double scrape(Child server, String url, int rounds, int pauseMillis) throws InterruptedException {
        for (int round = 0; round < rounds; round++) {
            Child.run("curl", "--silent", "--fail", "--compressed", "--noproxy", "*", "--output", "/dev/null", url);
            Thread.sleep(pauseMillis);
        }
        return Footprint.cpuMillis(server.pid());
    }

    private double measure(String name, Refresh refresh) throws Exception {
        long start = System.nanoTime();
        double own = -refresh.ownMillisAfter(0);
        double daemon = -Footprint.cpuMillis(libvirtd);
        double qemu = -qemuMillis();
        own += refresh.ownMillisAfter(ROUNDS);
        daemon += Footprint.cpuMillis(libvirtd);
        qemu += qemuMillis() - idleMillisPerSecond * (System.nanoTime() - start) / 1e9;
        System.out.printf(
                "%-18s %6.0f %9.0f %6.0f %6.0f%n",
                name, own / ROUNDS, daemon / ROUNDS, qemu / ROUNDS, (own + daemon + qemu) / ROUNDS);
        return own + daemon + qemu;
    }

    private static void report(double ratio, Child server) throws IOException {
        System.out.printf(
                "  %.2f of virsh, in %.0f MiB%n",
                ratio, Footprint.of(server.pid()).rssMib());
    }

    private double qemuMillis() {
        return qemus.stream().mapToDouble(Footprint::cpuMillis).sum();
    }
}
