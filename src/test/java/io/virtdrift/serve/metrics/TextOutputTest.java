package io.virtdrift.serve.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class TextOutputTest {
    @Test
    void writesNumbersAsPeopleWould() throws IOException {
        assertThat(written(0)).isEqualTo("0");
        assertThat(written(100)).isEqualTo("100");
        assertThat(written(0.05)).isEqualTo("0.05");
        assertThat(written(9.9999999999)).isEqualTo("10");
        assertThat(written(1_750_000_000.123)).isEqualTo("1750000000.123");
        assertThat(written(9_007_199_254_740_991L)).isEqualTo("9007199254740991");
        assertThat(written(3e-12)).isEqualTo("3.0E-12");
        assertThat(written(-2.5)).isEqualTo("-2.5");
        assertThat(written(Double.POSITIVE_INFINITY)).isEqualTo("+Inf");
    }

    @Property(seed = "1")
    void anyNumberKeepsFiveDigits(@ForAll long bits) throws IOException {
        double value = Double.longBitsToDouble(bits * 0x9E3779B97F4A7C15L);
        if (Double.isFinite(value)) {
            assertThat(Double.parseDouble(written(value))).isCloseTo(value, within(Math.abs(value) * 1e-5));
        }
    }

    @Property(seed = "1")
    void nanosecondsAreExactForElevenDays(@ForAll @LongRange(max = 999_999_999_999_999L) long nanos)
            throws IOException {
        assertThat(new BigDecimal(written(Family.seconds(nanos))).doubleValue())
                .isEqualTo(BigDecimal.valueOf(nanos, 9).doubleValue());
    }

    /** Prometheus takes any fall of a counter for a reset. */
    @Property(seed = "1")
    void aRisingCounterNeverFalls(
            @ForAll @LongRange(max = Long.MAX_VALUE / 2) long nanos, @ForAll @LongRange(max = 1000) long more)
            throws IOException {
        assertThat(Double.parseDouble(written(Family.seconds(nanos + more))))
                .isGreaterThanOrEqualTo(Double.parseDouble(written(Family.seconds(nanos))));
    }

    private static String written(double value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        TextOutput out = new TextOutput(bytes);
        out.writeValue(value);
        out.flush();
        return bytes.toString(UTF_8).strip();
    }
}
