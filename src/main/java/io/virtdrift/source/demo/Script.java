package io.virtdrift.source.demo;

import java.util.List;

/** What goes wrong, and when. Times are seconds since the launch, so it plays the same at any hour. */
final class Script {
    /** The faults return in rounds, on two VMs in turn. No day is a whole number of rounds, so they make no daily habit. */
    private static final double ROUND_SECONDS = 37 * 60;

    private static final double BURST_PERIOD_SECONDS = 173;
    private static final int FAULTS_BEFORE_REBUILDS = 3;
    private static final double REBUILD_DELAY_SECONDS = 480;

    /** Changes a load; {@code progress} runs from 0 to 1 through the fault. */
    private interface Effect {
        void apply(Load load, double progress);
    }

    /** {@code periodSeconds} is infinite for a fault that happens once. */
    private record Fault(double startSeconds, double lengthSeconds, double periodSeconds, Effect effect) {
        void apply(Load load, double seconds) {
            double into = (seconds - startSeconds) % periodSeconds;
            if (seconds >= startSeconds && into < lengthSeconds) {
                effect.apply(load, into / lengthSeconds);
            }
        }
    }

    private final List<Fault> faults;

    Script(Part part) {
        faults = switch (part.name()) {
            case "db-1" -> List.of(once(-31, 14, Script::slowDisk), inRounds(0, -9, 16, Script::slowDisk));
            case "db-2" -> List.of(once(-20, 18, Script::scan), inRounds(1, -9, 16, Script::slowDisk));
            case "cache-1" -> List.of(inRounds(0, -30, 46, Script::leak));
            case "cache-2" -> List.of(inRounds(1, -30, 46, Script::leak));
            case "build-1" -> List.of(once(-7, 12, Script::spin), inRounds(0, 0.75, 10, Script::spin));
            case "web-1" -> List.of(once(-7, 12, Script::starve), inRounds(0, 0.75, 10, Script::starve));
            case "build-2" -> List.of(inRounds(1, 0.75, 10, Script::spin));
            case "web-2" -> List.of(inRounds(1, 0.75, 10, Script::starve));
            case "lb-1" ->
                List.of(new Fault(15 - 10_000 * BURST_PERIOD_SECONDS, 24, BURST_PERIOD_SECONDS, Script::burst));
            default -> part.fate() == Part.Fate.CAPPED ? List.of(new Fault(-1e9, 1, 1, Script::cap)) : List.of();
        };
    }

    void apply(Load load, double seconds) {
        for (Fault fault : faults) {
            fault.apply(load, seconds);
        }
    }

    /**
     * How often the VM has been replaced by a new one. The detector rightly stops reporting what happens every hour, so
     * a VM that has had its fault a few times is rebuilt after each, and a fresh model meets the next.
     */
    int rebuilds(double seconds) {
        for (Fault fault : faults) {
            if (fault.periodSeconds() == 2 * ROUND_SECONDS) {
                double sinceFirstEnd = seconds - fault.startSeconds() - fault.lengthSeconds() - REBUILD_DELAY_SECONDS;
                return Math.max(
                        0, (int) Math.floor(sinceFirstEnd / fault.periodSeconds()) + 2 - FAULTS_BEFORE_REBUILDS);
            }
        }
        return 0;
    }

    private static Fault once(double startHours, double minutes, Effect effect) {
        return new Fault(startHours * 3600, minutes * 60, Double.POSITIVE_INFINITY, effect);
    }

    private static Fault inRounds(int turn, double startMinutes, double minutes, Effect effect) {
        return new Fault(turn * ROUND_SECONDS + startMinutes * 60, minutes * 60, 2 * ROUND_SECONDS, effect);
    }

    private static void slowDisk(Load load, double progress) {
        load.diskLatencySeconds *= 22 + 14 * Math.sin(Math.PI * progress);
        load.readBytes *= 0.6;
        load.writeBytes *= 0.6;
    }

    private static void scan(Load load, double progress) {
        load.readBytes *= 25 - 5 * progress;
        load.cpuRatio += 0.3;
    }

    /** It ends as leaks do: the guest starts to page, and then kills the process. */
    private static void leak(Load load, double progress) {
        load.memoryRatio += (0.98 - load.memoryRatio) * progress;
        load.majorFaults += 3000 * Math.max(0, progress - 0.9);
    }

    private static void spin(Load load, double progress) {
        load.cpuRatio = 0.74 + load.cpuRatio / 4;
        load.stealRatio = 0.02;
        load.writeBytes *= 3 + progress;
    }

    private static void starve(Load load, double progress) {
        load.stealRatio = 0.18 + load.cpuRatio * (0.35 + 0.1 * progress);
        load.cpuRatio *= 0.7;
    }

    private static void burst(Load load, double progress) {
        double factor = 6 - 2 * progress;
        load.packets *= factor;
        load.cpuRatio *= Math.sqrt(factor);
        load.drops = 3;
    }

    private static void cap(Load load, double progress) {
        load.throttledRatio = load.cpuRatio;
        load.cpuRatio = 0.25;
    }
}
