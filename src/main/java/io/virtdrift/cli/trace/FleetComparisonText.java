package io.virtdrift.cli.trace;

import io.virtdrift.advice.simulation.fleet.FleetComparison;
import io.virtdrift.advice.simulation.fleet.PlacementPolicy;
import io.virtdrift.advice.simulation.fleet.Shortfall;
import io.virtdrift.cli.terminal.TextTable;
import io.virtdrift.sample.Unit;
import io.virtdrift.support.Json;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The fleet simulator's results, for people and for scripts. */
public final class FleetComparisonText {
    private FleetComparisonText() {}

    public static void print(FleetComparison results, PrintWriter out) {
        out.println(
                "Shortfall is the CPU that VMs wanted beyond their hosts' CPUs, per thousand of all that they wanted.\n");
        TextTable moving = new TextTable("MOVING", "SHORTFALL", "MOVES A DAY", "RULE");
        results.rebalancing()
                .forEach((policy, run) -> moving.add(
                        policy.label(),
                        perThousand(run.shortfall()),
                        Unit.NONE.format(run.movesPerDay()),
                        policy.description()));
        moving.print(out);
        out.println();
        table(results.placement()).print(out);
    }

    public static TextTable table(Map<PlacementPolicy, Shortfall> results) {
        TextTable table = new TextTable("PLACING", "SHORTFALL", "RULE");
        results.forEach((policy, shortfall) -> table.add(policy.label(), perThousand(shortfall), policy.description()));
        return table;
    }

    public static String json(FleetComparison results) {
        record Moving(double shortfallRatio, double movesPerDay) {}
        record Placing(double shortfallRatio) {}
        record Compared(Map<String, Moving> rebalancing, Map<String, Placing> placement) {}
        Compared compared = new Compared(new LinkedHashMap<>(), new LinkedHashMap<>());
        results.rebalancing()
                .forEach((policy, run) -> compared.rebalancing()
                        .put(policy.label(), new Moving(run.shortfall().ratio(), run.movesPerDay())));
        results.placement()
                .forEach((policy, shortfall) ->
                        compared.placement().put(policy.label(), new Placing(shortfall.ratio())));
        return Json.GSON.newBuilder().setPrettyPrinting().create().toJson(compared);
    }

    private static String perThousand(Shortfall shortfall) {
        return String.format(Locale.ROOT, "%.3f", 1000 * shortfall.ratio());
    }
}
