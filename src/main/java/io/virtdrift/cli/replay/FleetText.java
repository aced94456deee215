package io.virtdrift.cli.replay;

import io.virtdrift.backtest.FleetSummary;
import io.virtdrift.cli.terminal.TextTable;
import io.virtdrift.report.Identity;
import io.virtdrift.sample.Unit;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code replay --all} found, as sentences and tables for a terminal or a page. */
public final class FleetText {
    private static final int MOST_VMS_IN_A_TERMINAL = 20;

    /** The first row has the headings. */
    private record Section(String title, List<List<String>> rows) {}

    private FleetText() {}

    public static void print(FleetSummary fleet, PrintWriter out) {
        headline(fleet).forEach(out::println);
        for (Section section : Stream.of(alerts(fleet), vms(fleet, MOST_VMS_IN_A_TERMINAL), failures(fleet))
                .filter(section -> section.rows().size() > 1)
                .toList()) {
            TextTable table = new TextTable(section.rows().get(0).stream()
                    .map(heading -> heading.toUpperCase(Locale.ROOT))
                    .toArray(String[]::new));
            section.rows().stream().skip(1).forEach(row -> table.add(row.toArray(String[]::new)));
            out.printf("%n%s%n", section.title());
            table.print(out);
        }
    }

    /** The body of a page that needs no script. */
    static String html(FleetSummary fleet) {
        StringBuilder page = new StringBuilder();
        headline(fleet)
                .forEach(line -> page.append("<p>").append(Html.escaped(line)).append("</p>\n"));
        for (Section section : List.of(failures(fleet), alerts(fleet), days(fleet), vms(fleet, Integer.MAX_VALUE))) {
            if (section.rows().size() > 1) {
                page.append(Html.card(
                        section.title(),
                        Html.table(section.rows().stream()
                                .map(row -> row.stream().map(Html::escaped).toList())
                                .toList())));
            }
        }
        return page.toString();
    }

    private static List<String> headline(FleetSummary fleet) {
        String vms = "VMs: " + count(fleet.vms().size()) + " replayed, " + count(fleet.ignored())
                + " ignored by a rule, " + count(fleet.failed().size()) + " failed.";
        if (!(fleet.days() > 0)) {
            return List.of(
                    "No VM ran from " + fleet.since() + " to " + fleet.until() + ", so nothing was scored.", vms);
        }
        return List.of(
                "Notifications a day: " + perDay(fleet.notifications(), fleet) + ", of which pages "
                        + perDay(fleet.pages(), fleet) + " and warnings " + perDay(fleet.warnings(), fleet) + ".",
                "That is " + count(fleet.notifications()) + " in " + Unit.SECONDS.format(fleet.days() * 86_400.0)
                        + " of data. Notices, which reach no one: " + count(fleet.notices()) + ". Episodes: "
                        + count(fleet.episodes()) + ".",
                vms);
    }

    private static Section alerts(FleetSummary fleet) {
        return section(
                "By alert",
                List.of("Alert", "Severity", "Count", "A day", "VMs"),
                fleet.alerts().stream()
                        .map(alert -> List.of(
                                alert.alert(),
                                alert.severity().label(),
                                count(alert.count()),
                                perDay(alert.count(), fleet),
                                count(alert.vms()))));
    }

    private static Section days(FleetSummary fleet) {
        return section(
                "By day",
                List.of("Day", "Notifications"),
                fleet.byDay().entrySet().stream().map(day -> List.of(day.getKey(), count(day.getValue()))));
    }

    private static Section vms(FleetSummary fleet, int most) {
        List<FleetSummary.Vm> heard = fleet.vms().stream()
                .filter(vm -> vm.notifications() + vm.episodes() > 0)
                .toList();
        return section(
                heard.size() > most ? "The " + most + " VMs with the most; --json and --report have all" : "By VM",
                List.of("VM", "Project", "Notifications", "Pages", "Episodes", "Alerts"),
                heard.stream()
                        .limit(most)
                        .map(vm -> List.of(
                                Identity.describe(vm.name(), vm.displayName()),
                                vm.project(),
                                count(vm.notifications()),
                                count(vm.pages()),
                                count(vm.episodes()),
                                vm.alerts().entrySet().stream()
                                        .map(alert -> alert.getKey() + " " + alert.getValue())
                                        .collect(Collectors.joining(", ")))));
    }

    private static Section failures(FleetSummary fleet) {
        return section(
                "Not replayed, and so not counted",
                List.of("VM", "UUID", "Problem"),
                fleet.failed().stream().map(vm -> List.of(vm.name(), vm.uuid().toString(), vm.problem())));
    }

    private static Section section(String title, List<String> headings, Stream<List<String>> rows) {
        return new Section(title, Stream.concat(Stream.of(headings), rows).toList());
    }

    private static String perDay(long count, FleetSummary fleet) {
        return Unit.NONE.format(count / (double) fleet.days());
    }

    private static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}
