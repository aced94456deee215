package io.virtdrift.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.virtdrift.detect.Detector;
import io.virtdrift.detect.DetectorState;
import io.virtdrift.sample.Feature;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.zip.CRC32C;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class ModelFormatTest {
    private static final UUID ID = new UUID(1, 2);
    private static final DetectorState SMALL =
            new DetectorState(List.of("a", "b"), Map.of("x", new DetectorState.Field(new byte[16])));

    @Property(tries = 100, seed = "1")
    void anyStateComesBack(
            @ForAll @Size(min = 1, max = 5) List<@StringLength(max = 20) String> metrics,
            @ForAll @Size(max = 5) Map<@StringLength(max = 20) String, @Size(max = 50) byte[]> bytes)
            throws Exception {
        Map<String, DetectorState.Field> fields = new HashMap<>();
        bytes.forEach((name, field) -> fields.put(name, new DetectorState.Field(field)));
        DetectorState state = new DetectorState(metrics, fields);

        assertThat(ModelFormat.decode(ID, ModelFormat.encode(ID, state))).isEqualTo(state);
    }

    @Test
    void everyFlippedBitAndEveryCutIsDamage() throws IOException {
        byte[] file = ModelFormat.encode(ID, SMALL);
        for (int bit = 0; bit < 8 * file.length; bit++) {
            byte[] flipped = file.clone();
            flipped[bit / 8] ^= (byte) (1 << (bit % 8));
            assertDamaged(flipped);
            assertDamaged(Arrays.copyOf(file, bit / 8));
        }
    }

    @Property(tries = 200, seed = "1")
    void randomBytesAreDamage(@ForAll byte[] file) {
        assertDamaged(file);
    }

    @Property(tries = 500, seed = "1")
    void nonsenseUnderARightChecksumIsRefusedOrHarmless(
            @ForAll @IntRange(min = 24, max = 80) int position, @ForAll int value) throws IOException {
        byte[] file = ModelFormat.encode(ID, SMALL);
        ByteBuffer.wrap(file).putInt(position, value);
        seal(file, file.length);
        try {
            Detector detector = Detector.restore(ModelFormat.decode(ID, file), Feature.METRICS, Duration.ZERO);
            detector.observe(0, 15, new double[detector.metrics().size()]);
            assertThat(detector.score()).isFinite();
        } catch (ModelFormat.DamagedException refused) {
            assertThat(refused).hasMessageStartingWith("it");
        }
    }

    @Test
    void aModelOfTwelveMetricsTakesAtMost48Kilobytes() throws IOException {
        assertThat(ModelFormat.encode(ID, new Detector(Feature.METRICS, Duration.ZERO).state()).length)
                .isLessThanOrEqualTo(48_000);
    }

    @Test
    void whatIsTooLargeToReadIsNotWritten() {
        DetectorState huge =
                new DetectorState(List.of("a"), Map.of("x", new DetectorState.Field(new byte[ModelFormat.MOST_BYTES])));

        assertThatThrownBy(() -> ModelFormat.encode(ID, huge)).hasMessageContaining("the limit is 1048576");
    }

    /** A file of the next version, which shares only the header with ours. */
    static byte[] newerFile() throws IOException {
        byte[] file = Arrays.copyOf(ModelFormat.encode(ID, SMALL), ModelFormat.HEADER_BYTES + 3);
        ByteBuffer.wrap(file).putInt(ModelFormat.HEADER_BYTES - 8, ModelFormat.VERSION + 1);
        seal(file, ModelFormat.HEADER_BYTES);
        return file;
    }

    private static void seal(byte[] file, int end) {
        CRC32C crc = new CRC32C();
        crc.update(file, 0, end - 4);
        ByteBuffer.wrap(file).putInt(end - 4, (int) crc.getValue());
    }

    private static void assertDamaged(byte[] file) {
        assertThat(ModelFormat.isNewer(file)).isFalse();
        assertThatThrownBy(() -> ModelFormat.decode(ID, file)).isInstanceOf(ModelFormat.DamagedException.class);
    }
}
