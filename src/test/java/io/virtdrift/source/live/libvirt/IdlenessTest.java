package io.virtdrift.source.live.libvirt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

final class IdlenessTest {
    private static final Activity AT_REST = new Activity(0.004, 0, 0.001);

    private final Idleness idleness = new Idleness();

    private boolean isIdleAfter(Activity activity) {
        idleness.observe(activity);
        return idleness.isIdle();
    }

    private void seeStillTwice(Activity activity) {
        for (int sample = 0; sample < 2; sample++) {
            assertThat(isIdleAfter(activity)).isFalse();
            idleness.confirm(false);
        }
    }

    @Test
    void aGuestAtRestIsAskedAsSoonAsItOrItsQemuDoesMore() {
        seeStillTwice(AT_REST);
        assertThat(List.of(AT_REST, new Activity(0.006, 0, 0.001), new Activity(0.004, 0, 0.0015), Activity.UNKNOWN))
                .map(this::isIdleAfter)
                .containsExactly(true, false, false, false);
    }

    @Test
    void disksThatMovedAreAskedAtEachSample() {
        seeStillTwice(AT_REST);
        idleness.confirm(true);
        assertThat(isIdleAfter(AT_REST)).isFalse();
    }

    @Test
    void aBusyGuestCouldHideAnyNumberOfRequests() {
        Activity busy = new Activity(0.5, 0, 0.001);
        seeStillTwice(busy);
        assertThat(isIdleAfter(busy)).isFalse();
    }
}
