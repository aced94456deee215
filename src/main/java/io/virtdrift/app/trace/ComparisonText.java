package io.virtdrift.app.trace;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import io.virtdrift.allocation.simulation.Outcome;
import io.virtdrift.allocation.simulation.Policy;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The simulator's results, for people and for scripts. */
public final class ComparisonText {
    private ComparisonText() {}

    /** The ratios are to {@code capacity}, which must be among the policies. */
    public static String table(Map<Policy, Outcome> outcomes) {
        Outcome capacity = Objects.requireNonNull(outcomes.get(Policy.CAPACITY));
        StringBuilder table =
                new StringBuilder("POLICY                  MEAN       P99   MEAN/CAP  P99/CAP  SENDS A JOB TO\n");
        outcomes.forEach((policy, outcome) -> table.append(String.format(
                Locale.ROOT,
                "%-19s %8.2f  %8.1f   %8.2f %8.2f  %s\n",
                policy.label(),
                outcome.mean(),
                outcome.p99(),
                outcome.mean() / capacity.mean(),
                outcome.p99() / capacity.p99(),
                policy.description())));
        return table.toString();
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
        return new GsonBuilder().setPrettyPrinting().create().toJson(root) + "\n";
    }
}
