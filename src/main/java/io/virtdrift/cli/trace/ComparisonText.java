package io.virtdrift.cli.trace;

import io.virtdrift.advice.simulation.requests.DispatchPolicy;
import io.virtdrift.advice.simulation.requests.Outcome;
import io.virtdrift.cli.terminal.TextTable;
import io.virtdrift.support.Json;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The request simulator's results, for people and for scripts. */
public final class ComparisonText {
    private ComparisonText() {}

    /** The ratios are to {@code capacity}, which must be among the policies. */
    public static TextTable table(Map<DispatchPolicy, Outcome> outcomes) {
        Outcome capacity = Objects.requireNonNull(outcomes.get(DispatchPolicy.CAPACITY));
        TextTable table = new TextTable("POLICY", "MEAN", "P99", "MEAN/CAPACITY", "P99/CAPACITY", "RULE");
        outcomes.forEach((policy, outcome) -> table.add(
                policy.label(),
                fixed(outcome.mean(), 2),
                fixed(outcome.p99(), 1),
                fixed(outcome.mean() / capacity.mean(), 2),
                fixed(outcome.p99() / capacity.p99(), 2),
                policy.description()));
        return table;
    }

    public static String json(Map<DispatchPolicy, Outcome> outcomes, int nodes, int runs) {
        record Figures(double mean, double p99, long jobs) {}
        record Compared(int nodes, int runs, Map<String, Figures> policies) {}
        Map<String, Figures> policies = new LinkedHashMap<>();
        outcomes.forEach((policy, outcome) ->
                policies.put(policy.label(), new Figures(outcome.mean(), outcome.p99(), outcome.jobs())));
        return Json.GSON.newBuilder().setPrettyPrinting().create().toJson(new Compared(nodes, runs, policies));
    }

    private static String fixed(double value, int decimals) {
        return String.format(Locale.ROOT, "%." + decimals + "f", value);
    }
}
