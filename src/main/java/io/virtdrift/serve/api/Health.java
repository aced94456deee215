package io.virtdrift.serve.api;

import io.virtdrift.reading.Moment;
import io.virtdrift.report.Report;
import io.virtdrift.sample.Unit;

/** The daemon's health, as the HTTP status and the one line that a probe gets. */
public record Health(int status, String line) {
    /** The loop ticks each second and waits for nothing, so this long a silence is a hang and no mere delay. */
    private static final int MOST_SILENT_SECONDS = 30;

    /** Whether the sampling loop ticks. An outage of libvirt is no failure here, since a restart would not end it. */
    public static Health healthy(Report report, Moment now) {
        if (stalled(report, now)) {
            return new Health(
                    503,
                    "Not healthy: the sampling loop last ran " + Unit.SECONDS.format(now.secondsSince(report.at()))
                            + " ago. Restart virtdrift.");
        }
        return new Health(200, "Healthy." + libvirtNote(report));
    }

    /** Whether there are current readings to serve. */
    public static Health ready(Report report, Moment now) {
        if (stalled(report, now)) {
            return healthy(report, now);
        }
        return report.host().cpus() == 0
                ? new Health(503, "Not ready: the first reading is under way.")
                : new Health(200, "Ready." + libvirtNote(report));
    }

    static float ageSeconds(Report report, Moment now) {
        return (float) Math.max(0, now.secondsSince(report.at()));
    }

    public static boolean stalled(Report report, Moment now) {
        return now.secondsSince(report.at()) > MOST_SILENT_SECONDS;
    }

    private static String libvirtNote(Report report) {
        return report.libvirtUp()
                ? ""
                : " libvirt is down, and virtdrift keeps trying to reach it; see `virtdrift doctor`.";
    }
}
