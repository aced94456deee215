package io.virtdrift.detect;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that a detector has learned, as named fields of bytes. Immutable.
 *
 * <p>Fields are matched by name, and a metric's fields by the metric's name, so a release with other metrics or more
 * mechanisms can still use the rest.
 */
public record DetectorState(List<String> metrics, Map<String, Field> fields) {
    public DetectorState {
        metrics = List.copyOf(metrics);
        fields = Collections.unmodifiableMap(new TreeMap<>(fields));
    }

    /** With more fields, each of one number. */
    public DetectorState with(Map<String, Double> numbers) {
        Map<String, Field> all = new TreeMap<>(fields);
        numbers.forEach((name, number) -> all.put(
                name,
                new Field(ByteBuffer.allocate(Double.BYTES).putDouble(number).array())));
        return new DetectorState(metrics, all);
    }

    /** The number in a field of one. */
    public double number(String name, double otherwise) {
        Field field = fields.get(name);
        return field == null || field.read().remaining() != Double.BYTES
                ? otherwise
                : field.read().getDouble();
    }

    /** Big-endian numbers. A field that is kept per metric holds an equal run of them for each, in order. */
    public static final class Field {
        private final byte[] bytes;

        /** Takes over {@code bytes}. */
        public Field(byte[] bytes) {
            this.bytes = bytes;
        }

        /** A read-only view, at the start. */
        public ByteBuffer read() {
            return ByteBuffer.wrap(bytes).asReadOnlyBuffer();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Field field && Arrays.equals(bytes, field.bytes);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(bytes);
        }

        @Override
        public String toString() {
            return bytes.length + " bytes";
        }
    }
}
