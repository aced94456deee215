package io.virtdrift.serve.api;

import com.google.gson.JsonObject;
import io.virtdrift.detect.Assessment;
import io.virtdrift.detect.MapView;
import io.virtdrift.detect.burst.BurstState;
import io.virtdrift.reading.Unknown;
import io.virtdrift.reading.VmInfo;
import io.virtdrift.report.Findings;
import io.virtdrift.report.History;
import io.virtdrift.report.Identity;
import io.virtdrift.report.Origin;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import io.virtdrift.rule.VmRule;
import io.virtdrift.sample.Watch;
import io.virtdrift.support.Json;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What {@code /api/v1/vms/NAME} and {@code /api/v1/host} add to the brief: all that lies behind it. */
public record Detail(
        long time,
        boolean simulated,
        float memoryFullSeconds,
        List<CauseView> causes,
        Model model,
        List<EpisodeView> episodes,
        History.Columns history,
        MapPicture map,
        BurstView burst) {
    private static final int MOST_EPISODES = 10;

    /** What only a VM has. */
    public record OfVm(
            String flavor,
            double vcpus,
            double memoryBytes,
            float cpuThrottledRatio,
            float suspectRatio,
            List<SuspectView> suspects,
            @Nullable RuleView rule,
            @Nullable OriginView origin) {}

    /** The rule of the setting {@code vms} that applies. */
    public record RuleView(
            int number, String text, boolean watch, String sensitivity, boolean page, boolean movable, String apart) {
        static @Nullable RuleView of(VmRule rule) {
            return rule.equals(VmRule.DEFAULT)
                    ? null
                    : new RuleView(
                            rule.number(),
                            rule.describe(),
                            rule.watch(),
                            rule.sensitivity().label(),
                            rule.page(),
                            rule.movable(),
                            rule.apart());
        }
    }

    record Model(boolean ready, float warmUpRatio, long samples, long episodes, long newNormals) {}

    /** Where a VM's model came from. */
    public record OriginView(
            double watchedSeconds, double historySeconds, Origin.Stage stage, float doneRatio, String text) {
        static OriginView of(Origin origin) {
            return new OriginView(
                    Math.floor(origin.watchedSeconds()),
                    Math.floor(origin.historySeconds()),
                    origin.stage(),
                    (float) origin.doneRatio(),
                    origin.describe());
        }
    }

    record MapPicture(int side, List<Float> visits) {}

    public static JsonObject ofVm(Report report, VmReport vm) {
        VmInfo info = vm.reading().info();
        return Json.merged(
                VmBrief.of(vm),
                new OfVm(
                        vm.reading().definition().nova().flavorName(),
                        Unknown.scaled(info.vcpus(), 1),
                        Unknown.scaled(info.memoryBytes(), 1),
                        (float) vm.cpu().throttledRatio(),
                        (float) vm.suspectRatio(),
                        vm.suspects().stream().map(SuspectView::of).toList(),
                        RuleView.of(vm.rule()),
                        vm.origin().equals(Origin.NONE) ? null : OriginView.of(vm.origin())),
                of(report, vm.uuid(), vm.findings(), vm.watch() == Watch.SCORED, vm.burst()));
    }

    public static JsonObject ofHost(Report report) {
        Findings findings = report.host().findings();
        return Json.merged(
                HostBrief.of(report),
                of(
                        report,
                        Identity.HOST,
                        findings,
                        findings.assessment().ready(),
                        report.host().burst()));
    }

    /** Without {@code scored}, the latest assessment is too old or too early to be shown as the present. */
    private static Detail of(Report report, UUID machine, Findings findings, boolean scored, BurstState burst) {
        Assessment latest = findings.assessment();
        Assessment now = scored ? latest : Assessment.NONE;
        MapView map = findings.map();
        return new Detail(
                report.at().epochMillis() / 1000,
                report.agent().simulated(),
                (float) now.secondsUntilMemoryFull(),
                now.causes().stream().map(CauseView::of).toList(),
                new Model(
                        latest.ready(),
                        (float) latest.warmUpRatio(),
                        latest.samples(),
                        findings.episodes(),
                        findings.newNormals()),
                report.episodes().stream()
                        .filter(episode -> episode.machine().uuid().equals(machine))
                        .limit(MOST_EPISODES)
                        .map(EpisodeView::of)
                        .toList(),
                findings.history().columns(),
                new MapPicture(
                        map.side(),
                        IntStream.range(0, map.side() * map.side())
                                .mapToObj(map::visits)
                                .toList()),
                BurstView.of(burst));
    }
}
