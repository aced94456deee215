package io.virtdrift.serve.haproxy;

import io.virtdrift.support.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The agent-check protocol: HAProxy sends a server's configured weight and its VM's name, and gets a percentage. */
final class AgentCheck {
    /** Leaves the configured weight as it is. */
    static final int NEUTRAL_PERCENT = 100;

    private static final int LARGEST_WEIGHT = 256;

    /** Callers choose the names, so the log hears of only so many. */
    private static final int MOST_WARNINGS = 1000;

    private static final Logger LOG = LoggerFactory.getLogger(AgentCheck.class);

    private static final Pattern REQUEST = Pattern.compile("([0-9]{1,3})[ \t]++(.+)");

    private final Weights weights;
    private final Set<String> warnedOf = new HashSet<>();

    AgentCheck(Weights weights) {
        this.weights = weights;
    }

    /** The percentage for one line, from 1 to 100. */
    int percent(String line) {
        Matcher request = REQUEST.matcher(line.strip());
        List<Double> found = request.matches() ? weights.of(request.group(2)) : null;
        if (found == null) {
            return NEUTRAL_PERCENT;
        }
        if (found.size() == 1) {
            return percent(Integer.parseInt(request.group(1)), found.get(0));
        }
        if (warnedOf.size() < MOST_WARNINGS && warnedOf.add(request.group(2))) {
            LOG.warn(
                    "HAProxy asks for \"{}\", and gets 100%: {}.",
                    Text.printable(request.group(2)),
                    found.isEmpty()
                            ? "no running VM has that name or UUID"
                            : "several VMs have that name, so send a UUID or project/name");
        }
        return NEUTRAL_PERCENT;
    }

    /**
     * HAProxy multiplies in whole numbers and rounds down, so that 98% of weight 1 would drain the server. This finds
     * the nearest weight above 0, and then the least percentage that gives it.
     */
    static int percent(int weight, double ratio) {
        if (weight < 1 || weight > LARGEST_WEIGHT || !(ratio < 1)) {
            return NEUTRAL_PERCENT;
        }
        int wanted = (int) Math.max(1, Math.round(weight * ratio));
        return (100 * wanted + weight - 1) / weight;
    }
}
