package io.virtdrift.state;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.detect.DetectorState;
import io.virtdrift.support.SmallFile;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** The bytes of a model file, as docs/detection.md describes them. */
final class ModelFormat {
    static final int VERSION = 2;
    static final int MOST_BYTES = SmallFile.MOST_BYTES;

    private static final byte[] MAGIC = "VIRTDRIFT MODEL\n".getBytes(US_ASCII);
    /** The magic, the version and their own checksum. No version may change these. */
    static final int HEADER_BYTES = MAGIC.length + 2 * Integer.BYTES;

    private ModelFormat() {}

    /** The file is not what was written. The message says how. */
    static final class DamagedException extends Exception {
        DamagedException(String message) {
            super(message);
        }
    }

    static byte[] encode(UUID id, DetectorState state) throws IOException {
        long size = HEADER_BYTES + 2L * Long.BYTES + 3L * Integer.BYTES;
        List<ByteBuffer> metrics = state.metrics().stream().map(UTF_8::encode).toList();
        List<ByteBuffer> fields = new ArrayList<>();
        state.fields().forEach((name, field) -> {
            fields.add(UTF_8.encode(name));
            fields.add(field.read());
        });
        size += Stream.concat(metrics.stream(), fields.stream())
                .mapToLong(block -> Integer.BYTES + block.remaining())
                .sum();
        if (size > MOST_BYTES) {
            throw new IOException("the model takes " + size + " bytes, and the limit is " + MOST_BYTES);
        }
        ByteBuffer file = ByteBuffer.allocate((int) size).put(MAGIC).putInt(VERSION);
        seal(file).putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
        file.putInt(metrics.size());
        metrics.forEach(block -> file.putInt(block.remaining()).put(block));
        file.putInt(state.fields().size());
        fields.forEach(block -> file.putInt(block.remaining()).put(block));
        seal(file);
        return file.array();
    }

    /** Whether the file starts with the sound header of a later version. A flipped bit does not make one. */
    static boolean isNewer(byte[] file) {
        return hasHeader(file) && version(file) > VERSION;
    }

    static DetectorState decode(UUID id, byte[] file) throws DamagedException {
        if (file.length > MOST_BYTES) {
            throw new DamagedException("it is larger than " + MOST_BYTES + " bytes");
        }
        if (!hasHeader(file) || version(file) < 1 || version(file) > VERSION) {
            throw new DamagedException("it has no model header");
        }
        if (!isSealed(file, file.length)) {
            throw new DamagedException("its checksum is wrong");
        }
        try {
            return body(
                    id, ByteBuffer.wrap(file).limit(file.length - Integer.BYTES).position(HEADER_BYTES));
        } catch (BufferUnderflowException | IllegalArgumentException e) {
            throw new DamagedException("its contents do not fit its length");
        }
    }

    private static DetectorState body(UUID id, ByteBuffer body) throws DamagedException {
        UUID owner = new UUID(body.getLong(), body.getLong());
        if (!owner.equals(id)) {
            throw new DamagedException("it holds the model of " + owner);
        }
        List<String> metrics = new ArrayList<>();
        for (int left = body.getInt(); left > 0; left--) {
            metrics.add(new String(block(body), UTF_8));
        }
        Map<String, DetectorState.Field> fields = new HashMap<>();
        for (int left = body.getInt(); left > 0; left--) {
            fields.put(new String(block(body), UTF_8), new DetectorState.Field(block(body)));
        }
        if (metrics.isEmpty() || body.hasRemaining()) {
            throw new DamagedException("it has no metrics, or bytes after its last field");
        }
        return new DetectorState(metrics, fields);
    }

    private static byte[] block(ByteBuffer body) {
        int length = body.getInt();
        if (length < 0 || length > body.remaining()) {
            throw new BufferUnderflowException();
        }
        byte[] block = new byte[length];
        body.get(block);
        return block;
    }

    private static boolean hasHeader(byte[] file) {
        return file.length >= HEADER_BYTES
                && Arrays.equals(file, 0, MAGIC.length, MAGIC, 0, MAGIC.length)
                && isSealed(file, HEADER_BYTES);
    }

    private static int version(byte[] file) {
        return ByteBuffer.wrap(file).getInt(MAGIC.length);
    }

    /** Appends the checksum of all that came before. */
    private static ByteBuffer seal(ByteBuffer file) {
        return file.putInt(checksum(file.duplicate().flip()));
    }

    private static boolean isSealed(byte[] file, int end) {
        int sealed = end - Integer.BYTES;
        return ByteBuffer.wrap(file).getInt(sealed) == checksum(ByteBuffer.wrap(file, 0, sealed));
    }

    private static int checksum(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return (int) crc.getValue();
    }
}
