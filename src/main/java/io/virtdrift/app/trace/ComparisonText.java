package io.virtdrift.app.trace;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import io.virtdrift.allocation.simulation.Outcome;
import io.virtdrift.allocation.simulation.Policy;
import io.virtdrift.allocation.training.Exam;
import io.virtdrift.app.terminal.TextTable;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The simulator's results, for people and for scripts. */
public final class ComparisonText {
    private ComparisonText() {}

    /** The ratios are to {@code capacity}, which must be among the policies. */
    public static TextTable table(Map<Policy, Outcome> outcomes) {
        Outcome capacity = Objects.requireNonNull(outcomes.get(Policy.CAPACITY));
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

    public static TextTable table(Exam exam) {
        TextTable table = new TextTable("POLICY", "MEAN, NOISY", "MEAN, QUIET");
        exam.noisy()
                .forEach((policy, noisy) ->
                        table.add(policy.label(), fixed(noisy.mean(), 3), fixed(Exam.mean(exam.quiet(), policy), 3)));
        return table;
    }

    public static String json(Map<Policy, Outcome> outcomes, int nodes, int runs) {
        JsonObject policies = new JsonObject();
        outcomes.forEach((policy, outcome) -> {
            JsonObject figures = new JsonObject();
            figures.addProperty("mean", outcome.mean());
            figures.addProperty("p99", outcome.p99());
            figures.addProperty("jobs", outcome.jobs());
            policies.add(policy.label(), figures);
        });
        JsonObject root = new JsonObject();
        root.addProperty("nodes", nodes);
        root.addProperty("runs", runs);
        root.add("policies", policies);
        return new GsonBuilder().setPrettyPrinting().create().toJson(root);
    }

    private static String fixed(double value, int decimals) {
        return String.format(Locale.ROOT, "%." + decimals + "f", value);
    }
}
