package io.virtdrift.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.virtdrift.monitoring.AlertPath.Notification;
import io.virtdrift.report.Condition;
import io.virtdrift.report.Severity;
import io.virtdrift.testing.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Storage that 200 hosts share slows down. */
final class SharedStorageIT {
    private static final int HOSTS = 200;
    private static final int VMS_A_HOST = 10;

    /** By then each VM's own alert and each host's would have been sent. */
    private static final double LAST_MINUTE = 17;

    @Test
    void itIsOnePageThatNamesTheBackendAndCountsVmsAndHosts(@TempDir Path dir) throws IOException {
        List<ScriptedHost> hosts = IntStream.range(0, HOSTS)
                .mapToObj(host -> new ScriptedHost(VMS_A_HOST, page -> slow(page, 1 + host % 6)))
                .toList();
        try (AlertPath path =
                new AlertPath(dir, hosts.stream().map(ScriptedHost::port).toList())) {
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> hosts.stream().allMatch(host -> host.minute() > LAST_MINUTE));

            assertThat(path.received()).map(Notification::describe).containsExactly("pages: VirtdriftStorageSlow");
            assertThat(path.received().get(0).alerts())
                    .singleElement()
                    .satisfies(alert -> assertThat(alert.annotations())
                            .containsEntry("summary", "ceph volumes is slow for 696 VMs")
                            .containsEntry(
                                    "description",
                                    "696 of its 2000 VMs are harmed, on 200 hosts. Their own alerts are held back."));

            Cli status = Cli.run(
                    "status",
                    "--fleet",
                    "--top=30",
                    "--prometheus.url=" + path.prometheus().url());
            assertThat(status.out())
                    .as(status::err)
                    .startsWith("Hosts: 200, of which 200 in need of a look. VMs: 2,000, of which 896.")
                    .hasLineCount(1 + 2 * 32)
                    .containsPattern("DETAIL\ncritical +127.0.0.1:\\d+ +10 +6 +1 ");
        } finally {
            hosts.forEach(ScriptedHost::close);
        }
    }

    /** The host suffers too, and one more of its VMs falls silent as it waits. */
    private static void slow(ScriptedHost.Page page, int vms) {
        page.host("virtdrift_host_condition_info{kind=\"slowed\",severity=\"warning\"}", 1);
        page.condition(VMS_A_HOST - 1, Condition.Kind.SILENT);
        for (int vm = 0; vm < vms; vm++) {
            if (page.during(vm / 4.0, Double.MAX_VALUE)) {
                page.condition(vm, Condition.Kind.SLOWED, Severity.CRITICAL);
                page.storage(vm, "slow");
            }
        }
    }
}
