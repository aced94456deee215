package io.virtdrift.bench;

import io.virtdrift.reading.VmReading;
import io.virtdrift.testing.Backfill;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.PrometheusServer;
import io.virtdrift.testing.Scrape;
import io.virtdrift.testing.ScriptedVm;
import io.virtdrift.testing.WorkingVm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times learning, {@code replay --all} and {@code explain} on a fortnight in a real Prometheus. The argument is the number of VMs. */
public final class HistoryBenchmark {
    private static final Duration PAST = Duration.ofDays(14);

    /** The blocks that promtool makes, each of which it reads its whole input for. */
    private static final long BLOCK_MILLIS = Duration.ofHours(54).toMillis();

    private HistoryBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        int count = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 200;
        Path dir = Files.createTempDirectory(Path.of("target"), "history");
        List<WorkingVm> vms = backfill(dir, count);
        try (PrometheusServer prometheus = PrometheusServer.start(dir, "{}", "--storage.tsdb.retention.time=20d");
                Lab lab = Lab.start()) {
            String url = "--prometheus.url=" + prometheus.url();
            for (int run = 0; run < 3; run++) {
                time("explain", "explain", "vm0", "--at=1h", url);
            }
            time("replay --all", "replay", "--all", "--since=14d", url);
            learn(lab, dir.resolve("one"), vms.subList(0, 1), 0, url);
            learn(lab, dir.resolve("all"), vms.subList(0, Math.min(100, count)), 1, url);
        } finally {
            Child.run("rm", "-r", dir);
        }
    }

    /** Every twentieth VM is scraped each 15 s, and the others each minute, since promtool loads only a million samples a second. */
    private static List<WorkingVm> backfill(Path dir, int count) throws IOException {
        Instant end = Instant.now().truncatedTo(ChronoUnit.MINUTES);
        List<WorkingVm> vms = IntStream.range(0, count)
                .mapToObj(vm -> new WorkingVm("vm" + vm, vm, end.minus(PAST)))
                .toList();
        for (long from = end.minus(PAST).toEpochMilli();
                from < end.toEpochMilli();
                from = (from / BLOCK_MILLIS + 1) * BLOCK_MILLIS) {
            long until = Math.min(end.toEpochMilli(), (from / BLOCK_MILLIS + 1) * BLOCK_MILLIS)
                    - 1000L * ScriptedVm.STEP_SECONDS;
            Backfill past = new Backfill(dir);
            for (int number = 0; number < count; number++) {
                WorkingVm vm = vms.get(number);
                while (vm.vm.now.epochMillis() < until) {
                    VmReading reading = vm.next();
                    if (number % 20 == 0 || vm.vm.now.epochMillis() % 60_000 == 0) {
                        past.scrape("kvm" + number / 40, reading);
                    }
                }
            }
            Files.delete(past.load());
        }
        return vms;
    }

    private static void time(String title, Object... arguments) throws InterruptedException {
        long start = System.nanoTime();
        double peakMib = 0;
        try (Child command = Child.start(
                Stream.concat(Stream.of("bin/virtdrift"), Stream.of(arguments)).toArray())) {
            while (command.alive()) {
                peakMib = Math.max(peakMib, rssMib(command));
                Thread.sleep(50);
            }
            System.out.printf(
                    "%s: %.1f s, at most %.0f MiB%n%s%n",
                    title, (System.nanoTime() - start) / 1e9, peakMib, command.output());
        }
    }

    /** The first {@code running} of the VMs have been started already. */
    private static void learn(Lab lab, Path state, List<WorkingVm> vms, int running, String url)
            throws InterruptedException {
        vms.stream()
                .skip(running)
                .forEach(vm -> lab.create(lab.haltedXml(vm.vm.name, "")
                        .replaceFirst("<uuid>.*?</uuid>", "<uuid>" + vm.vm.uuid + "</uuid>")));
        long start = System.nanoTime();
        try (DaemonProcess daemon = DaemonProcess.run(state, url)) {
            double slowestMillis = 0;
            double oldestTickSeconds = 0;
            double peakMib = 0;
            for (int learned = 0; learned < vms.size(); Thread.sleep(vms.size() == 1 ? 500 : 15_000)) {
                long asked = System.nanoTime();
                String page = Http.get(daemon.url("/metrics")).body();
                slowestMillis = learned == 0 ? 0 : Math.max(slowestMillis, (System.nanoTime() - asked) / 1e6);
                Scrape scrape = Scrape.parse(page);
                oldestTickSeconds = Math.max(
                        oldestTickSeconds,
                        System.currentTimeMillis() / 1e3 - scrape.value("virtdrift_last_tick_timestamp_seconds"));
                peakMib = Math.max(peakMib, rssMib(daemon.child()));
                learned = scrape.find("virtdrift_model_history_seconds").size();
            }
            System.out.printf(
                    "%d VMs learned in %.0f s; the slowest scrape took %.0f ms, and the oldest tick was %.1f s old; RSS was at most %.0f MiB, and is %.0f%n",
                    vms.size(),
                    (System.nanoTime() - start) / 1e9,
                    slowestMillis,
                    oldestTickSeconds,
                    peakMib,
                    rssMib(daemon.child()));
        }
    }

    private static double rssMib(Child child) {
        try {
            return Footprint.of(child.pid()).rssMib();
        } catch (IOException | UncheckedIOException ended) {
            return 0;
        }
    }
}
