package io.virtdrift.detect;

import java.util.List;

/**
 * The constants of the detector, but for each feature's {@link Scale}. Sizes are in steps of a metric's scale, and times
 * in seconds.
 *
 * @param sensitivity divides every margin: 2 alarms at half the excess, and 0.5 at twice. Leaks are not affected.
 * @param stays the shortest first
 */
public record Tuning(
        double sensitivity,
        List<Stay> stays,
        Limits limits,
        HarmRules harm,
        Times times,
        MapRules map,
        JointRules joint,
        LeakRules leak,
        Ranking ranking) {
    static final double HOUR = 3600;
    static final double DAY = 86_400;
    private static final double MINUTE = 60;

    public static final Tuning DEFAULT = new Tuning(
            1,
            List.of(
                    new Stay(MINUTE, 4.5, 1.2),
                    new Stay(5 * MINUTE, 2.5, 0.8),
                    new Stay(16 * MINUTE, 1, Double.POSITIVE_INFINITY)),
            new Limits(1.6, 0.5, 4, 3, 1, 3, 4, 3.5, 0.3, 30),
            new HarmRules(3, 2.5, 1.7, 30, 4, 50, 0.9),
            new Times(
                    6,
                    30,
                    MINUTE,
                    HOUR,
                    2 * DAY,
                    10 * MINUTE,
                    3 * MINUTE,
                    30 * MINUTE,
                    22,
                    4 * HOUR,
                    12 * HOUR,
                    3 * DAY),
            new MapRules(10, 0.4, 1, 0.05, 0.2, 5 * MINUTE, 2 * DAY),
            new JointRules(3, 1.8, 21, 2, 9 * MINUTE, 6 * HOUR, 1.05, 0.03, 1e-4),
            new LeakRules(0.1, 0.6, 0.6, 0.4, 0.1, 0.95, 0.05, 0.003, 20 * MINUTE, 10 * MINUTE),
            new Ranking(40, 2, 0.7));

    /**
     * A length of stay, and how far beyond its record a metric must be for all that time.
     *
     * @param margin for its level, up or down
     * @param jumpMargin for its rise above the last hour
     */
    public record Stay(double seconds, double margin, double jumpMargin) {}

    /**
     * How far is too far.
     *
     * @param jumpFactor a jump must also be this many times its record, so only a smooth machine alarms by one
     * @param holdingShare an alarm holds while its metric is this share of a margin beyond the record
     * @param repeats a mere change that has lately alarmed more often than this is accepted as it ends
     * @param jobRuns what has alarmed on this many days is a job
     * @param jobSlack a job may next run this much larger than the least of the runs that made it one
     * @param nearHours a fall is set against this many hours on either side of its own
     * @param doubt a young record is too near by chance, so a rise must pass it by this many standard deviations more, and a fall by at least this many steps
     * @param otherDeviations the step of a column that is no feature is this many of its standard deviations
     * @param otherShare plus this share of its usual level
     * @param otherReach a value further off than this many such steps counts as that far, so that an absurd one deafens nothing
     */
    public record Limits(
            double jumpFactor,
            double holdingShare,
            double repeats,
            int jobRuns,
            double jobSlack,
            int nearHours,
            double doubt,
            double otherDeviations,
            double otherShare,
            double otherReach) {}

    /**
     * What tells harm from change.
     *
     * @param leastSymptom a symptom must rise this far, however long it stays
     * @param ownLoad load this far above its usual level explains a symptom
     * @param ownLoadDeviations if that is also this many standard deviations, once those are known
     * @param silenceFactor traffic this many times below its lowest at any hour has stopped
     * @param trickleFactor this many times is enough for a trickle
     * @param trickle in bytes a second: less than any answer to a probe each second
     * @param fullMemoryRatio memory that has newly risen above this is running out
     */
    public record HarmRules(
            double leastSymptom,
            double ownLoad,
            double ownLoadDeviations,
            double silenceFactor,
            double trickleFactor,
            double trickle,
            double fullMemoryRatio) {}

    /**
     * How long is long.
     *
     * @param leastSample a sample counts as at least this long towards a stay: those who sample fast want to know soon
     * @param missing a missing value is taken to be the last one for this long
     * @param smoothing the time constant of the machine's present state
     * @param recent that of the level from which a jump is measured
     * @param usual that of the level which is called usual
     * @param young after this long, that doubt shrinks with the square root of time
     * @param recovering an alarm waits this long, and at least one sample, for its cause to come back
     * @param learningDelay samples are learned after one to two of these, once it is known whether they led to an alarm
     * @param memoryDays records, and states that are not met again, are kept this long
     * @param acceptChange a mere change becomes normal after this long
     * @param repeatMemory the time constant with which the count of alarms fades
     * @param acceptHarm harm becomes normal after this long
     */
    public record Times(
            double leastSample,
            double missing,
            double smoothing,
            double recent,
            double usual,
            double young,
            double recovering,
            double learningDelay,
            int memoryDays,
            double acceptChange,
            double repeatMemory,
            double acceptHarm) {}

    /**
     * The self-organizing map. Its distances are in the metrics' map steps, in the largest coordinate.
     *
     * @param side of its square grid
     * @param growAt a state this far from every neuron gets one of its own
     * @param alarmAt one this far is new
     * @param learningRate how far a neuron moves towards a state that it wins
     * @param neighbourShare the share of that move which the cells around it make
     * @param period a state is learned this often
     * @param maturity it raises nothing before it has watched this long
     */
    public record MapRules(
            int side,
            double growAt,
            double alarmAt,
            double learningRate,
            double neighbourShare,
            double period,
            double maturity) {}

    /**
     * Small departures of several metrics at once. Each is measured in a yardstick of its own.
     *
     * @param deviations the yardstick is this many standard deviations, combined with one of the next two
     * @param shareOfLevel of the usual level, for a column that is no feature
     * @param symptomSteps for a symptom
     * @param suddenWeight how much a departure from the last minutes counts, beside one from the hour's usual
     * @param brief the time constant of those minutes, and of the evidence for a brief fault
     * @param lasting that of the evidence for one that comes and goes, and of the day's drift from its hours
     * @param dayFactor the limit is this many times a typical day's peak
     * @param least plus this
     * @param leastSquare of a yardstick, for a column that has only ever been 0; its first other value then weighs about 9
     */
    public record JointRules(
            double deviations,
            double shareOfLevel,
            double symptomSteps,
            double suddenWeight,
            double brief,
            double lasting,
            double dayFactor,
            double least,
            double leastSquare) {}

    /**
     * Leaks. Sizes are shares of the machine's memory.
     *
     * @param leastSteadiness the slowest stretch's share of the mean slope
     * @param leastRisePerFree the share of what is still free that the climb must have used
     * @param keepingShare once there is a leak, this share of each demand keeps it
     * @param release a fall this deep ends a climb
     * @param exhausted a climb that got this far ran out of memory, and excuses no other
     * @param peakMargin a climb is no leak until it is this far above a peak that memory has twice come back from
     * @param smoothing the time constant of the use whose peaks excuse a slow climb
     * @param blind missing readings end a leak after this long
     */
    public record LeakRules(
            double leastRise,
            double leastSteadiness,
            double leastRisePerFree,
            double keepingShare,
            double release,
            double exhausted,
            double peakMargin,
            double peakFadePerDay,
            double smoothing,
            double blind) {}

    /**
     * How alarms are ranked in the score and the blame. None of these raises or ends one.
     *
     * @param jointWeight of the joint evidence above its limit, so that many metrics that are a little off rank above one that is far out
     * @param leak the strength of a leak, in limits
     * @param followerShare what follows from another metric's alarm keeps at most this share of that one's blame
     */
    public record Ranking(double jointWeight, double leak, double followerShare) {}

    public Tuning withSensitivity(double other) {
        return new Tuning(other, stays, limits, harm, times, map, joint, leak, ranking);
    }
}
