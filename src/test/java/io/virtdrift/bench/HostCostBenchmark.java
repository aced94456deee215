package io.virtdrift.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.testing.Child;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Guest;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.Requires;
import io.virtdrift.testing.Scrape;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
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
    private static final int TURNS = 4;

    /** A minute, which is how often the daemon reads what stands still. */
    private static final int ROUNDS_PER_TURN = 4;

    private static final int SETTLING_ROUNDS = 8;

    /** Before and after a peer's calls, to show the QEMUs' idle use. */
    private static final int REST_MILLIS = 3000;

    private static final String WRITING = "while :; do echo >/dev/vda; echo >/dev/vdb; read -t 1 </tmp/never; done";

    private final long libvirtd;
    private final List<QemuMeter> qemus;

    /** CPU milliseconds for each round. */
    private record Cost(double own, double libvirtd, double qemus) {
        static Cost meanOf(List<Cost> turns) {
            return new Cost(
                    turns.stream().mapToDouble(Cost::own).sum() / turns.size(),
                    turns.stream().mapToDouble(Cost::libvirtd).sum() / turns.size(),
                    turns.stream().mapToDouble(Cost::qemus).sum() / turns.size());
        }

        double total() {
            return own + libvirtd + qemus;
        }
    }

    private HostCostBenchmark(long libvirtd, List<QemuMeter> qemus) {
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
            List<QemuMeter> qemus = new ArrayList<>();
            for (Guest guest : guests) {
                qemus.add(new QemuMeter(lab.qemuPid(guest.name())));
            }
            Path state = Files.createTempDirectory(Path.of("target"), "host-cost");
            // A daemon costs most once it scores and saves its models. The one that is measured starts with these.
            try (DaemonProcess first = DaemonProcess.run(state, "--detector.warm-up=60s")) {
                await().atMost(Duration.ofMinutes(10))
                        .pollInterval(Duration.ofSeconds(5))
                        .until(() -> scored(first.scrape()) == count);
            }
            new HostCostBenchmark(lab.libvirtdPid(), qemus).compare(state);
        }
    }

    /** The three take turns, so that a change in the machine's speed meets them all. */
    private void compare(Path state) throws Exception {
        int port = Http.freePort();
        String url = "http://127.0.0.1:" + port + "/metrics";
        List<Cost> ours = new ArrayList<>();
        List<Cost> virsh = new ArrayList<>();
        List<Cost> debian = new ArrayList<>();
        try (Child exporter = Child.start(Requires.program(PEER), "--web.listen-address=127.0.0.1:" + port);
                DaemonProcess daemon = DaemonProcess.run(state)) {
            Http.awaitOk(url, exporter);
            Child process = daemon.child();
            scrape(process, daemon.url("/metrics"), SETTLING_ROUNDS - 1, PERIOD_MILLIS);
            for (int turn = 0; turn < TURNS; turn++) {
                // After a stop, the daemon takes up to a round and a half to be back on its schedule.
                Thread.sleep(PERIOD_MILLIS * 3 / 2);
                ours.add(measure(() -> scrape(process, daemon.url("/metrics"), ROUNDS_PER_TURN, PERIOD_MILLIS), 0));
                Child.signal("STOP", process.pid());
                try {
                    virsh.add(measure(HostCostBenchmark::domstats, REST_MILLIS));
                    debian.add(measure(() -> scrape(exporter, url, ROUNDS_PER_TURN, 0), REST_MILLIS));
                } finally {
                    Child.signal("CONT", process.pid());
                }
            }
            System.out.printf(
                    "CPU in ms per 15 s for %d VMs%n%-18s %6s %9s %6s %6s %9s %8s  %s%n",
                    qemus.size(), "", "own", "libvirtd", "QEMUs", "total", "of virsh", "RSS MiB", "in each turn");
            print("virsh domstats", virsh, virsh, Double.NaN);
            print(
                    "Debian's exporter",
                    debian,
                    virsh,
                    Footprint.of(exporter.pid()).rssMib());
            print("virtdrift", ours, virsh, Footprint.of(process.pid()).rssMib());
            Thread.sleep(PERIOD_MILLIS);
            Scrape scrape = daemon.scrape();
            assertThat(scored(scrape)).isEqualTo(qemus.size());
            assertThat(scrape.find("libvirt_domain_memory_stats_used_percent"))
                    .as("every guest reports")
                    .hasSameSizeAs(qemus);
            assertThat(scrape.find("libvirt_domain_block_stats_write_requests_total"))
                    .filteredOn(disk -> disk.value() > 100)
                    .hasSize(2 * ((qemus.size() + 3) / 4));
        }
    }

    private static int scored(Scrape scrape) {
        return scrape.find("virtdrift_anomaly_score").size();
    }

    private static void print(String name, List<Cost> turns, List<Cost> virsh, double rssMib) {
        Cost cost = Cost.meanOf(turns);
        System.out.printf(
                "%-18s %6.0f %9.0f %6.0f %6.0f %9.2f %8.0f  %s%n",
                name,
                cost.own(),
                cost.libvirtd(),
                cost.qemus(),
                cost.total(),
                cost.total() / Cost.meanOf(virsh).total(),
                rssMib,
                IntStream.range(0, TURNS)
                        .mapToObj(turn -> "%.2f"
                                .formatted(turns.get(turn).total()
                                        / virsh.get(turn).total()))
                        .toList());
    }

    /** Returns the CPU milliseconds of virsh itself. */
    private static double domstats() {
        String times = Child.run(
                "bash",
                "-c",
                "TIMEFORMAT='%3U %3S'; time for ((i = 0; i < " + ROUNDS_PER_TURN
                        + "; i++)); do virsh -r -c qemu:///system domstats >/dev/null; done");
        return 1e3
                * Stream.of(times.strip().split(" "))
                        .mapToDouble(Double::parseDouble)
                        .sum();
    }

    /** Returns the CPU milliseconds of the server meanwhile. */
    private static double scrape(Child server, String url, int rounds, int periodMillis) throws InterruptedException {
        double before = Footprint.cpuMillis(server.pid());
        for (int round = 0; round < rounds; round++) {
            long start = System.nanoTime();
            Child.run("curl", "--silent", "--fail", "--compressed", "--noproxy", "*", "--output", "/dev/null", url);
            Thread.sleep(Math.max(0, periodMillis - (System.nanoTime() - start) / 1_000_000));
        }
        return Footprint.cpuMillis(server.pid()) - before;
    }

    /** {@code turn} returns the collector's own CPU milliseconds. */
    private Cost measure(Callable<Double> turn, int restMillis) throws Exception {
        FutureTask<Double> own = new FutureTask<>(() -> {
            Thread.sleep(restMillis);
            double millis = turn.call();
            Thread.sleep(restMillis);
            return millis;
        });
        for (QemuMeter qemu : qemus) {
            qemu.begin();
        }
        double libvirtdBefore = Footprint.cpuMillis(libvirtd);
        Thread worker = new Thread(own);
        worker.start();
        while (worker.isAlive()) {
            worker.join(1000);
            for (QemuMeter qemu : qemus) {
                qemu.tick();
            }
        }
        return new Cost(
                own.get() / ROUNDS_PER_TURN,
                (Footprint.cpuMillis(libvirtd) - libvirtdBefore) / ROUNDS_PER_TURN,
                qemus.stream().mapToDouble(QemuMeter::answeringMillis).sum() / ROUNDS_PER_TURN);
    }
}
