package io.virtdrift.detect;

import java.util.Random;
import java.util.SplittableRandom;

/** Seeded synthetic VMs. Their rows are in the order of {@link Feature}. */
final class Machines {
    private final Random random;
    private final int stepSeconds;
    private final Tuning tuning;

    Machines(long seed, int stepSeconds) {
        this(seed, stepSeconds, Tuning.DEFAULT);
    }

    /** Its recordings are played to a detector with this tuning. */
    Machines(long seed, int stepSeconds, Tuning tuning) {
        this.tuning = tuning;
        // The first numbers that Random draws from neighbouring seeds are nearly equal.
        random = new Random(new SplittableRandom(seed).nextLong());
        this.stepSeconds = stepSeconds;
    }

    /** A second of the given day, leaving four hours before its end. */
    int sometimeOnDay(int day) {
        return day * Recording.DAY + random.nextInt(20 * 60) * Recording.MINUTE;
    }

    int between(int least, int most) {
        return random.nextInt(least, most);
    }

    Recording server(int seconds) {
        return server(seconds, 1);
    }

    /** Two and a half times as noisy over 15 s; a longer sample averages some of that out. */
    Recording noisyServer(int seconds) {
        return server(seconds, 2.5 * Math.sqrt(15.0 / Math.max(15, stepSeconds)));
    }

    /** Its load follows the day, and wanders about that; {@code noise} multiplies every random part. */
    private Recording server(int seconds, double noise) {
        double size = Math.pow(5, random.nextDouble(-1, 1));
        double busiestSecond = random.nextDouble(10, 20) * Recording.HOUR;
        double memory = random.nextDouble(0.35, 0.5);
        Wander demand = new Wander(8 * Recording.MINUTE);
        Wander heap = new Wander(50 * Recording.MINUTE);
        return new Recording(tuning, stepSeconds, seconds, second -> {
            double wave = 1 + Math.cos(2 * Math.PI * (second - busiestSecond) / Recording.DAY) / 2;
            double load = wave * demand.next(0.12 * noise);
            double work = size * load;
            return new double[] {
                0.03 + 0.15 * load * jitter(0.08 * noise),
                0.003 * jitter(0.6 * noise),
                memory * heap.next(0.02 * noise),
                sometimes(0.02) * between(1, 6) / 15.0,
                200e3 * work * jitter(0.7 * noise),
                800e3 * work * jitter(0.3 * noise),
                60 * work * jitter(0.2 * noise),
                0.0015 * jitter(0.25 * noise),
                400e3 * work * jitter(0.1 * noise),
                2e6 * work * jitter(0.15 * noise),
                2000 * work * jitter(0.08 * noise),
                0
            };
        });
    }

    /** It does nothing but flush a log and receive stray packets. */
    Recording idle(int seconds) {
        return new Recording(tuning, stepSeconds, seconds, second -> {
            double writes = sometimes(stepSeconds / 1500.0) * between(1, 41) / stepSeconds;
            double packets = (sometimes(0.2) + sometimes(stepSeconds / 7500.0) * between(20, 201)) / stepSeconds;
            double latency = writes > 0 ? random.nextDouble(0.0005, 0.002) : Double.NaN;
            return new double[] {
                0.002 + writes / 200,
                0,
                0.12,
                0,
                0,
                4096 * writes,
                writes,
                latency,
                90 * packets,
                60 * packets,
                2 * packets,
                0
            };
        });
    }

    /** A small guest on a crowded host, which takes a tenth of its CPU for a few seconds now and then. */
    Recording crowded(int seconds, double usage) {
        Wander crowd = new Wander(4);
        return new Recording(tuning, stepSeconds, seconds, second -> {
            double stolen = Math.min(0.12, 0.01 * crowd.next(1.2));
            double used = Math.min(1 - stolen, usage * jitter(0.05) + random.nextDouble(0.01, 0.05));
            double writes = sometimes(0.03);
            double latency = writes > 0 ? 0.002 * jitter(1) : Double.NaN;
            return new double[] {used, stolen, 0.2, 0, 0, 4096 * writes, writes, latency, 0, 0, 0, 0};
        });
    }

    double jitter(double sigma) {
        return Math.exp(sigma * random.nextGaussian());
    }

    private double sometimes(double chance) {
        return random.nextDouble() < chance ? 1 : 0;
    }

    /** A factor around 1 that forgets its past over some seconds. */
    private final class Wander {
        private final double kept;
        private double position;

        Wander(double memorySeconds) {
            kept = Math.exp(-stepSeconds / memorySeconds);
        }

        double next(double sigma) {
            position = kept * position + Math.sqrt(1 - kept * kept) * random.nextGaussian();
            return Math.exp(sigma * position);
        }
    }
}
