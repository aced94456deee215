package io.virtdrift.cli.fleet;

import io.virtdrift.advice.fleet.Move;
import io.virtdrift.advice.fleet.Outlook;
import io.virtdrift.sample.Unit;
import java.time.Duration;

/** Puts a host's week, with and without a move, into plain words. */
final class OutlookWords {
    private static final String STRAINED = "over " + Unit.RATIO.format(Outlook.STRAIN_RATIO) + " busy";

    private final boolean anyPast;

    /** Of less than a day, hours would be mostly made up, so only the present is told. */
    OutlookWords(Duration known) {
        anyPast = known.toDays() >= 1;
    }

    String strain(Move.Change source) {
        Outlook week = source.before();
        return source.host() + "'s VMs want " + percent(week.nowRatio()) + " of its CPUs now."
                + (anyPast
                        ? " With them it was " + hours(week) + " of the last week, up to " + percent(week.peakRatio())
                                + lacking(week) + "."
                        : "");
    }

    String relief(Move.Change source) {
        Outlook week = source.after();
        return source.host() + " goes to " + percent(week.nowRatio()) + " now"
                + (anyPast
                        ? ", and would have been " + (week.strainedHours() > 0 ? hours(week) + ", up to " : "at most ")
                                + percent(week.peakRatio()) + lacking(week)
                        : "")
                + ".";
    }

    String burden(Move.Change target) {
        return target.host() + " goes from " + percent(target.before().nowRatio()) + " to "
                + percent(target.after().nowRatio()) + " now"
                + (anyPast
                        ? ", and its peak from " + percent(target.before().peakRatio()) + " to "
                                + percent(target.after().peakRatio()) + lacking(target.after())
                        : "")
                + ".";
    }

    String stillStrained(String host, Outlook week) {
        return host + " is still strained (" + (anyPast ? hours(week) + " a week, and " : "") + percent(week.nowRatio())
                + " now), but no VM that may leave it has a host where it would do better.";
    }

    private static String hours(Outlook week) {
        return STRAINED + " for " + Unit.NONE.format(week.strainedHours()) + " h";
    }

    private static String lacking(Outlook week) {
        return week.lackingCpuHours() > 0
                ? ", with " + Unit.NONE.format(week.lackingCpuHours()) + " CPU-hours lacking"
                : "";
    }

    private static String percent(double ratio) {
        return Math.round(100 * ratio) + "%";
    }
}
