package io.virtdrift.app.status;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.virtdrift.app.terminal.TextTable;
import io.virtdrift.model.Text;
import io.virtdrift.model.Unit;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.function.Function;

/** The API's answers as text for a terminal. */
public final class StatusText {
    private static final String NONE = "-";

    private StatusText() {}

    /** Prints {@code /api/v1/vms}, with at most {@code most} of its VMs. */
    public static void printRanking(JsonObject overview, int most, PrintWriter out) {
        JsonArray vms = overview.getAsJsonArray("vms");
        TextTable table = new TextTable("SEVERITY", "VM", "CONDITION", "FOR", "SCORE", "CPU", "DETAIL");
        int troubled = 0;
        for (int rank = 0; rank < vms.size(); rank++) {
            JsonObject vm = vms.get(rank).getAsJsonObject();
            String severity = text(vm, "severity");
            if (severity.equals("critical") || severity.equals("warning")) {
                troubled++;
            }
            if (rank < most) {
                JsonObject first = vm.getAsJsonArray("conditions").get(0).getAsJsonObject();
                table.add(
                        severity,
                        name(vm),
                        text(first, "title"),
                        age(overview, first, "since"),
                        score(vm),
                        percent(vm, "cpu_usage_ratio"),
                        remarks(vm));
            }
        }
        JsonObject host = overview.getAsJsonObject("host");
        JsonObject hostCondition = host.getAsJsonArray("conditions").get(0).getAsJsonObject();
        printSimulated(overview, out);
        out.println(
                Text.printable(text(overview, "hostname") + ": " + vms.size() + (vms.size() == 1 ? " VM, " : " VMs, ")
                        + troubled + " in need of a look. The host: " + sentence(hostCondition) + "."));
        for (JsonElement problem : overview.getAsJsonArray("problems")) {
            out.println("PROBLEM: " + Text.printable(problem.getAsString()));
        }
        if (!vms.isEmpty()) {
            out.println();
            table.print(out);
        }
    }

    /** Prints {@code /api/v1/vms/NAME}. */
    public static void printVm(JsonObject vm, PrintWriter out) {
        printSimulated(vm, out);
        out.println(Text.printable(name(vm) + ": " + text(vm, "severity") + ", score " + score(vm) + ", weight "
                + percent(vm, "weight_ratio")));
        for (JsonElement condition : vm.getAsJsonArray("conditions")) {
            String age = age(vm, condition.getAsJsonObject(), "since");
            out.println("  " + Text.printable(sentence(condition.getAsJsonObject()))
                    + (age.equals(NONE) ? "" : " (for " + age + ")"));
        }
        printRows(
                vm.getAsJsonArray("suspects"),
                new TextTable("SUSPECT", "CPU", "USUALLY", "BLAME"),
                out,
                suspect -> new String[] {
                    name(suspect),
                    percent(suspect, "cpu_usage_ratio"),
                    percent(suspect, "usual_cpu_usage_ratio"),
                    percent(suspect, "blame_ratio")
                });
        printRows(
                vm.getAsJsonArray("causes"),
                new TextTable("METRIC", "NOW", "USUALLY", "SHARE"),
                out,
                cause -> new String[] {
                    text(cause, "title"),
                    text(cause, "observed_text"),
                    text(cause, "usual_text"),
                    percent(cause, "share_ratio")
                });
        printRows(
                vm.getAsJsonArray("episodes"),
                new TextTable("EPISODE", "LENGTH", "OUTCOME", "AT ITS PEAK"),
                out,
                episode -> new String[] {
                    age(vm, episode, "start") + " ago",
                    seconds(episode.get("end").getAsLong()
                            - episode.get("start").getAsLong()),
                    text(episode, "outcome"),
                    text(episode, "text")
                });
    }

    private static void printRows(
            JsonArray items, TextTable table, PrintWriter out, Function<JsonObject, String[]> cells) {
        if (!items.isEmpty()) {
            items.forEach(item -> table.add(cells.apply(item.getAsJsonObject())));
            out.println();
            table.print(out);
        }
    }

    private static void printSimulated(JsonObject answer, PrintWriter out) {
        if (answer.get("simulated").getAsBoolean()) {
            out.println("SIMULATED: these VMs are not real.");
        }
    }

    private static String name(JsonObject vm) {
        String known = text(vm, "display_name");
        return known.equals(text(vm, "name")) ? known : text(vm, "name") + " (" + known + ")";
    }

    /** What the first condition says, and the names of any others. */
    private static String remarks(JsonObject vm) {
        JsonArray conditions = vm.getAsJsonArray("conditions");
        StringBuilder remarks = new StringBuilder(text(conditions.get(0).getAsJsonObject(), "text"));
        for (int other = 1; other < conditions.size(); other++) {
            remarks.append(other == 1 ? "; also " : ", ")
                    .append(text(conditions.get(other).getAsJsonObject(), "title"));
        }
        return remarks.toString();
    }

    private static String sentence(JsonObject condition) {
        String text = text(condition, "text");
        return text(condition, "title") + (text.isEmpty() ? "" : ", " + text);
    }

    private static String score(JsonObject vm) {
        return vm.get("score").isJsonNull() || vm.get("threshold").isJsonNull()
                ? NONE
                : hundredths(vm, "score") + "/" + hundredths(vm, "threshold");
    }

    private static String hundredths(JsonObject object, String field) {
        return BigDecimal.valueOf(Math.round(100 * object.get(field).getAsDouble()), 2)
                .toPlainString();
    }

    private static String percent(JsonObject object, String field) {
        return object.get(field).isJsonNull()
                ? NONE
                : Math.round(100 * object.get(field).getAsDouble()) + "%";
    }

    /** By the daemon's clock, which may differ from ours. */
    private static String age(JsonObject answer, JsonObject object, String field) {
        return object.get(field).isJsonNull()
                ? NONE
                : seconds(answer.get("time").getAsLong() - object.get(field).getAsLong());
    }

    private static String seconds(long seconds) {
        return Unit.SECONDS.format((double) Math.max(1, seconds));
    }

    private static String text(JsonObject object, String field) {
        return object.get(field).getAsString();
    }
}
