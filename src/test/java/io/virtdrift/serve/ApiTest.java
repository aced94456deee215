package io.virtdrift.serve;

import static io.virtdrift.testing.Reports.vm;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.virtdrift.detect.MapView;
import io.virtdrift.reading.Crash;
import io.virtdrift.reading.JobReading;
import io.virtdrift.reading.VmDefinition;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.report.Episode;
import io.virtdrift.report.Findings;
import io.virtdrift.report.History;
import io.virtdrift.report.Identity;
import io.virtdrift.report.Marks;
import io.virtdrift.report.Suspect;
import io.virtdrift.sample.CpuShare;
import io.virtdrift.sample.Watch;
import io.virtdrift.testing.Http;
import io.virtdrift.testing.Reports;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ApiTest {
    private final Served served = Served.plain(Reports.of());

    @AfterEach
    void stop() {
        served.close();
    }

    @Test
    void ranksHarmThenWarningsThenWhatExplainsThem() {
        served.publish(Reports.of(
                vm("off").inactive(),
                vm("quiet"),
                vm("new").with(vm -> {
                    vm.watch = Watch.WARMING_UP;
                    vm.findings = Findings.NONE;
                }),
                paused("napping", 1),
                vm("moving").with(vm -> {
                    vm.watch = Watch.MIGRATING;
                    vm.job = new JobReading(
                            2,
                            0,
                            0,
                            JobReading.Progress.NONE,
                            new JobReading.Progress(100, 60, 40),
                            JobReading.Progress.NONE);
                }),
                vm("busy").with(vm -> vm.burst = Reports.BURSTING),
                vm("capped").with(vm -> vm.share = new CpuShare(0.5, 0, 0.5)),
                accepted("changed", Duration.ofHours(1)),
                inNova("hog", "build-1").with(vm -> vm.suspectRatio = 0.8),
                vm("frozen").assessed(Reports.SLOW_DISK).with(vm -> {
                    vm.watch = Watch.UNOBSERVABLE;
                    vm.timedOut = true;
                }),
                vm("slowed").with(vm -> vm.share = new CpuShare(0.5, 0.15, 0)),
                vm("odd").assessed(Reports.assessment(4, true, Double.NaN)),
                vm("odder").assessed(Reports.SLOW_DISK),
                vm("starved").with(vm -> {
                    vm.share = new CpuShare(0.5, 0.5, 0);
                    vm.suspects = List.of(new Suspect(new Identity(vm("hog").uuid(), "hog", "build-1"), 0.8, 1, 0.1));
                }),
                vm("leaking").assessed(Reports.assessment(4, true, 600)),
                paused("panicked", 10)
                        .with(vm -> vm.marks =
                                Marks.NONE.withCrash(new Crash(Reports.NOW.epochMillis(), Crash.Cause.GUEST))),
                paused("disk-full", 5),
                accepted("settled", Duration.ofDays(1))));

        assertThat(served.json("/api/v1/vms").getAsJsonArray("vms"))
                .map(ApiTest::inOneLine)
                .containsExactly(
                        "disk-full critical io_error: paused by an I/O error at disk vda on nfs filer:/images",
                        "starved critical starved: waits for a host CPU 50% of the time; the likeliest cause is hog (build-1)",
                        "panicked warning crashed: the guest panicked",
                        "leaking warning memory_nearly_full: disk latency 31 ms, usually 1.5 ms; CPU use 50%, usually 25%; memory full in 10 min",
                        "slowed warning losing_cpu: waits for a host CPU 15% of the time; no neighbour stands out",
                        "frozen warning unobservable: no answer from its QEMU, so it is not scored",
                        "odder notice anomalous: disk latency 31 ms, usually 1.5 ms; CPU use 50%, usually 25%",
                        "odd notice anomalous: disk latency 31 ms, usually 1.5 ms; CPU use 50%, usually 25%",
                        "hog notice suspect: bears 80% of the blame for the CPU that other VMs lose",
                        "changed notice new_normal: a lasting change was accepted: disk latency 31 ms, usually 1.5 ms; CPU use 50%, usually 25%",
                        "capped notice throttled: held back by its own CPU quota 50% of the time",
                        "busy notice bursting: packets 9,200/s, when calm 99/s",
                        "moving notice migrating: 60% of its memory copied",
                        "napping notice paused: paused (user)",
                        "new ok warming_up: learning what is normal, 0% done",
                        "quiet ok normal: ",
                        "settled ok normal: ",
                        "off inactive inactive: shut off (shutdown)");
    }

    @Test
    void theDetailHasCausesEpisodesHistoryAndTheMap() {
        served.publish(Reports.of(vm("db").assessed(Reports.SLOW_DISK)));

        JsonObject db = served.json("/api/v1/vms/db");

        assertThat(db.getAsJsonArray("causes").get(0)).isEqualTo(JsonParser.parseString("""
                {"metric": "disk_latency_seconds", "title": "disk latency", "share_ratio": 0.625,
                 "observed": 0.031, "usual": 0.0015, "observed_text": "31 ms", "usual_text": "1.5 ms"}"""));
        assertThat(field(db.getAsJsonArray("causes").get(3), "observed")).isEqualTo("null");
        assertThat(field(db.getAsJsonArray("conditions").get(0), "since")).isEqualTo("1749999700");
        assertThat(field(db.getAsJsonArray("episodes").get(0), "outcome")).isEqualTo("ongoing");
        assertThat(db.getAsJsonObject("history").asMap().values())
                .allMatch(column -> column.getAsJsonArray().size() == History.CAPACITY);
        assertThat(db.getAsJsonObject("history")
                        .getAsJsonArray("time")
                        .get(History.CAPACITY - 1)
                        .getAsLong())
                .isEqualTo(1_750_000_000);
        assertThat(db.getAsJsonObject("map").getAsJsonArray("visits")).hasSize(64);
    }

    @Test
    void anOldScoreIsNotShownAsThePresentOne() {
        served.publish(Reports.of(vm("db").assessed(Reports.SLOW_DISK).with(vm -> vm.watch = Watch.UNOBSERVABLE)));

        JsonObject db = served.json("/api/v1/vms/db");

        assertThat(field(db, "score")).isEqualTo("null");
        assertThat(field(db, "anomalous")).isEqualTo("false");
        assertThat(db.getAsJsonArray("causes")).isEmpty();
    }

    @Test
    void findsAVmByAnyNameAndPrefersAUuid() {
        String odd = "<b>a/b + \"c\"?#%é\n";
        String webUuid = vm("web").uuid().toString();
        served.publish(Reports.of(vm(odd), vm(webUuid), vm("web")));

        assertThat(field(
                        served.json(
                                "/api/v1/vms/" + URLEncoder.encode(odd, UTF_8).replace("+", "%20")),
                        "name"))
                .isEqualTo(odd);
        assertThat(field(served.json("/api/v1/vms/" + webUuid), "name")).isEqualTo("web");
    }

    @Test
    void findsAVmByNovasNameOnlyIfThatIsUnique() {
        served.publish(
                Reports.of(inNova("instance-1", "db"), inNova("instance-2", "web"), inNova("instance-3", "web")));

        assertThat(field(served.json("/api/v1/vms/db"), "name")).isEqualTo("instance-1");
        assertThat(Http.get(served.url("/api/v1/vms/web")).statusCode()).isEqualTo(404);
    }

    @Test
    void hintsGiveKTheFleetAndTheWeightsOfActiveVms() {
        served.publish(Reports.of(vm("off").inactive(), vm("web").with(vm -> vm.weightRatio = 0.5)));

        assertThat(served.json("/api/v1/hints"))
                .isEqualTo(JsonParser.parseString("""
                {"time": 1750000000, "age_seconds": 0, "simulated": false, "libvirt_up": true, "stale": false,
                 "k": 3, "k_burst": 9, "k_calm": 3,
                 "arrivals": {"source": "host", "bursting": false, "index": 1.25, "unit_free_index": 0.0125,
                   "arrivals_per_second": 100, "calm_arrivals_per_second": 98.5, "bursts": 2, "burst_seconds": 37},
                 "fleet": {"source": "prometheus", "nodes": 16, "available": 12, "load_ratio": 0.5, "slowed_ratio": 0.125},
                 "host": {"name": "compute-7", "weight_ratio": 0.875, "available": true, "obstacle": null},
                 "vms": [{"name": "web", "uuid": "%s", "weight_ratio": 0.5}]}""".formatted(vm("web").uuid())));
    }

    @Test
    void aStalledLoopIsSaidAndMakesWeightsNeutral() {
        served.publish(Reports.of(vm("web").with(vm -> vm.weightRatio = 0.5)));
        served.passSeconds(60);

        JsonObject hints = served.json("/api/v1/hints");

        assertThat(field(hints, "stale")).isEqualTo("true");
        assertThat(field(hints.get("host"), "weight_ratio")).isEqualTo("1");
        assertThat(field(hints.getAsJsonArray("vms").get(0), "weight_ratio")).isEqualTo("1");
        assertThat(field(served.json("/api/v1/vms"), "problems")).contains("last ran 60 s ago");
    }

    @Test
    void theManualNamesEveryField() throws IOException {
        served.publish(Reports.of(vm("db").assessed(Reports.SLOW_DISK)
                .with(vm -> vm.suspects = List.of(new Suspect(Reports.identity("hog"), 1, 1, 0)))));
        String manual = Files.readString(Path.of("docs/api.md"));

        for (String path : List.of("vms", "vms/db", "host", "hints", "episodes", "departed")) {
            assertThat(Pattern.compile("\"(\\w+)\":")
                            .matcher(served.json("/api/v1/" + path).toString())
                            .results())
                    .isNotEmpty()
                    .allSatisfy(key -> assertThat(manual.contains("`" + key.group(1) + "`"))
                            .as(key.group(1))
                            .isTrue());
        }
    }

    private static Reports.Vm inNova(String domain, String name) {
        return vm(domain).with(vm -> vm.nova = new VmDefinition.Nova(name, "", "", "", "", ""));
    }

    private static Reports.Vm paused(String name, int reason) {
        return vm(name).with(vm -> {
            vm.info = new VmInfo(VmInfo.PAUSED, reason, 7, 1, 1, 1);
            vm.watch = Watch.PAUSED;
        });
    }

    private static Reports.Vm accepted(String name, Duration ago) {
        long endMillis = Reports.NOW.epochMillis() - ago.toMillis();
        Episode episode = Reports.episode(
                Reports.identity(name), endMillis - 7_200_000, endMillis, Episode.Outcome.ACCEPTED, Reports.SLOW_DISK);
        return vm(name).with(
                        vm -> vm.findings = new Findings(Reports.QUIET, History.EMPTY, MapView.EMPTY, episode, 1, 1));
    }

    private static String inOneLine(JsonElement vm) {
        JsonElement first = vm.getAsJsonObject().getAsJsonArray("conditions").get(0);
        return field(vm, "name") + " " + field(vm, "severity") + " " + field(first, "kind") + ": "
                + field(first, "text");
    }

    private static String field(JsonElement object, String name) {
        JsonElement value = object.getAsJsonObject().get(name);
        return value.isJsonPrimitive() ? value.getAsString() : value.toString();
    }

    @Test
    void episodesAreFoundByVmAndTimeAlsoOfVmsThatAreGone() {
        Episode older = Reports.episode(
                new Identity(new UUID(1, 1), "instance-1", "a b&c"),
                1_000_000,
                2_000_000,
                Episode.Outcome.RECOVERED,
                Reports.SLOW_DISK);
        Episode newer = Reports.episode(
                Reports.identity("web"), 5_000_000, 6_000_000, Episode.Outcome.INTERRUPTED, Reports.SLOW_DISK);
        served.publish(Reports.withEpisodes(Reports.of(vm("web").inactive()), List.of(newer, older)));

        assertThat(List.of(
                        "",
                        "vm=&since=&until=",
                        "vm=a+b%26c",
                        "vm=" + new UUID(1, 1),
                        "vm=nobody",
                        "since=2000",
                        "since=2001",
                        "until=1970-01-01T01:00:00%2B00:00"))
                .map(query -> served.json("/api/v1/episodes?" + query).getAsJsonArray("episodes").asList().stream()
                        .map(episode -> field(episode, "name"))
                        .collect(Collectors.joining(" ")))
                .containsExactly(
                        "web instance-1",
                        "web instance-1",
                        "instance-1",
                        "instance-1",
                        "",
                        "web instance-1",
                        "web",
                        "instance-1");
        assertThat(served.json("/api/v1/vms/web").getAsJsonArray("episodes"))
                .as("of a VM that is off")
                .hasSize(1);
        assertThat(served.json("/api/v1/episodes/" + older.id())
                        .getAsJsonObject("history")
                        .get("score"))
                .hasToString("[9]");
        assertThat(List.of("?since=yesterday", "?domain=web", "/1"))
                .map(rest -> Http.get(served.url("/api/v1/episodes" + rest)).statusCode())
                .containsExactly(400, 400, 404);
    }
}
