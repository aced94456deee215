package io.virtdrift.cli.status;

import io.virtdrift.cli.terminal.TextTable;
import io.virtdrift.report.Identity;
import io.virtdrift.sample.Unit;
import io.virtdrift.serve.api.ConditionView;
import io.virtdrift.serve.api.Detail;
import io.virtdrift.serve.api.EpisodeView;
import io.virtdrift.serve.api.Overview;
import io.virtdrift.serve.api.VmBrief;
import io.virtdrift.support.Text;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The API's answers as text for a terminal. */
public final class StatusText {
    private static final String NONE = "-";

    private StatusText() {}

    /** Prints at most {@code most} of its VMs. */
    public static void printRanking(Overview overview, int most, PrintWriter out) {
        List<VmBrief> vms = overview.vms();
        long troubled = vms.stream().filter(vm -> vm.severity().needsALook()).count();
        printSimulated(overview.simulated(), out);
        out.println(Text.printable(overview.hostname() + ": " + Text.counted(vms.size(), "VM") + ", "
                + troubled + " in need of a look. The host: "
                + sentence(overview.host().conditions().get(0)) + "."));
        overview.problems().forEach(problem -> out.println("PROBLEM: " + Text.printable(problem)));
        printRows(
                vms.subList(0, Math.min(most, vms.size())),
                new TextTable("SEVERITY", "VM", "CONDITION", "FOR", "SCORE", "CPU", "DETAIL"),
                out,
                vm -> new String[] {
                    vm.severity().label(),
                    Identity.describe(vm.name(), vm.displayName()),
                    vm.conditions().get(0).title(),
                    seconds(overview.time() - vm.conditions().get(0).since()),
                    score(vm),
                    percent(vm.cpuUsageRatio()),
                    remarks(vm.conditions())
                });
    }

    public static void printFleet(FleetStatus fleet, PrintWriter out) {
        out.printf(
                Locale.ROOT,
                "Hosts: %,d, of which %,d in need of a look. VMs: %,d, of which %,d.%n",
                fleet.hostCount(),
                fleet.troubledHostCount(),
                fleet.vmCount(),
                fleet.troubledVmCount());
        printRows(
                fleet.hosts(),
                new TextTable("SEVERITY", "HOST", "VMS", "CRITICAL", "WARNING", "DETAIL"),
                out,
                host -> new String[] {
                    host.severity().label(),
                    host.instance(),
                    String.valueOf(host.vms()),
                    String.valueOf(host.criticalVms()),
                    String.valueOf(host.warningVms()),
                    host.text()
                });
        printRows(
                fleet.vms(),
                new TextTable("SEVERITY", "VM", "PROJECT", "HOST", "CONDITION", "DETAIL"),
                out,
                vm -> new String[] {
                    vm.severity().label(),
                    Identity.describe(vm.name(), vm.displayName()),
                    vm.project().isEmpty() ? NONE : vm.project(),
                    vm.instance(),
                    vm.title(),
                    vm.text()
                });
    }

    /** The three parts of {@code /api/v1/vms/NAME}. Ages are by the daemon's clock, which may differ from ours. */
    public static void printVm(VmBrief vm, Detail.OfVm more, Detail detail, PrintWriter out) {
        printSimulated(detail.simulated(), out);
        out.println(Text.printable(Identity.describe(vm.name(), vm.displayName()) + ": "
                + vm.severity().label() + ", score " + score(vm) + ", weight " + percent(vm.weightRatio())));
        for (ConditionView condition : vm.conditions()) {
            out.println("  " + Text.printable(sentence(condition))
                    + (Double.isNaN(condition.since())
                            ? ""
                            : " (for " + seconds(detail.time() - condition.since()) + ")"));
        }
        Detail.RuleView rule = more.rule();
        out.println(
                rule == null
                        ? "No rule applies."
                        : Text.printable("Rule " + rule.number() + " applies: " + rule.text()));
        Optional.ofNullable(more.origin())
                .ifPresent(origin -> out.println(Text.printable("Its model has " + origin.text() + ".")));
        printRows(more.suspects(), new TextTable("SUSPECT", "CPU", "USUALLY", "BLAME"), out, suspect -> new String[] {
            Identity.describe(suspect.name(), suspect.displayName()),
            percent(suspect.cpuUsageRatio()),
            percent(suspect.usualCpuUsageRatio()),
            percent(suspect.blameRatio())
        });
        printRows(detail.causes(), new TextTable("METRIC", "NOW", "USUALLY", "SHARE"), out, cause ->
                new String[] {cause.title(), cause.observedText(), cause.usualText(), percent(cause.shareRatio())});
        printRows(
                detail.episodes(),
                new TextTable("EPISODE", "LENGTH", "OUTCOME", "AT ITS PEAK"),
                out,
                episode -> new String[] {
                    seconds((double) detail.time() - episode.start()) + " ago",
                    seconds((double) episode.end() - episode.start()),
                    episode.outcome().label(),
                    episode.text() + blamed(episode)
                });
    }

    private static <T> void printRows(List<T> items, TextTable table, PrintWriter out, Function<T, String[]> cells) {
        if (!items.isEmpty()) {
            items.forEach(item -> table.add(cells.apply(item)));
            out.println();
            table.print(out);
        }
    }

    private static void printSimulated(boolean simulated, PrintWriter out) {
        if (simulated) {
            out.println("SIMULATED: these VMs are not real.");
        }
    }

    /** An older daemon names no suspects. */
    private static String blamed(EpisodeView episode) {
        return Stream.ofNullable(episode.suspects())
                .flatMap(List::stream)
                .findFirst()
                .map(suspect -> "; the likeliest cause was " + Identity.describe(suspect.name(), suspect.displayName()))
                .orElse("");
    }

    /** What the first condition says, and the names of any others. */
    private static String remarks(List<ConditionView> conditions) {
        return conditions.get(0).text()
                + (conditions.size() == 1
                        ? ""
                        : conditions.stream()
                                .skip(1)
                                .map(ConditionView::title)
                                .collect(Collectors.joining(", ", "; also ", "")));
    }

    private static String sentence(ConditionView condition) {
        return condition.title() + (condition.text().isEmpty() ? "" : ", " + condition.text());
    }

    private static String score(VmBrief vm) {
        return Float.isNaN(vm.score() + vm.threshold())
                ? NONE
                : hundredths(vm.score()) + "/" + hundredths(vm.threshold());
    }

    private static String hundredths(double value) {
        return BigDecimal.valueOf(Math.round(100 * value), 2).toPlainString();
    }

    private static String percent(double ratio) {
        return Double.isNaN(ratio) ? NONE : Math.round(100 * ratio) + "%";
    }

    private static String seconds(double seconds) {
        return Double.isNaN(seconds) ? NONE : Unit.SECONDS.format(Math.max(1, seconds));
    }
}
