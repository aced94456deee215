package io.virtdrift.bench;

import static org.awaitility.Awaitility.await;

import io.virtdrift.testing.Child;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.Lab;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/** Times the short commands, and the daemon from launch to its first scrape, beside a bare JVM. */
public final class CommandsBenchmark {
    private static final int LAUNCHES = 9;

    private CommandsBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        System.out.println("| Median (worst) of " + LAUNCHES + " | ms |\n|---|---|");
        time("`java -version`", () -> Child.run(Path.of(System.getProperty("java.home"), "bin/java"), "-version"));
        for (String command : List.of(
                "--help",
                "run --help",
                "check-config conf/virtdrift.conf",
                "hint --index 3650 --nodes 9000 --available 7000",
                "completion")) {
            time("`" + command + "`", () -> Child.run((Object[]) ("bin/virtdrift " + command).split(" ")));
        }
        try (Lab lab = Lab.start()) {
            int started = 0;
            for (int vms : List.of(1, 10, 100)) {
                while (started < vms) {
                    lab.halted("guest" + started++);
                }
                time(
                        "`doctor`, " + vms + " VMs",
                        () -> Child.run("bin/virtdrift", "doctor", "--state.dir=" + lab.dir()));
                timeDaemon(lab.dir().resolve("state"), vms);
                timeOrders(lab.dir().resolve("state"), vms);
            }
        }
    }

    private static void timeDaemon(Path state, int vms) {
        Timings answers = new Timings();
        Timings complete = new Timings();
        for (int launch = 0; launch < LAUNCHES; launch++) {
            long start = System.nanoTime();
            try (DaemonProcess daemon = DaemonProcess.run(state)) {
                answers.add(System.nanoTime() - start);
                await().atMost(Duration.ofMinutes(1))
                        .until(() -> daemon.scrape()
                                        .find("virtdrift_last_sample_timestamp_seconds")
                                        .size()
                                == vms);
                complete.add(System.nanoTime() - start);
            }
        }
        print("`run` until `/metrics` answers, " + vms + " VMs", answers);
        print("`run` until every VM is read in full, " + vms + " VMs", complete);
    }

    private static void timeOrders(Path state, int vms) throws Exception {
        try (DaemonProcess daemon = DaemonProcess.run(state)) {
            daemon.awaitValue(count -> count == vms, "libvirt_domains");
            time(
                    "`explain`, from the journal, " + vms + " VMs",
                    () -> Child.run("bin/virtdrift", "explain", "guest0", "--url=" + daemon.url("")));
            for (String order : List.of("accept", "forget")) {
                time(
                        "`" + order + "`, " + vms + " VMs",
                        () -> Child.run("bin/virtdrift", order, "guest0", DaemonProcess.controlFlag(daemon.port())));
            }
        }
    }

    private static void time(String title, Callable<String> command) throws Exception {
        Timings timings = new Timings();
        for (int launch = 0; launch < LAUNCHES; launch++) {
            timings.time(command);
        }
        print(title, timings);
    }

    private static void print(String title, Timings timings) {
        System.out.printf("| %s | %.0f (%.0f) |%n", title, timings.percentile(50), timings.percentile(100));
    }
}
