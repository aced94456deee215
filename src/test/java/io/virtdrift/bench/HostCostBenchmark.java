package io.virtdrift.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.testing.Child;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Guest;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.Requires;
import io.virtdrift.testing.Scrape;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What watching real Linux guests costs the whole host, beside {@code virsh domstats} and Debian's exporter. Each guest
 * has two disks and reports its memory every 10 s, and a quarter write to both disks each second. The argument is the
 * number of guests (100).
 */
public final class HostCostBenchmark {
    private static final String PEER = "prometheus-libvirt-exporter";
    private static final int PERIOD_MILLIS = 15_000;
    private static final int ROUNDS = 16;
    private static final int SETTLING_ROUNDS = 8;
    private static final int IDLE_ROUNDS = 4;
    private static final String WRITING = "while :; do echo >/dev/vda; echo >/dev/vdb; read -t 1 </tmp/never; done";

    private final long libvirtd;
    private final List<Long> qemus;
    private final List<Cost> costs = new ArrayList<>();

    private interface Refresh {
        /** Returns the collector's own CPU time so far. */
        double ownMillisAfter(int rounds) throws Exception;
    }

    /** CPU milliseconds in all. The QEMUs' include what they would have used in those {@code seconds} anyway. */
    private record Cost(String name, double own, double libvirtd, double qemus, double seconds, double rssMib) {}

    private HostCostBenchmark(long libvirtd, List<Long> qemus) {
        this.libvirtd = libvirtd;
        this.qemus = qemus;
    }

    public static void main(String[] arguments) throws Exception {
        int count = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 100;
        Requires.program(PEER);
        try (Lab lab = Lab.start()) {
            List<Guest> guests = new ArrayList<>();
            for (int number = 0; number < count; number++) {
                guests.add(lab.launch(
                        "vm" + number,
                        "",
                        xml -> Lab.adding(Lab.fileDisk(lab.dir(), "vdb"))
                                .apply(xml)
                                .replace("period='1'", "period='10'")));
                guests.get(Math.max(0, number - 3)).awaitBoot();
            }
            guests.forEach(Guest::awaitBoot);
            IntStream.range(0, count)
                    .filter(number -> number % 4 == 0)
                    .forEach(number -> guests.get(number).start("mkfifo /tmp/never; exec 3<>/tmp/never; " + WRITING));
            new HostCostBenchmark(
                            lab.libvirtdPid(),
                            guests.stream()
                                    .map(guest -> lab.qemuPid(guest.name()))
                                    .toList())
                    .compare(lab.dir().resolve("state"));
        }
    }

    private void compare(Path state) throws Exception {
        Thread.sleep(PERIOD_MILLIS);
        double idleBefore = idleMillisPerSecond();
        measure(
                "virsh domstats",
                null,
                rounds -> 1e3
                        * Stream.of(Child.run(
                                                "bash",
                                                "-c",
                                                "TIMEFORMAT='%3U %3S'; time for ((i = 0; i < " + rounds
                                                        + "; i++)); do virsh -r -c qemu:///system domstats >/dev/null; done")
                                        .strip()
                                        .split(" "))
                                .mapToDouble(Double::parseDouble)
                                .sum());
        int port = Http.freePort();
        String url = "http://127.0.0.1:" + port + "/metrics";
        try (Child exporter = Child.start(Requires.program(PEER), "--web.listen-address=127.0.0.1:" + port)) {
            Http.awaitOk(url, exporter);
            measure("Debian's exporter", exporter, rounds -> scrape(exporter, url, rounds, 0));
        }
        try (DaemonProcess daemon = DaemonProcess.run(state)) {
            scrape(daemon.child(), daemon.url("/metrics"), SETTLING_ROUNDS, PERIOD_MILLIS);
            measure(
                    "virtdrift",
                    daemon.child(),
                    rounds -> scrape(daemon.child(), daemon.url("/metrics"), rounds, PERIOD_MILLIS));
            Scrape scrape = daemon.scrape();
            assertThat(scrape.find("libvirt_domain_memory_stats_used_percent"))
                    .as("every guest reports")
                    .hasSameSizeAs(qemus);
            assertThat(scrape.find("libvirt_domain_block_stats_write_requests_total"))
                    .filteredOn(disk -> disk.value() > 100)
                    .hasSize(2 * ((qemus.size() + 3) / 4));
        }
        print(idleBefore, idleMillisPerSecond());
    }

    private void print(double idleBefore, double idleAfter) {
        System.out.printf(
                "CPU in ms per 15 s for %d VMs, less the QEMUs' own use (%.0f before, %.0f after)%n%-18s %6s %9s %6s %6s %9s %8s%n",
                qemus.size(),
                15 * idleBefore,
                15 * idleAfter,
                "",
                "own",
                "libvirtd",
                "QEMUs",
                "total",
                "of virsh",
                "RSS MiB");
        ToDoubleFunction<Cost> inQemus = cost -> cost.qemus() - (idleBefore + idleAfter) / 2 * cost.seconds();
        ToDoubleFunction<Cost> total = cost -> cost.own() + cost.libvirtd() + inQemus.applyAsDouble(cost);
        for (Cost cost : costs) {
            System.out.printf(
                    "%-18s %6.0f %9.0f %6.0f %6.0f %9.2f %8.0f%n",
                    cost.name(),
                    cost.own() / ROUNDS,
                    cost.libvirtd() / ROUNDS,
                    inQemus.applyAsDouble(cost) / ROUNDS,
                    total.applyAsDouble(cost) / ROUNDS,
                    total.applyAsDouble(cost) / total.applyAsDouble(costs.get(0)),
                    cost.rssMib());
        }
    }

    private static double scrape(Child server, String url, int rounds, int pauseMillis) throws InterruptedException {
        for (int round = 0; round < rounds; round++) {
            Child.run("curl", "--silent", "--fail", "--compressed", "--noproxy", "*", "--output", "/dev/null", url);
            Thread.sleep(pauseMillis);
        }
        return Footprint.cpuMillis(server.pid());
    }

    private void measure(String name, Child server, Refresh refresh) throws Exception {
        double own = -refresh.ownMillisAfter(0);
        double daemon = -Footprint.cpuMillis(libvirtd);
        double qemu = -qemuMillis();
        long start = System.nanoTime();
        own += refresh.ownMillisAfter(ROUNDS);
        daemon += Footprint.cpuMillis(libvirtd);
        qemu += qemuMillis();
        costs.add(new Cost(
                name,
                own,
                daemon,
                qemu,
                (System.nanoTime() - start) / 1e9,
                server == null ? Double.NaN : Footprint.of(server.pid()).rssMib()));
    }

    private double idleMillisPerSecond() throws Exception {
        double before = qemuMillis();
        long start = System.nanoTime();
        Thread.sleep((long) IDLE_ROUNDS * PERIOD_MILLIS);
        return (qemuMillis() - before) / ((System.nanoTime() - start) / 1e9);
    }

    /** Without the vCPU threads, which serve no monitor. Under emulation their noise would drown what is measured. */
    private double qemuMillis() throws IOException {
        double millis = 0;
        for (long qemu : qemus) {
            millis += Footprint.cpuMillis(qemu);
            try (DirectoryStream<Path> threads = Files.newDirectoryStream(Path.of("/proc/" + qemu + "/task"))) {
                for (Path thread : threads) {
                    millis -= vcpuMillis(thread);
                }
            }
        }
        return millis;
    }

    private static double vcpuMillis(Path thread) {
        try {
            return Files.readString(thread.resolve("comm")).startsWith("CPU ")
                    ? Long.parseLong(Files.readString(thread.resolve("schedstat"))
                                    .split(" ", 2)[0])
                            / 1e6
                    : 0;
        } catch (IOException workerEnded) {
            return 0;
        }
    }
}
