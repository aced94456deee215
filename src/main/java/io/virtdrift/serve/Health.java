package io.virtdrift.serve;

import io.virtdrift.model.Moment;
import io.virtdrift.model.Report;

/** The daemon's health, as the status and the one line that a probe gets. */
record Health(int status, String line) {
    /** The loop ticks each second and waits for nothing, so this long a silence is a hang and no mere delay. */
    static final int MOST_SILENT_SECONDS = 30;

    /** Whether the sampling loop ticks. An outage of libvirt is no failure here, since a restart would not end it. */
    static Health healthy(Report report, Moment now) {
        double silentSeconds = now.secondsSince(report.at());
        if (silentSeconds > MOST_SILENT_SECONDS) {
            return new Health(
                    503,
                    "Not healthy: the sampling loop last ran " + Math.round(silentSeconds)
                            + " s ago. Restart virtdrift.");
        }
        return new Health(200, "Healthy." + libvirtNote(report));
    }

    /** Whether there are current readings to serve. */
    static Health ready(Report report, Moment now) {
        Health loop = healthy(report, now);
        if (loop.status() != 200) {
            return loop;
        }
        return report.host().cpus() == 0
                ? new Health(503, "Not ready: the first reading is under way.")
                : new Health(200, "Ready." + libvirtNote(report));
    }

    private static String libvirtNote(Report report) {
        return report.libvirtUp()
                ? ""
                : " libvirt is down, and virtdrift keeps trying to reach it; see `virtdrift doctor`.";
    }
}
