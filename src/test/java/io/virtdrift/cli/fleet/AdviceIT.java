package io.virtdrift.cli.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.virtdrift.testing.Cli;
import io.virtdrift.testing.PastFleet;
import io.virtdrift.testing.PrometheusServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code pick} and {@code rebalance}, on a week in a real Prometheus. Each zone is a fleet of its own. */
@Tag("waiting")
final class AdviceIT {
    private static final String HOSTILE = "x'; rm -r ~ $(id) \u001b[2J";

    @TempDir
    private static Path dir;

    private static PrometheusServer prometheus;

    @BeforeAll
    static void start() throws IOException {
        PastFleet fleet = new PastFleet(Duration.ofHours(7 * 24 + 1), Duration.ofMinutes(1));
        PastFleet.Host hot = fleet.host("hot", "nova");
        hot.exporterPort = 9000;
        for (String name : List.of("instance-1", "instance-2")) {
            hot.vm(name, 32, AdviceIT::nightly).novaName = name.equals("instance-1") ? HOSTILE : "gpu";
        }
        fleet.export(hot, "virtdrift_hint_move_info", "domain=\"instance-2\",tie=\"a passed-through device\"", 1);
        fleet.host("nightly", "nova").vm("instance-3", 32, AdviceIT::nightly);
        fleet.host("steady", "nova").vm("instance-4", 32, hours -> 7);
        fleet.host("storage", "nova").ownCpus = 20;
        fleet.host("drained", "nova").obstacle = "drained";
        fleet.host("sick", "nova").obstacle = "trouble";

        PastFleet.Host before = fleet.host("before", "moved");
        PastFleet.Host after = fleet.host("after", "moved");
        before.vm("nomad", 8, hours -> hours > 1 ? nightly(hours) : Double.NaN);
        after.vm("nomad", 8, hours -> hours > 1 ? Double.NaN : 0.5);
        after.vm("settler", 250, AdviceIT::nightly);
        fleet.export(after, "virtdrift_disk_backend_info", "domain=\"nomad\",kind=\"local\"", 1);

        for (int number = 0; number < 20; number++) {
            PastFleet.Host host = fleet.host("kvm" + number, number < 10 ? "calm" : "burst");
            host.vm("vm" + number, 200, hours -> 4);
            host.startsByAge = number < 10 ? hours -> 0.01 : hours -> hours < 0.1 ? 1 : 0.01;
            if (number == 3) {
                List.of("size", "free", "promised")
                        .forEach(part -> fleet.export(
                                host,
                                "virtdrift_host_memory_" + part + "_bytes",
                                "page_size=\"1GiB\"",
                                (part.equals("promised") ? 40.0 : 100.0) * PastFleet.GIB));
            }
        }
        prometheus = fleet.serve(dir, Duration.ofSeconds(8));
    }

    private static double nightly(double hoursAgo) {
        return hoursAgo % 24 > 10 && hoursAgo % 24 < 16 ? 15 : 0.5;
    }

    @AfterAll
    static void stop() {
        prometheus.close();
    }

    private static Cli run(String command, String zone, String... flags) {
        return Cli.run(Stream.concat(
                        Stream.of(
                                command,
                                "--config=conf/virtdrift.conf",
                                "--prometheus.url=" + prometheus.url(),
                                "--where=zone=" + zone),
                        Stream.of(flags))
                .toArray());
    }

    @Test
    void aMoveHasItsReasonItsEffectAndALineWithNoTenantsText() {
        Cli advice = run("rebalance", "nova");

        assertThat(advice.exitCode()).as(advice.err()).isZero();
        assertThat(advice.out())
                .startsWith("1 move is worth making among 4 VMs on 6 hosts.")
                .contains(
                        "(instance-1) from hot to steady.",
                        "up to 94%",
                        "hot goes to 2% now, and would have been at most 47%",
                        "its peak from 22% to 69%",
                        "Nova's server groups")
                .contains(
                        "\n   openstack --os-compute-api-version=2.30 server migrate --live-migration --host=steady.example --wait "
                                + UUID.nameUUIDFromBytes("instance-1".getBytes(UTF_8)) + "\n")
                .containsPattern("over 75% busy for 4[012] h of the last week")
                .doesNotContain("\u001b");
        JsonObject move = JsonParser.parseString(
                        run("rebalance", "nova", "--json").out())
                .getAsJsonObject()
                .getAsJsonArray("moves")
                .get(0)
                .getAsJsonObject();
        assertThat(Stream.of("nova_name", "from", "to").map(key -> move.get(key).getAsString()))
                .containsExactly(HOSTILE, "hot", "steady");
    }

    @Test
    void aVmBringsItsPastAlongAndIsNotSentBack() {
        assertThat(run("rebalance", "moved").out())
                .startsWith("Nothing is worth moving")
                .contains("after is still strained (over 75% busy for 4");
        assertThat(run("rebalance", "calm").out()).isEqualTo("Nothing is worth moving among 10 VMs on 10 hosts.\n");
    }

    @Test
    void theRulesOfTheSettingsFileBindToo() throws IOException {
        for (String rule : List.of("{ project = shop, movable = false }", "{ name = \"instance-*\", apart = web }")) {
            assertThat(run(
                                    "rebalance",
                                    "nova",
                                    "--config=" + Files.writeString(dir.resolve("rules.conf"), "vms = [" + rule + "]"))
                            .out())
                    .as(rule)
                    .startsWith("Nothing is worth moving");
        }
    }

    @Test
    void aDrainSaysWhatMustStay() {
        Cli drain = run("rebalance", "moved", "--drain=after.example", "--uri=qemu+tls://HOST/system?a=$(id)&b=it's");

        assertThat(drain.exitCode()).isOne();
        assertThat(drain.out())
                .contains(
                        "after cannot be emptied: 1 of its 2 running VMs must stay.",
                        "settler stays: it fits on no available host (16 vCPUs, 250 GiB).",
                        "Set host.drained = true on after",
                        "virsh '--connect=qemu+tls://after/system?a=$(id)&b=it'\\''s' migrate --live --persistent --undefinesource --copy-storage-all --domain=");
        assertThat(run("rebalance", "nova", "--drain=drained").out()).isEqualTo("drained runs no VM.\n");
        assertThat(run("rebalance", "nova", "--drain=kvm1").err())
                .contains("no host with recent figures is called kvm1");
    }

    @Test
    void pickRanksByComingPeaksAndNeverOffersAHostThatIsDrainedOrInTrouble() {
        Cli pick = run("pick", "nova", "--vcpus=4", "--memory=8GiB", "--count=60", "--explain", "--seed=1");

        assertThat(pick.out().lines())
                .hasSize(60)
                .doesNotContain("drained", "sick")
                .contains("hot");
        assertThat(pick.err())
                .contains("of 4 available hosts", "drained is drained; sick is in trouble")
                .containsPattern("ROOM\\nsteady .* 22% +22%");
    }

    @Test
    void aBatchCountsItsOwnChoicesAndIsPrintedWholeOrNotAtAll() {
        assertThat(run("pick", "calm", "--memory=40g", "--count=10").out().lines())
                .hasSize(10)
                .doesNotHaveDuplicates();
        Cli tooMany = run("pick", "calm", "--memory=40g", "--count=11");
        assertThat(tooMany.out()).isEmpty();
        assertThat(tooMany.err()).contains("only 10 of the 11 VMs fit", "lacks the memory, like 9 more");
        assertThat(run("pick", "calm", "--memory=40g", "--count=11", "--memory-ratio=1.5")
                        .exitCode())
                .isZero();
        assertThat(run("pick", "calm", "--memory=60GiB", "--page-size=1GiB").out())
                .isEqualTo("kvm3\n");
        assertThat(run("pick", "calm", "--memory=61GiB", "--page-size=1GiB").err())
                .contains("no host can take a VM", "the most room is 60 GiB");
    }

    @Test
    void kWidensInABurstOfStartsWithNoQueryOrRuleToWrite() {
        assertThat(run("pick", "calm", "--explain").err()).containsPattern("K = [1-4] of 10 available hosts, in calm");
        assertThat(run("pick", "burst", "--explain").err())
                .containsPattern("K = [6-9] of 10 available hosts, in a burst");
    }
}
