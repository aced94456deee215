package io.virtdrift.detect;

import static io.virtdrift.detect.Recording.DAY;
import static io.virtdrift.detect.Recording.DISK;
import static io.virtdrift.detect.Recording.HOUR;
import static io.virtdrift.detect.Recording.MINUTE;
import static io.virtdrift.detect.Recording.TRAFFIC;
import static io.virtdrift.sample.Feature.CPU_STEAL_RATIO;
import static io.virtdrift.sample.Feature.CPU_USAGE_RATIO;
import static io.virtdrift.sample.Feature.DISK_LATENCY_SECONDS;
import static io.virtdrift.sample.Feature.MEMORY_MAJOR_FAULTS_PER_SECOND;
import static io.virtdrift.sample.Feature.MEMORY_USED_RATIO;
import static io.virtdrift.sample.Feature.NETWORK_DROPS_PER_SECOND;
import static io.virtdrift.sample.Feature.NETWORK_TRANSMIT_BYTES_PER_SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Each part of the detector, with a situation that needs it, and the constants that switch it off. */
enum Mechanism {
    THE_MAP("alarmAt") {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(6 * DAY);
            for (int day = 0; day < 6; day++) {
                vm.from(day * DAY + 2 * HOUR, HOUR).set(CPU_USAGE_RATIO, 0.7).times(40, DISK);
            }
            int start = 5 * DAY + 12 * HOUR;
            vm.from(start, HOUR).set(CPU_USAGE_RATIO, 0.65);
            Verdicts verdicts = vm.play();
            assertThat(verdicts.alarms(4 * DAY, start - 4 * DAY)).isEmpty();
            assertThat(verdicts.blamed(start, 30 * MINUTE))
                    .as("busy without the work that always went with it")
                    .contains(CPU_USAGE_RATIO);
        }
    },
    JUMPS("jumpMargin") {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(3 * DAY);
            int start = machines.sometimeOnDay(2);
            vm.from(start, 4 * MINUTE).change(CPU_USAGE_RATIO, (usage, done) -> usage + 0.45);
            assertThat(vm.play().blamed(start, 2 * MINUTE)).contains(CPU_USAGE_RATIO);
        }
    },
    RECORDS("margin") {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(5 * DAY);
            vm.from(3 * DAY, 2 * DAY).change(DISK_LATENCY_SECONDS, (latency, done) -> latency * Math.pow(100, done));
            assertThat(vm.play().harmed(4 * DAY + 8 * HOUR, HOUR, Harm.SLOWED))
                    .as("a creep to twenty times")
                    .isNotEmpty();
        }
    },
    JOBS("jobRuns") {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(6 * DAY);
            for (int day = 1; day < 6; day++) {
                vm.from(day * DAY + 2 * HOUR, 20 * MINUTE).times(80, DISK);
            }
            assertThat(vm.play().alarms(4 * DAY + HOUR, 2 * HOUR))
                    .as("its fourth run")
                    .isEmpty();
        }
    },
    LEARNING_LATE("learningDelay", 5 * MINUTE) {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(3 * DAY);
            int start = machines.sometimeOnDay(2);
            vm.from(start, 4 * HOUR)
                    .change(NETWORK_TRANSMIT_BYTES_PER_SECOND, (sent, done) -> sent * Math.pow(100, done));
            assertThat(vm.play().alarms(start, 4 * HOUR))
                    .as("a climb to a hundred times")
                    .isNotEmpty();
        }
    },
    FALLS_BY_THE_HOUR("nearHours", 12) {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(5 * DAY);
            for (int day = 0; day < 5; day++) {
                vm.from(day * DAY + 20 * HOUR, 8 * HOUR).times(0.02, TRAFFIC);
            }
            int noon = 4 * DAY + 12 * HOUR;
            vm.from(noon, HOUR).times(0.02, TRAFFIC);
            Verdicts verdicts = vm.play();
            assertThat(verdicts.alarms(3 * DAY, noon - 3 * DAY)).isEmpty();
            assertThat(verdicts.alarms(noon, 20 * MINUTE)).isNotEmpty();
        }
    },
    SILENCE("silenceFactor") {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(3 * DAY);
            int start = machines.sometimeOnDay(2);
            vm.from(start, HOUR).times(0.002, TRAFFIC);
            assertThat(vm.play().harmed(start + 50 * MINUTE, 10 * MINUTE, Harm.SILENT))
                    .isNotEmpty();
        }
    },
    OWN_LOAD("ownLoad") {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(3 * DAY);
            int start = machines.sometimeOnDay(2);
            vm.from(start, HOUR).times(50, DISK).times(20, DISK_LATENCY_SECONDS);
            Verdicts verdicts = vm.play();
            assertThat(verdicts.alarms(start, 2 * MINUTE)).isNotEmpty();
            assertThat(verdicts.harmed(start, HOUR, Harm.SLOWED)).isEmpty();
        }
    },
    JOINT_EVIDENCE("least") {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(4 * DAY);
            int start = machines.sometimeOnDay(3);
            vm.from(start, HOUR)
                    .set(CPU_STEAL_RATIO, 0.08)
                    .set(DISK_LATENCY_SECONDS, 0.007)
                    .set(NETWORK_DROPS_PER_SECOND, 5)
                    .set(MEMORY_MAJOR_FAULTS_PER_SECOND, 35);
            assertThat(vm.play().harmed(start, HOUR, Harm.SLOWED))
                    .as("four mild symptoms")
                    .isNotEmpty();
        }
    },
    THE_LEAK_WATCH("leastRise") {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(3 * DAY);
            vm.from(2 * DAY, 12 * HOUR).change(MEMORY_USED_RATIO, (used, done) -> used + (1 - used) * done);
            assertThat(vm.play().harmed(2 * DAY, 9 * HOUR, Harm.MEMORY)).isNotEmpty();
        }
    },
    PEAKS_THAT_LAST("smoothing", 60) {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(3 * DAY);
            for (int spike = HOUR; spike < 2 * DAY; spike += 8 * HOUR) {
                vm.from(spike, 4 * MINUTE).set(MEMORY_USED_RATIO, 0.92);
            }
            vm.from(2 * DAY, 12 * HOUR).change(MEMORY_USED_RATIO, (used, done) -> used + (1 - used) * done);
            assertThat(vm.play().harmed(2 * DAY, 9 * HOUR, Harm.MEMORY))
                    .as("a leak after spikes")
                    .isNotEmpty();
        }
    },
    DOUBT_WHILE_YOUNG("doubt", 0) {
        @Override
        void check(Machines machines) {
            assertThat(IntStream.range(0, 40)
                            .filter(vm -> !machines.noisyServer(3 * HOUR)
                                    .play()
                                    .onsets()
                                    .isEmpty())
                            .count())
                    .isLessThanOrEqualTo(4);
        }
    },
    THE_WAIT_FOR_A_RELAPSE("recovering", 0) {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(3 * DAY);
            int start = machines.sometimeOnDay(2);
            for (int bout = 0; bout < 5; bout++) {
                vm.from(start + 5 * bout * MINUTE, 3 * MINUTE).set(CPU_STEAL_RATIO, 0.4);
            }
            Verdicts verdicts = vm.play();
            assertThat(verdicts.onsets()).filteredOn(onset -> onset >= start).hasSize(1);
            assertThat(verdicts.harmed(start + 23 * MINUTE, HOUR, Harm.SLOWED)).isEmpty();
            assertThat(verdicts.alarms(start + 27 * MINUTE, HOUR)).isEmpty();
        }
    },
    ACCEPTING_WHAT_LASTS("acceptChange") {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(3 * DAY);
            vm.from(2 * DAY).times(30, TRAFFIC);
            Verdicts verdicts = vm.play();
            assertThat(verdicts.newNormals()).isPositive();
            assertThat(verdicts.alarms(2 * DAY + 12 * HOUR, DAY)).isEmpty();
        }
    },
    ACCEPTING_WHAT_REPEATS("repeats") {
        @Override
        void check(Machines machines) {
            Recording vm = machines.server(3 * DAY);
            for (int run = 2 * DAY; run < 3 * DAY; run += 20 * MINUTE) {
                vm.from(run, 3 * MINUTE).set(CPU_USAGE_RATIO, 1);
            }
            assertThat(vm.play().onsets()).filteredOn(onset -> onset >= 2 * DAY).hasSizeBetween(1, 8);
        }
    };

    private final String constant;
    private final double off;

    Mechanism(String constant) {
        this(constant, Double.POSITIVE_INFINITY);
    }

    Mechanism(String constant, double off) {
        this.constant = constant;
        this.off = off;
    }

    /** Throws an {@link AssertionError} unless the detector does what it must. */
    abstract void check(Machines machines);

    Tuning without() throws ReflectiveOperationException {
        return (Tuning) switchedOff(Tuning.DEFAULT);
    }

    /** A copy in which every component with the constant's name is replaced. */
    private Object switchedOff(Object value) throws ReflectiveOperationException {
        if (value instanceof List<?> list) {
            List<Object> copy = new ArrayList<>();
            for (Object each : list) {
                copy.add(switchedOff(each));
            }
            return copy;
        }
        if (!(value instanceof Record)) {
            return value;
        }
        RecordComponent[] components = value.getClass().getRecordComponents();
        Object[] arguments = new Object[components.length];
        for (int place = 0; place < components.length; place++) {
            RecordComponent component = components[place];
            Object replacement = component.getType() == int.class ? (Object) (int) off : (Object) off;
            arguments[place] = component.getName().equals(constant)
                    ? replacement
                    : switchedOff(component.getAccessor().invoke(value));
        }
        return value.getClass().getDeclaredConstructors()[0].newInstance(arguments);
    }
}
