package io.virtdrift.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import io.virtdrift.testing.Child;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.PastFleet;
import io.virtdrift.testing.PrometheusServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/** Times {@code rebalance}, {@code pick} and {@code agent-check} on a week in a real Prometheus: {@code bin/bench fleet-advice HOSTS SCRAPE_SECONDS LOADING_SECONDS}. */
public final class FleetAdviceBenchmark {
    private static final int VMS_PER_HOST = 40;

    private FleetAdviceBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        if (arguments.length != 3) {
            System.err.println(
                    "usage: bin/bench fleet-advice HOSTS SCRAPE_SECONDS LOADING_SECONDS, where the last is about as long as loading the week takes");
            System.exit(2);
        }
        PastFleet fleet = new PastFleet(Duration.ofDays(7), Duration.ofSeconds(Long.parseLong(arguments[1])));
        Random random = new Random(1);
        for (int number = 0; number < Integer.parseInt(arguments[0]); number++) {
            PastFleet.Host host = fleet.host("kvm" + number, "all");
            for (int vm = 0; vm < VMS_PER_HOST; vm++) {
                double start = 6 * random.nextDouble();
                double cpus = 4.5 * Math.pow(random.nextDouble(), 6);
                host.vm(
                        "vm" + number + "-" + vm,
                        1 + random.nextInt(8),
                        hours -> ((hours + start) % 24 < 9 ? cpus : 0.05) * random.nextDouble(0.8, 1.2));
            }
            fleet.export(host, "virtdrift_hint_weight_ratio", "domain=\"vm" + number + "-0\"", 0.5);
        }
        Path dir = Files.createTempDirectory(Path.of("target"), "fleet");
        long began = System.nanoTime();
        try (PrometheusServer prometheus = fleet.serve(dir, Duration.ofSeconds(Long.parseLong(arguments[2])))) {
            System.out.printf("loaded in %.0f s%n", (System.nanoTime() - began) / 1e9);
            timeResponder(prometheus);
            for (String command : List.of(
                    "pick --vcpus=4 --memory=8GiB",
                    "pick --vcpus=4 --memory=8GiB --count=1000",
                    "rebalance",
                    "rebalance --drain=kvm1")) {
                long start = System.nanoTime();
                try (Child child = Child.start((Object[])
                        ("bin/virtdrift " + command + " --prometheus.url=" + prometheus.url()).split(" ", -1))) {
                    child.awaitExit(Duration.ofMinutes(10));
                    System.out.printf(
                            "%s: %.1f s; %s%n",
                            command,
                            (System.nanoTime() - start) / 1e9,
                            child.output().lines().findFirst().orElse(""));
                }
            }
        } finally {
            Child.run("rm", "-r", dir);
        }
    }

    private static void timeResponder(PrometheusServer prometheus) throws Exception {
        int port = Http.freePort();
        long start = System.nanoTime();
        try (Child responder = Child.start(
                "bin/virtdrift",
                "agent-check",
                "--prometheus.url=" + prometheus.url(),
                "--haproxy.listen-address=127.0.0.1:" + port)) {
            await().atMost(Duration.ofMinutes(1))
                    .ignoreExceptions()
                    .until(() -> ask(port).contains("50%"));
            double firstSeconds = (System.nanoTime() - start) / 1e9;
            Timings replies = new Timings();
            for (int request = 0; request < 100; request++) {
                replies.time(() -> ask(port));
            }
            System.out.printf(
                    "agent-check: %.1f s to its first lowered weight, then %.1f ms for a reply%n",
                    firstSeconds, replies.percentile(50));
        }
    }

    private static String ask(int port) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write("100 vm0-0\n".getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
