package io.virtdrift.incident;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.virtdrift.reading.Affinity;
import io.virtdrift.sample.CpuShare;
import io.virtdrift.testing.Reports;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

final class BlameTest {
    private static Contender vm(
            String name, Set<Integer> cpus, double usage, double usual, double steal, double throttled) {
        return new Contender(
                Reports.identity(name),
                new Affinity(cpus, List.of()),
                1,
                new CpuShare(usage, steal, throttled),
                usual,
                true);
    }

    private final Contender victim = vm("victim", Set.of(0), 0.5, 0.9, 0.5, 0);
    private final Contender hog = vm("hog", Set.of(0), 0.5, 0, 0.5, 0);

    @Test
    void aSuspectSharesTheCpuAndUsesMoreThanItsNormal() {
        Contender elsewhere = vm("elsewhere", Set.of(1), 1, 0, 0, 0);
        Contender alwaysBusy = vm("always busy", Set.of(), 0.9, 0.9, 0, 0);
        Blame blame = Blame.among(List.of(victim, hog, elsewhere, alwaysBusy));
        assertThat(blame.suspectsOf(victim.uuid()))
                .extracting(suspect -> suspect.vm().name())
                .containsExactly("hog");
        assertThat(blame.ratioBySuspect()).isEqualTo(Map.of(hog.uuid(), 1.0));
    }

    @Test
    void suspectsAreRankedByTheirExcess() {
        Blame blame = Blame.among(
                List.of(victim, vm("small", Set.of(), 0.3, 0.1, 0, 0), vm("large", Set.of(), 0.7, 0.1, 0, 0)));
        assertThat(blame.suspectsOf(victim.uuid()))
                .extracting(suspect -> suspect.vm().name())
                .containsExactly("large", "small");
        assertThat(blame.suspectsOf(victim.uuid()).get(0).blameRatio()).isCloseTo(0.75, within(1e-9));
    }

    @Test
    void aSmallExcessTakesOnlyTheBlameThatItExplains() {
        Contender small = vm("small", Set.of(0), 0.125, 0, 0, 0);
        assertThat(Blame.among(List.of(victim, small)).ratioOf(small.uuid())).isEqualTo(0.25);
    }

    @Test
    void aVmHeldBackByItsQuotaBlamesNobody() {
        Contender quietHog = vm("hog", Set.of(0), 0.7, 0, 0, 0);
        assertThat(Blame.among(List.of(vm("limited", Set.of(0), 0.2, 0.9, 0.06, 0.74), quietHog)))
                .isEqualTo(Blame.NOBODY);
        assertThat(Blame.among(List.of(vm("quota out of sight", Set.of(0), 0.2, 0.9, 0.8, Double.NaN), quietHog)))
                .isEqualTo(Blame.NOBODY);
    }

    @Test
    void aVmThatMayRunAnywhereIsBlamedOnlyWhereItDoes() {
        Contender free = new Contender(
                Reports.identity("free"), new Affinity(Set.of(0, 1), List.of(1)), 1, new CpuShare(1, 0, 0), 0, true);
        assertThat(Blame.among(List.of(victim, hog, free)).ratioBySuspect()).isEqualTo(Map.of(hog.uuid(), 1.0));
    }

    @Test
    void aHogsOwnWaitIsItsOwnDoingUnlessItTakesFarLessThanItLoses() {
        assertThat(Blame.among(List.of(victim, hog)).hogs()).containsExactly(hog.uuid());
        assertThat(Blame.among(List.of(vm("light", Set.of(0), 0.1, 0.1, 0.06, 0), hog))
                        .hogs())
                .isEmpty();
        assertThat(Blame.among(List.of(vm("other", Set.of(0), 0.5, 0, 0.5, 0), hog))
                        .hogs())
                .as("each is the other's victim")
                .isEmpty();
    }
}
