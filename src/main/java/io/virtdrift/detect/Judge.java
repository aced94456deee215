package io.virtdrift.detect;

/** Draws one verdict on the latest sample from the records, the map, the joint evidence and the leak watch. */
final class Judge {
    private static final int NOVELTY = 0;
    private static final int JOINT = 1;

    private final Tuning tuning;
    private final Levels levels;
    private final Records records;
    private final Alarms ofSeries;
    private final Alarms ofWhole;

    private final Verdict verdict;

    Judge(Tuning tuning, Levels levels, Records records, Verdict verdict) {
        this.tuning = tuning;
        this.levels = levels;
        this.records = records;
        this.verdict = verdict;
        ofSeries = new Alarms(tuning, Levels.KINDS * levels.count());
        ofWhole = new Alarms(tuning, 2);
    }

    void judge(Novelty novelty, Joint joint, LeakWatch leak, SampleClock clock, double staySeconds) {
        verdict.begin();
        int series = 0;
        for (int kind = 0; kind < Levels.KINDS; kind++) {
            for (int metric = 0; metric < levels.count(); metric++, series++) {
                float sustained = records.sustained(series);
                if (sustained > 1 || ofSeries.isRaised(series)) {
                    ofSeries.follow(series, sustained, records.present(series, ofSeries.isHeld(series)), staySeconds);
                    report(ofSeries, series, metric, sustained, harmOf(kind, metric, clock));
                } else if (sustained > 0) {
                    verdict.note(metric, sustained);
                }
            }
        }
        if (clock.watchedSeconds() > tuning.map().maturity()) {
            ofWhole.follow(NOVELTY, novelty.sustained(), novelty.present(), staySeconds);
            report(ofWhole, NOVELTY, novelty.farthest(), novelty.sustained(), Harm.NONE);
        }
        ofWhole.follow(JOINT, joint.sustained(), Math.min(joint.sustained(), joint.present()), staySeconds);
        float beyond = ofWhole.isHeld(JOINT) ? Math.max(0, (joint.sustained() + joint.present()) / 2 - 1) : 0;
        report(
                ofWhole,
                JOINT,
                joint.farthest(),
                Math.min(1, joint.sustained()) + (float) tuning.ranking().jointWeight() * beyond,
                harmOf(Levels.LEVEL, joint.farthest(), clock));
        if (leak.isLeaking()) {
            verdict.alarm(levels.memory(), tuning.ranking().leak(), Harm.MEMORY);
        }
        verdict.end();
    }

    private void report(Alarms alarms, int signal, int metric, float sustained, Harm harm) {
        if (alarms.isHeld(signal)) {
            verdict.alarm(metric, Math.max(1, sustained), harm);
            return;
        }
        verdict.note(metric, Math.min(1, sustained));
        if (alarms.isRaised(signal)) {
            verdict.await(metric);
        }
    }

    private Harm harmOf(int kind, int metric, SampleClock clock) {
        return switch (levels.scale(metric).role()) {
            case SYMPTOM -> Harm.SLOWED;
            case MEMORY -> levels.value(metric) >= tuning.harm().fullMemoryRatio() ? Harm.MEMORY : Harm.NONE;
            case SIGN_OF_LIFE -> kind == Levels.FALL && hasStopped(metric, clock) ? Harm.SILENT : Harm.NONE;
            case LOAD, UNKNOWN -> Harm.NONE;
        };
    }

    /** On its first day a machine has not yet shown how far it rests, so only the end of all traffic counts. */
    private boolean hasStopped(int metric, SampleClock clock) {
        Tuning.HarmRules rules = tuning.harm();
        double now = levels.value(metric);
        return now < rules.trickle()
                ? now * rules.trickleFactor() < records.lowest(metric)
                : clock.day() > 0 && now * rules.silenceFactor() < records.lowest(metric);
    }

    void clear() {
        ofSeries.clear();
        ofWhole.clear();
        verdict.clear();
    }

    void keep(Archive archive) {
        ofSeries.keep(archive, "alarms.series");
        ofWhole.keep(archive.whole(), "alarms.whole");
    }
}
