package io.virtdrift.detect;

import static io.virtdrift.detect.Recording.DAY;
import static io.virtdrift.detect.Recording.DISK;
import static io.virtdrift.detect.Recording.HOUR;
import static io.virtdrift.detect.Recording.MINUTE;
import static io.virtdrift.detect.Recording.TRAFFIC;
import static io.virtdrift.sample.Feature.CPU_STEAL_RATIO;
import static io.virtdrift.sample.Feature.CPU_USAGE_RATIO;
import static io.virtdrift.sample.Feature.DISK_LATENCY_SECONDS;
import static io.virtdrift.sample.Feature.DISK_READ_BYTES_PER_SECOND;
import static io.virtdrift.sample.Feature.DISK_REQUESTS_PER_SECOND;
import static io.virtdrift.sample.Feature.MEMORY_USED_RATIO;
import static io.virtdrift.sample.Feature.NETWORK_DROPS_PER_SECOND;
import static io.virtdrift.sample.Feature.NETWORK_PACKETS_PER_SECOND;
import static io.virtdrift.sample.Feature.NETWORK_TRANSMIT_BYTES_PER_SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.virtdrift.sample.Feature;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** What operators meet, and what the detector must then do, on default settings and at any sampling interval. */
public enum Situation {
    AN_ORDINARY_MONTH_RAISES_AT_MOST_ONE_ALARM {
        @Override
        void check(Machines machines) {
            assertThat(machines.server(30 * DAY).play().onsets()).hasSizeLessThanOrEqualTo(1);
        }
    },
    A_NOISY_FORTNIGHT_RAISES_AT_MOST_TWO {
        @Override
        void check(Machines machines) {
            assertThat(machines.noisyServer(14 * DAY).play().onsets()).hasSizeLessThanOrEqualTo(2);
        }
    },
    AN_IDLE_WEEK_IS_QUIET {
        @Override
        void check(Machines machines) {
            Verdicts verdicts = machines.idle(7 * DAY).play();
            assertThat(verdicts.onsets()).isEmpty();
            assertThat(verdicts.last().ready()).isTrue();
        }
    },
    A_NIGHTLY_JOB_IS_KNOWN_FROM_ITS_FOURTH_RUN {
        @Override
        void check(Machines machines) {
            checkJob(machines, 7, day -> true, 3);
        }
    },
    A_JOB_IS_KNOWN_AT_ANY_HOUR {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(8 * DAY);
            for (int day = 0; day < 8; day++) {
                vm.from(machines.sometimeOnDay(day) + HOUR, machines.between(17 * MINUTE, 23 * MINUTE))
                        .times(80, DISK);
            }
            Verdicts verdicts = vm.play();
            assertThat(verdicts.onsets()).isNotEmpty();
            assertThat(verdicts.alarms(4 * DAY, 4 * DAY)).isEmpty();
        }
    },
    A_WEEKDAY_JOB_IS_STILL_KNOWN_ON_MONDAY {
        @Override
        void check(Machines machines) {
            checkJob(machines, 16, day -> day % 7 < 5, 3);
        }
    },
    A_WEEKLY_JOB_IS_KNOWN_FROM_ITS_THIRD_RUN {
        @Override
        void check(Machines machines) {
            checkJob(machines, 24, day -> day % 7 == 2, 16);
        }
    },
    A_LONG_NIGHTLY_JOB_HIDES_NO_FAULT_BY_DAY {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(8 * DAY);
            for (int day = 1; day < 8; day++) {
                vm.from(day * DAY + HOUR, 2 * HOUR).times(40, DISK);
            }
            int start = 7 * DAY + machines.between(6, 22) * HOUR;
            vm.from(start, 10 * MINUTE).times(20, DISK_LATENCY_SECONDS);
            Verdicts verdicts = vm.play();
            assertThat(verdicts.alarms(4 * DAY, start - 4 * DAY)).isEmpty();
            assertThat(verdicts.blamed(start, SOON)).contains(DISK_LATENCY_SECONDS);
        }
    },
    A_SLOW_DISK_IS_NAMED_AND_THEN_CLEARED {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(3 * DAY);
            int start = machines.sometimeOnDay(2);
            vm.from(start, 10 * MINUTE).times(20, DISK_LATENCY_SECONDS);
            Verdicts verdicts = vm.play();
            assertThat(verdicts.blamed(start, SOON)).contains(DISK_LATENCY_SECONDS);
            assertThat(verdicts.alarms(start + 25 * MINUTE, HOUR)).isEmpty();
            assertThat(verdicts.newNormals()).isZero();
        }
    },
    SPIKES_DO_NOT_EXCUSE_A_FAULT_THAT_STAYS {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(4 * DAY);
            for (int spike = HOUR; spike < 3 * DAY; spike += machines.between(3 * HOUR, 5 * HOUR)) {
                vm.from(spike, MINUTE).times(20, DISK_LATENCY_SECONDS);
            }
            int start = machines.sometimeOnDay(3);
            vm.from(start, 15 * MINUTE).times(30, DISK_LATENCY_SECONDS);
            assertThat(vm.play().blamed(start, 10 * MINUTE)).contains(DISK_LATENCY_SECONDS);
        }
    },
    THE_FIRST_DROPS_EVER_ARE_NAMED {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(3 * DAY);
            int start = machines.sometimeOnDay(2);
            vm.from(start, 10 * MINUTE).set(NETWORK_DROPS_PER_SECOND, 150);
            assertThat(vm.play().blamed(start, SOON)).contains(NETWORK_DROPS_PER_SECOND);
        }
    },
    A_HANG_IS_CAUGHT {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(3 * DAY);
            int start = machines.sometimeOnDay(2);
            vm.from(start, 15 * MINUTE)
                    .times(0.001, CPU_USAGE_RATIO)
                    .times(0.001, DISK)
                    .times(0.001, TRAFFIC);
            assertThat(vm.play().alarms(start, SOON)).isNotEmpty();
        }
    },
    A_LEAK_OVER_HALF_A_DAY_IS_CAUGHT_IN_TIME {
        @Override
        void check(Machines machines) {
            checkLeak(machines, 12 * HOUR);
        }
    },
    A_LEAK_OVER_THREE_DAYS_IS_CAUGHT_IN_TIME {
        @Override
        void check(Machines machines) {
            checkLeak(machines, 3 * DAY);
        }
    },
    A_DAILY_WAVE_OF_MEMORY_IS_NO_LEAK {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(8 * DAY);
            vm.from(0).change(MEMORY_USED_RATIO, (used, done) -> used + 0.15 * (1 - Math.cos(16 * Math.PI * done)));
            assertThat(vm.play().alarms(2 * DAY, 6 * DAY)).isEmpty();
        }
    },
    A_HUGE_SPIKE_HIDES_NO_SMALLER_ONE {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(3 * DAY);
            int start = machines.sometimeOnDay(2);
            vm.from(start, 5 * MINUTE).times(50, TRAFFIC);
            vm.from(start + HOUR, 10 * MINUTE).times(6, TRAFFIC);
            Verdicts verdicts = vm.play();
            assertThat(verdicts.alarms(start, SOON)).isNotEmpty();
            assertThat(verdicts.alarms(start + 30 * MINUTE, 30 * MINUTE)).isEmpty();
            assertThat(verdicts.alarms(start + HOUR, SOON)).isNotEmpty();
        }
    },
    A_LASTING_FAULT_IS_HELD_TO_ITS_END {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(3 * DAY);
            int start = machines.sometimeOnDay(2);
            vm.from(start, 2 * HOUR).set(CPU_STEAL_RATIO, 0.35);
            Verdicts verdicts = vm.play();
            assertThat(verdicts.blamed(start, SOON)).contains(CPU_STEAL_RATIO);
            assertThat(verdicts.alarms(start + 2 * HOUR - MINUTE, MINUTE)).isNotEmpty();
            assertThat(verdicts.onsets()).hasSize(1);
            assertThat(verdicts.newNormals()).isZero();
        }
    },
    HARM_AT_ODD_HOURS_IS_CAUGHT_EACH_TIME {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(6 * DAY);
            int first = machines.between(0, 23 * 60) * MINUTE;
            int[] starts = IntStream.range(2, 6)
                    .map(day -> day * DAY + (first + day * 5 * HOUR) % (23 * HOUR))
                    .toArray();
            Arrays.stream(starts).forEach(start -> vm.from(start, 10 * MINUTE).set(CPU_STEAL_RATIO, 0.3));
            Verdicts verdicts = vm.play();
            Arrays.stream(starts)
                    .forEach(start -> assertThat(verdicts.blamed(start, SOON)).contains(CPU_STEAL_RATIO));
        }
    },
    A_NEW_NORMAL_IS_REPORTED_AND_THEN_VISIBLY_ACCEPTED {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(6 * DAY);
            int start = machines.sometimeOnDay(2);
            vm.from(start).times(4, DISK).times(4, TRAFFIC).times(2, CPU_USAGE_RATIO);
            Verdicts verdicts = vm.play();
            assertThat(verdicts.alarms(start, 10 * MINUTE)).isNotEmpty();
            assertThat(verdicts.alarms(start + 8 * HOUR, 6 * DAY)).isEmpty();
            assertThat(verdicts.newNormals()).isPositive();
        }
    },
    GAPS_NEITHER_ALARM_NOR_BLIND {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(4 * DAY);
            int away = machines.sometimeOnDay(2);
            vm.from(machines.sometimeOnDay(1), 3 * HOUR).set(MEMORY_USED_RATIO, Double.NaN);
            vm.from(away + 6 * HOUR, 10 * MINUTE).times(20, DISK_LATENCY_SECONDS);
            vm.from(away, 4 * HOUR).drop();
            Verdicts verdicts = vm.play();
            assertThat(verdicts.alarms(0, away + 6 * HOUR)).isEmpty();
            assertThat(verdicts.alarms(away + 6 * HOUR, SOON)).isNotEmpty();
        }
    },
    A_YOUNG_VM_IS_WATCHED_AND_ITS_BOOT_IGNORED {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(HOUR);
            vm.from(0, MINUTE)
                    .set(CPU_USAGE_RATIO, 0.95)
                    .times(100, DISK_READ_BYTES_PER_SECOND, DISK_REQUESTS_PER_SECOND);
            vm.from(20 * MINUTE, 10 * MINUTE).set(CPU_STEAL_RATIO, 0.35);
            Verdicts verdicts = vm.play();
            assertThat(verdicts.alarms(0, 20 * MINUTE)).isEmpty();
            assertThat(verdicts.blamed(20 * MINUTE, SOON)).contains(CPU_STEAL_RATIO);
        }
    },
    A_RESIZE_STARTS_NO_STORM_AND_HIDES_NO_FAULT {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(6 * DAY);
            int resize = machines.sometimeOnDay(3);
            vm.from(resize)
                    .times(3, CPU_USAGE_RATIO)
                    .times(1.6, MEMORY_USED_RATIO)
                    .times(2, TRAFFIC);
            vm.from(resize + HOUR, 10 * MINUTE).times(20, DISK_LATENCY_SECONDS);
            Detector detector = new Detector(Feature.METRICS, Duration.ofMinutes(15));
            vm.from(0, resize).playTo(detector);
            detector.settle();
            Verdicts verdicts = vm.from(resize).playTo(detector);
            assertThat(verdicts.onsets()).hasSize(1);
            assertThat(verdicts.blamed(resize + HOUR, SOON)).contains(DISK_LATENCY_SECONDS);
        }
    },
    A_CLOCK_THAT_STEPS_EITHER_WAY_RAISES_NOTHING {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(9 * DAY);
            Detector detector = new Detector(Feature.METRICS, Duration.ofMinutes(15));
            int step = machines.sometimeOnDay(3);
            assertThat(List.of(
                            vm.from(0, step).playTo(detector),
                            vm.from(step, 3 * DAY).playTo(detector, 400 * DAY + 12 * HOUR),
                            vm.from(step + 3 * DAY).playTo(detector, -5 * HOUR)))
                    .flatMap(Verdicts::onsets)
                    .isEmpty();
        }
    };

    private static final int SOON = 2 * MINUTE;

    abstract void check(Machines machines);

    /** Throws an {@link AssertionError} unless the detector does what it must. */
    public void check(long seed, int stepSeconds) {
        check(new Machines(seed * 1000 + name().hashCode() % 1000, stepSeconds));
    }

    private static void checkJob(Machines machines, int days, IntPredicate runsOn, int knownFromDay) {
        Recording vm = machines.server(days * DAY);
        int time = machines.between(HOUR, 5 * HOUR);
        IntStream.range(0, days)
                .filter(runsOn)
                .forEach(day -> vm.from(
                                day * DAY + time + machines.between(0, 4 * MINUTE),
                                machines.between(17 * MINUTE, 23 * MINUTE))
                        .times(80, DISK_READ_BYTES_PER_SECOND)
                        .times(
                                10,
                                DISK_REQUESTS_PER_SECOND,
                                NETWORK_TRANSMIT_BYTES_PER_SECOND,
                                NETWORK_PACKETS_PER_SECOND)
                        .times(2, CPU_USAGE_RATIO));
        Verdicts verdicts = vm.play();
        assertThat(verdicts.onsets()).isNotEmpty();
        for (int day = knownFromDay; day < days; day++) {
            assertThat(verdicts.alarms(day * DAY + time, HOUR)).isEmpty();
        }
    }

    private static void checkLeak(Machines machines, int seconds) {
        Recording vm = machines.server(3 * DAY + seconds);
        int start = machines.sometimeOnDay(2);
        vm.from(start, seconds).change(MEMORY_USED_RATIO, (used, done) -> used + (1 - used) * done);
        int left = seconds / 4;
        Verdicts verdicts =
                vm.from(0, start + seconds - left).playTo(new Detector(Feature.METRICS, Duration.ofMinutes(15)));
        assertThat(verdicts.blamed(start, seconds)).contains(MEMORY_USED_RATIO);
        assertThat(verdicts.onsets()).hasSize(1);
        assertThat(verdicts.last().secondsUntilMemoryFull()).isCloseTo(left, withinPercentage(35));
        assertThat(verdicts.last().score()).isGreaterThan(verdicts.last().threshold());
    }
}
