package io.virtdrift.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.virtdrift.source.live.libvirt.LibvirtCollector.Glance;
import java.util.List;
import org.junit.jupiter.api.Test;

final class LibvirtChecksTest {
    @Test
    void aLibvirtThatCannotReadSharedDisksSafelyGetsAWarningWhicheverTheOperatorChose() {
        Glance unsafe = new Glance(List.of(), true);
        Finding unread = LibvirtChecks.sharedDisks(unsafe, false).orElseThrow();
        Finding risked = LibvirtChecks.sharedDisks(unsafe, true).orElseThrow();
        assertThat(List.of(unread, risked)).extracting(Finding::level).containsOnly(Finding.Level.WARN);
        assertThat(unread.detail()).contains("no disk figures");
        assertThat(unread.fix()).contains("libvirt.risk-disk-stalls = true");
        assertThat(risked.detail()).contains("can freeze a VM");
        assertThat(LibvirtChecks.sharedDisks(new Glance(List.of(), false), true))
                .isEmpty();
    }
}
