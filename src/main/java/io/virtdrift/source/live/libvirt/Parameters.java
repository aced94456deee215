package io.virtdrift.source.live.libvirt;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.virtdrift.reading.Unknown;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** Libvirt's typed parameters, by name. Any may be absent, and unknown ones are harmless. */
final class Parameters {
    /** A {@code virTypedParameter}: the name, the type at 80 and the value at 88. */
    static final int BYTES_EACH = 96;

    private static final int TYPE_AT = 80;
    private static final int VALUE_AT = 88;
    private static final int INT = 1;
    private static final int UNSIGNED_INT = 2;
    private static final int LONG = 3;
    private static final int UNSIGNED_LONG = 4;
    private static final int STRING = 7;

    private final Map<String, Object> values;

    Parameters(Map<String, Object> values) {
        this.values = values;
    }

    /** {@code stringAt} reads the C string at an address. */
    static Parameters decode(byte[] bytes, int count, LongFunction<String> stringAt) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
        Map<String, Object> values = new HashMap<>();
        for (int index = 0; index < Math.min(count, bytes.length / BYTES_EACH); index++) {
            int start = index * BYTES_EACH;
            int length = 0;
            while (length < TYPE_AT && bytes[start + length] != 0) {
                length++;
            }
            String name = new String(bytes, start, length, ISO_8859_1);
            switch (buffer.getInt(start + TYPE_AT)) {
                case INT -> values.put(name, (long) buffer.getInt(start + VALUE_AT));
                case UNSIGNED_INT -> values.put(name, Integer.toUnsignedLong(buffer.getInt(start + VALUE_AT)));
                case LONG, UNSIGNED_LONG -> values.put(name, buffer.getLong(start + VALUE_AT));
                case STRING -> values.put(name, stringAt.apply(buffer.getLong(start + VALUE_AT)));
                default -> {}
            }
        }
        return new Parameters(values);
    }

    long number(String name) {
        return values.get(name) instanceof Long value && value >= 0 ? value : Unknown.VALUE;
    }

    /** A figure that libvirt gives in KiB. */
    long bytes(String name) {
        long kibibytes = number(name);
        return Unknown.is(kibibytes) || kibibytes > Long.MAX_VALUE / 1024 ? Unknown.VALUE : kibibytes * 1024;
    }

    /** The positions that a count such as {@code block.count} spans. */
    IntStream positions(String countName, int most) {
        return IntStream.range(0, (int) Math.min(number(countName), most));
    }

    String text(String name) {
        return values.get(name) instanceof String text ? text : "";
    }
}
