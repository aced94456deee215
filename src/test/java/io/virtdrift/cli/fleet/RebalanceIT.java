package io.virtdrift.cli.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonArray;
import com.google.gson.JsonParser;
import io.virtdrift.source.live.kernel.CpuList;
import io.virtdrift.testing.Child;
import io.virtdrift.testing.Cli;
import io.virtdrift.testing.DaemonProcess;
import io.virtdrift.testing.HaproxyServer;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Lab;
import io.virtdrift.testing.PrometheusServer;
import io.virtdrift.testing.Requires;
import io.virtdrift.testing.Spinner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole loop, with two real libvirtds, a real Prometheus and a real HAProxy. */
final class RebalanceIT {
    private static final String STEAL = "max(virtdrift_cpu_steal_ratio)";

    @TempDir
    private Path dir;

    @Test
    void theAdvisedLineEndsTheStealAndTheBalancerFollowsTheVm() throws IOException {
        Requires.that(Runtime.getRuntime().availableProcessors() > 1, "two hosts need a CPU each");
        int[] ports = {Http.freePort(), Http.freePort(), Http.freePort()};
        try (Lab lab = Lab.start();
                Child second = lab.startSecondHost()) {
            Files.createSymbolicLink(lab.dir().resolve("first"), Path.of("/run/libvirt"));
            confine(lab.libvirtdPid(), 0);
            confine(second.pid(), 1);
            for (String name : List.of("one", "two")) {
                lab.create(Spinner.xml(lab, name).replace("<target dev='vda'/>", "<target dev='vda'/><readonly/>"));
            }
            try (DaemonProcess source =
                            DaemonProcess.start("run", ports[0], dir.resolve("first"), "--sample.interval=2s");
                    DaemonProcess target =
                            DaemonProcess.runBeside(second, ports[1], dir.resolve("second"), "--sample.interval=2s");
                    PrometheusServer prometheus =
                            PrometheusServer.start(dir.resolve("prometheus"), configuration(source, target));
                    Child responder = Child.start(
                            "bin/virtdrift",
                            "agent-check",
                            "--config=conf/virtdrift.conf",
                            "--prometheus.url=" + prometheus.url(),
                            "--haproxy.listen-address=127.0.0.1:" + ports[2]);
                    HaproxyServer haproxy = HaproxyServer.start(
                            dir,
                            ports[2],
                            HaproxyServer.server("one", "127.0.0.1:" + ports[0], 100, "one")
                                    + HaproxyServer.server(
                                            "two", "127.0.0.1:" + ports[0], 100, lab.virsh("domuuid", "two"))
                                    + HaproxyServer.server("typo", "127.0.0.1:" + ports[0], 100, "tow"),
                            text -> text.replace("agent-inter 2s", "agent-inter 200ms"))) {
                soon().until(() ->
                        prometheus.value(STEAL) > 0.4 && haproxy.weight("one") < 80 && haproxy.weight("two") < 80);
                assertThat(responder.output())
                        .containsOnlyOnce("HAProxy asks for \"tow\", and gets 100%: no running VM");
                Object[] rebalance = {
                    "rebalance",
                    "--json",
                    "--config=conf/virtdrift.conf",
                    "--prometheus.url=" + prometheus.url(),
                    "--uri=qemu:///system?socket=" + lab.dir() + "/HOST/libvirt-sock"
                };

                JsonArray moves = moves(Cli.run(rebalance));
                assertThat(moves).hasSize(1);
                Child.run(
                        "sh",
                        "-c",
                        moves.get(0).getAsJsonObject().get("command").getAsString());

                soon().until(() -> prometheus.value("count(virtdrift_cpu_steal_ratio < 0.2)") == 2
                        && haproxy.weight("one") > 80
                        && haproxy.weight("two") > 80);
                assertThat(target.scrape().value("virtdrift_vm_starts_total")).isOne();
                assertThat(moves(Cli.run(rebalance))).isEmpty();
                assertThat(responder.stop()).isZero();
            } finally {
                Child.run(
                        "sh",
                        "-c",
                        "for file in " + lab.dir()
                                + "/second/qemu/???.pid; do [ ! -f $file ] || kill -KILL $(cat $file); done");
            }
        }
    }

    /** A hook does it, since libvirt lets each QEMU have all CPUs, whichever libvirtd itself has. */
    private static void confine(long libvirtdPid, int cpu) throws IOException {
        Path hook = Files.createDirectories(Path.of("/proc/" + libvirtdPid + "/root/etc/libvirt/hooks"))
                .resolve("qemu");
        String allowed = Files.readString(Path.of("/proc/self/status"))
                .replaceFirst("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1");
        Files.writeString(
                hook,
                "#!/bin/sh\n[ $2 != started ] || taskset -a -p -c "
                        + CpuList.parse(allowed).stream().toArray()[cpu] + " $(cat /run/libvirt/qemu/$1.pid) >&2\n");
        assertThat(hook.toFile().setExecutable(true)).isTrue();
        Child.signal("HUP", libvirtdPid);
    }

    /** On a larger machine two guests would be no strain, so each host counts as two CPUs, whatever it has. */
    private String configuration(DaemonProcess source, DaemonProcess target) throws IOException {
        Path rules = Files.writeString(
                dir.resolve("rules.yml"),
                "groups: [{name: size, rules: [{record: virtdrift_host_cpus, expr: 2 * up}]}]");
        return """
        global: {scrape_interval: 1s, evaluation_interval: 1s}
        rule_files: ['%s']
        scrape_configs:
          - job_name: kvm
            static_configs:
              - {targets: ['127.0.0.1:%s'], labels: {instance: first}}
              - {targets: ['127.0.0.1:%s'], labels: {instance: second}}
            metric_relabel_configs: [{source_labels: [__name__], regex: virtdrift_host_cpus, action: drop}]
        """.formatted(rules, source.port(), target.port());
    }

    private static JsonArray moves(Cli rebalance) {
        assertThat(rebalance.exitCode()).as(rebalance.err()).isZero();
        return JsonParser.parseString(rebalance.out()).getAsJsonObject().getAsJsonArray("moves");
    }

    private static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(90)).pollInterval(Duration.ofMillis(500));
    }
}
