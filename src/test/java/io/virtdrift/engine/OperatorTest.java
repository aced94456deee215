package io.virtdrift.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.report.Condition;
import io.virtdrift.report.Episode;
import io.virtdrift.report.VmReport;
import io.virtdrift.rule.Selector;
import io.virtdrift.rule.Sensitivity;
import io.virtdrift.rule.VmRule;
import io.virtdrift.sample.Watch;
import io.virtdrift.testing.ScriptedVm;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rules, {@code accept} and {@code forget}. */
class OperatorTest {
    private final Rig rig = new Rig();

    @Test
    void acceptEndsAYoungEpisodeForGoodAndAWorseFaultIsStillCaught() {
        rig.run(60);
        rig.vm.latencySeconds = 0.05;
        rig.vm.usage = 0.35;
        assertThat(rig.run(2).anomalous()).isTrue();
        rig.accept();
        long acceptedAt = rig.vm.now.epochMillis();
        assertThat(rig.conditionsAfter(0.25))
                .singleElement()
                .asString()
                .startsWith("notice new_normal: an operator accepted: disk latency 50 ms");

        rig.stopFor(30);
        VmReport later = rig.run(3 * 24 * 60);
        assertThat(later.marks().acceptedEpochMillis()).isEqualTo(acceptedAt);
        assertThat(rig.journal.values()).extracting(Episode::outcome).containsExactly(Episode.Outcome.ACCEPTED);
        rig.vm.latencySeconds = 0.9;
        assertThat(rig.conditionsAfter(3)).singleElement().asString().startsWith("critical slowed");
    }

    @Test
    void acceptMutesNoLaterLeak() {
        rig.run(60);
        for (int leak = 0; leak < 4; leak++) {
            VmReport leaking = rig.run(45, () -> rig.vm.usedBytes += 4 << 20);
            assertThat(leaking.conditions().get(0).kind())
                    .as("leak %d", leak)
                    .isEqualTo(Condition.Kind.MEMORY_NEARLY_FULL);
            rig.accept();
            assertThat(rig.run(10).anomalous()).isFalse();
            rig.vm.usedBytes = 200 << 20;
            rig.run(60);
        }
    }

    @Test
    void harmThatAcceptsItselfStaysAWarning() {
        rig.run(60);
        rig.vm.latencySeconds = 0.05;
        assertThat(rig.conditionsAfter(73 * 60)).singleElement().asString().startsWith("warning new_normal");
    }

    @Test
    void forgetStartsTheModelAfreshAlsoAcrossARestart() {
        rig.run(60);
        rig.vm.latencySeconds = 0.05;
        rig.run(3);
        rig.forget();
        assertThat(rig.run(0.25).watch()).isEqualTo(Watch.WARMING_UP);
        rig.stopFor(30);
        VmReport later = rig.run(20);
        assertThat(Rig.samples(later)).isLessThan(80);
        assertThat(later.conditions()).isEqualTo(Condition.NONE);
        assertThat(later.marks().forgottenEpochMillis()).isPositive();
        assertThat(rig.journal.values()).extracting(Episode::outcome).containsExactly(Episode.Outcome.INTERRUPTED);
    }

    @Test
    void anIgnoredVmHasNoConditionAndKeepsItsModel() {
        rig.run(60);
        rig.vm.stealRatio = 0.5;
        long samples = Rig.samples(rig.run(3));
        rig.rule(false, Sensitivity.NORMAL, false);
        assertThat(rig.conditionsAfter(10)).containsExactly("inactive ignored: by rule 1");
        assertThat(rig.report.vms().get(0).cpu().stealRatio()).isEqualTo(0.5);
        assertThat(rig.report.episodes()).noneMatch(Episode::isOngoing);
        rig.rules = List.of();
        assertThat(Rig.samples(rig.run(0.25))).isEqualTo(samples + 1);
    }

    @Test
    void anIgnoredVmCanBeBlamed() {
        ScriptedVm hog = new ScriptedVm();
        hog.uuid = new UUID(8, 8);
        hog.name = "ci-1";
        rig.neighbours.add(hog);
        rig.rules = List.of(new VmRule(
                1, new TreeMap<>(Map.of(Selector.NAME, "ci-*")), false, Sensitivity.NORMAL, false, true, ""));
        rig.run(60);
        hog.usage = 0.9;
        rig.vm.stealRatio = 0.5;
        assertThat(rig.conditionsAfter(2).get(0)).endsWith("the likeliest cause is ci-1");
        assertThat(rig.models).doesNotContainKey(hog.uuid);
    }

    @ParameterizedTest
    @CsvSource({"LOW, 0.12, false", "NORMAL, 0.12, true", "NORMAL, 0.075, false", "HIGH, 0.075, true"})
    void sensitivityAppliesAtOnceAndKeepsWhatWasLearned(Sensitivity sensitivity, double steal, boolean alarms) {
        rig.run(60);
        rig.rule(true, sensitivity, false);
        rig.vm.stealRatio = steal;
        VmReport vm = rig.run(10);
        assertThat(vm.watch()).isEqualTo(Watch.SCORED);
        assertThat(vm.anomalous()).isEqualTo(alarms);
    }
}
