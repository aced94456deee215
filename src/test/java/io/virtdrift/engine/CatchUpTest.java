package io.virtdrift.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.reading.VmInfo;
import io.virtdrift.report.Origin;
import io.virtdrift.report.VmReport;
import io.virtdrift.rule.Sensitivity;
import io.virtdrift.sample.Watch;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** When the past is asked for, and what becomes of the answers. */
class CatchUpTest {
    private final List<Learner.Request> requests = new ArrayList<>();
    private final Rig rig = new Rig();
    private Learner.Progress progress = new Learner.Waiting();
    private boolean cancelled;

    @BeforeEach
    void giveItALearner() {
        rig.learner = request -> {
            requests.add(request);
            return new Learner.Attempt() {
                @Override
                public Learner.Progress progress() {
                    return progress;
                }

                @Override
                public void cancel() {
                    cancelled = true;
                }
            };
        };
        rig.crash();
    }

    @Test
    void aFailureIsTriedAgainEverLessOftenAndForEverFromWhereTheKeptSamplesBegin() {
        progress = new Learner.Failed("it is down", true);
        rig.run(24 * 60);
        assertThat(requests).hasSizeBetween(200, 300);
        assertThat(rig.vm.now.epochMillis() - requests.get(requests.size() - 1).until())
                .isBetween(7_200_000L, 7_600_000L);
    }

    @Test
    void aPastThatIsNotThereIsGivenUpOnAndNotAskedForAfterARestart() {
        progress = new Learner.Empty(0);
        assertThat(rig.run(180).origin().stage()).isEqualTo(Origin.Stage.IDLE);
        rig.stopFor(60);
        rig.run(10);
        assertThat(requests).hasSize(9);
    }

    @Test
    void aRestartAsksAgainForAPastThatIsStillAwaited() {
        rig.run(30);
        rig.stopFor(60);
        rig.run(1);
        assertThat(requests).hasSize(2).allMatch(request -> request.base() == null);
    }

    @Test
    void forgettingEndsTheWaitAndBoundsAnyLaterOne() {
        rig.run(1);
        rig.forget();
        long forgottenAt = rig.vm.now.epochMillis();
        assertThat(rig.run(1).origin().stage()).isEqualTo(Origin.Stage.IDLE);
        assertThat(cancelled).isTrue();
        rig.stopFor(60);
        rig.run(1);
        assertThat(requests).extracting(Learner.Request::notBefore).containsExactly(0L, forgottenAt);
    }

    @Test
    void nothingIsAskedOfAnIgnoredVmOrOneThatIsStillArriving() {
        rig.state(VmInfo.PAUSED, 2);
        rig.run(5);
        rig.state(VmInfo.RUNNING, VmInfo.MIGRATED);
        rig.rule(false, Sensitivity.NORMAL, false);
        rig.run(5);
        assertThat(requests).isEmpty();
    }

    @Test
    void aVmThatWasStartedAfreshWarmsUpOnTopOfItsPast() {
        Rig elsewhere = new Rig();
        elsewhere.run(120);
        elsewhere.stopFor(60);
        rig.vm.now = elsewhere.vm.now;
        rig.vm.startedEpochMillis = rig.vm.now.epochMillis();
        progress = new Learner.Learned(elsewhere.models.get(rig.vm.uuid), null, 7000, 480, true);
        VmReport vm = rig.run(2);
        assertThat(vm.watch()).isEqualTo(Watch.WARMING_UP);
        assertThat(Rig.samples(vm)).isGreaterThan(400);
    }
}
