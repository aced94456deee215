package io.virtdrift.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TextTest {
    @Test
    void onlyOneIsSingular() {
        assertThat(Text.counted(0, "host")).isEqualTo("0 hosts");
        assertThat(Text.counted(1, "host")).isEqualTo("1 host");
        assertThat(Text.counted(2, "VM")).isEqualTo("2 VMs");
    }
}
