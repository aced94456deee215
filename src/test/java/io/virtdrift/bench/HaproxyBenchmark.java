package io.virtdrift.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Guest;
import io.virtdrift.testing.HaproxyServer;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.Spinner;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Request latency through HAProxy with and without the weight hint: {@code bin/bench haproxy [SECONDS]}. Two guests
 * each have a host CPU and serve a CPU-bound page, and a neighbour spins on the first one's CPU.
 */
public final class HaproxyBenchmark {
    /** The offered load, as a share of what the two guests could serve undisturbed. */
    private static final double LOAD = 0.5;

    private static final int WARM_UP_SECONDS = 5;
    private static final AtomicInteger FAILURES = new AtomicInteger();
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private HaproxyBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        int seconds = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 60;
        int agentPort = Http.freePort();
        try (Lab lab = Lab.start()) {
            List<Guest> guests = lab.boot("web-0", "web-1");
            StringBuilder servers = new StringBuilder();
            for (int cpu = 0; cpu < guests.size(); cpu++) {
                Guest guest = guests.get(cpu);
                guest.pinTo(cpu);
                guest.run(
                        "mkdir -p /tmp/www/cgi-bin; cd /tmp/www; printf '%s\\n' '#!/bin/sh' 'i=0; while [ $i -lt 600 ]; do i=$((i+1)); done' 'echo; echo ok' >cgi-bin/work; chmod +x cgi-bin/work");
                // The server orphans each CGI process, and the guest's init reaps none, so a shell of its own stands
                // in.
                guest.start("unshare -pf sh -c \"httpd -f & wait\"");
                await().ignoreExceptions()
                        .until(() -> Http.get("http://" + guest.address() + "/cgi-bin/work")
                                        .statusCode()
                                == 200);
                servers.append(HaproxyServer.server(guest.name(), guest.address() + ":80", 100, guest.name()));
            }
            double capacity = guests.parallelStream()
                    .mapToDouble(guest -> throughput(guest.address()))
                    .sum();
            double perSecond = LOAD * capacity;
            System.out.printf(
                    Locale.ROOT,
                    "Undisturbed, the guests serve %.0f requests a second; offering %.0f.%n",
                    capacity,
                    perSecond);
            Spinner.start(lab, "neighbour", 0);
            try (DaemonProcess daemon = DaemonProcess.run(
                    lab.dir().resolve("state"),
                    "--sample.interval=3s",
                    "--haproxy.listen-address=127.0.0.1:" + agentPort)) {
                for (String balance : List.of("roundrobin", "leastconn")) {
                    for (boolean hinted : new boolean[] {false, true}) {
                        UnaryOperator<String> edit = text -> text.replace("balance roundrobin", "balance " + balance)
                                .replace(" check agent-check ", hinted ? " agent-check " : " ");
                        try (HaproxyServer haproxy =
                                HaproxyServer.start(lab.dir(), agentPort, servers.toString(), edit)) {
                            double[] millis = offer("127.0.0.1:" + haproxy.port(), perSecond, seconds);
                            System.out.printf(
                                    Locale.ROOT,
                                    "%-10s hint=%-5s %d requests, %d failed: mean %.0f ms, median %.0f ms, p99 %.0f ms; last weights %d and %d%n",
                                    balance,
                                    hinted,
                                    millis.length,
                                    FAILURES.getAndSet(0),
                                    Arrays.stream(millis).average().orElseThrow(),
                                    millis[millis.length / 2],
                                    millis[(int) (millis.length * 0.99)],
                                    haproxy.weight("web-0"),
                                    haproxy.weight("web-1"));
                        }
                    }
                }
                assertThat(daemon.child().stop()).isZero();
            }
        }
    }

    /** Requests a second, with several under way at once, as they will be under load. */
    private static double throughput(String address) {
        long start = System.nanoTime();
        int batches = 40;
        int together = 4;
        for (int batch = 0; batch < batches; batch++) {
            Stream.generate(() -> request(address, start))
                    .limit(together)
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        return batches * together / ((System.nanoTime() - start) / 1e9);
    }

    /** Poisson arrivals, the same for every case, that do not wait for replies. Returns the sorted latencies. */
    private static double[] offer(String address, double perSecond, int seconds) {
        SplittableRandom random = new SplittableRandom(1);
        List<CompletableFuture<Double>> scored = new ArrayList<>();
        long start = System.nanoTime();
        for (double time = 0; time < WARM_UP_SECONDS + seconds; time += random.nextExponential() / perSecond) {
            long due = start + (long) (time * 1e9);
            while (System.nanoTime() < due) {
                LockSupport.parkNanos(due - System.nanoTime());
            }
            CompletableFuture<Double> reply = request(address, due);
            if (time >= WARM_UP_SECONDS) {
                scored.add(reply);
            }
        }
        return scored.stream().mapToDouble(CompletableFuture::join).sorted().toArray();
    }

    private static CompletableFuture<Double> request(String address, long dueNanos) {
        return CLIENT.sendAsync(
                        HttpRequest.newBuilder(URI.create("http://" + address + "/cgi-bin/work"))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .handle((response, failure) -> {
                    FAILURES.addAndGet(failure == null && response.body().contains("ok") ? 0 : 1);
                    return (System.nanoTime() - dueNanos) / 1e6;
                });
    }
}
