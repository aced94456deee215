package io.virtdrift.serve.haproxy;

import io.virtdrift.reading.Moment;
import io.virtdrift.report.Report;
import io.virtdrift.report.VmReport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The agent-check protocol: HAProxy sends a server's configured weight and its domain's name, and gets a percentage. */
final class AgentCheck {
    /** Leaves the configured weight as it is. */
    static final int NEUTRAL_PERCENT = 100;

    private static final int LARGEST_WEIGHT = 256;

    /** A report is published each second, so one this old means that the sampling loop has stopped. */
    private static final double STALE_REPORT_SECONDS = 30;

    private static final Pattern REQUEST = Pattern.compile("([0-9]{1,3})[ \t]++(.+)");

    private AgentCheck() {}

    /** The percentage for one line, from 1 to 100. */
    static int percent(String line, Report report, Moment now) {
        Matcher request = REQUEST.matcher(line.strip());
        if (!request.matches() || now.secondsSince(report.at()) > STALE_REPORT_SECONDS) {
            return NEUTRAL_PERCENT;
        }
        int weight = Integer.parseInt(request.group(1));
        String name = request.group(2);
        for (VmReport vm : report.vms()) {
            if (vm.name().equals(name)) {
                return percent(weight, vm.weightRatio());
            }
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
