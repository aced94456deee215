package io.virtdrift.serve.metrics;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/**
 * Compresses pages, and compresses again only the sections that have changed: deflating is most of a scrape's cost, and
 * about half of a page stays the same. Each section is deflated alone and ends on a byte, so that the pieces join into
 * one gzip member, which is all that some clients read. For one thread.
 */
final class GzipPages {
    /** RFC 1952: deflate, with no name and no time. */
    private static final byte[] HEADER = {0x1f, (byte) 0x8b, Deflater.DEFLATED, 0, 0, 0, 0, 0, 0, (byte) 0xff};
    /** RFC 1951: an empty block that is marked as the last. */
    private static final byte[] LAST_BLOCK = {3, 0};

    private final Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
    private final ByteArrayOutputStream piece = new ByteArrayOutputStream();
    private final OutputStream deflating = new DeflaterOutputStream(piece, deflater, TextOutput.BUFFER_BYTES, true);
    private final CRC32 checksum = new CRC32();
    private final TextOutput text = new TextOutput(new OutputStream() {
        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            checksum.update(bytes, from, length);
            if (changed) {
                deflating.write(bytes, from, length);
            }
        }

        @Override
        public void write(int one) throws IOException {
            write(new byte[] {(byte) one}, 0, 1);
        }
    });

    private IdentityHashMap<Section, byte[]> pieces = new IdentityHashMap<>();
    private boolean changed;

    /** The gzip stream, in pieces that never change. */
    List<byte[]> compress(List<Section> page) throws IOException {
        checksum.reset();
        long startBytes = text.flushedBytes();
        IdentityHashMap<Section, byte[]> kept = new IdentityHashMap<>(page.size());
        List<byte[]> stream = new ArrayList<>(List.of(HEADER));
        for (Section section : page) {
            byte[] deflated = pieceOf(section);
            kept.put(section, deflated);
            stream.add(deflated);
        }
        pieces = kept;
        stream.add(LAST_BLOCK);
        stream.add(ByteBuffer.allocate(2 * Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt((int) checksum.getValue())
                .putInt((int) (text.flushedBytes() - startBytes))
                .array());
        return stream;
    }

    private byte[] pieceOf(Section section) throws IOException {
        byte[] earlier = pieces.get(section);
        changed = earlier == null;
        section.writeTo(text);
        text.flush();
        if (earlier != null) {
            return earlier;
        }
        deflating.flush();
        byte[] deflated = piece.toByteArray();
        piece.reset();
        deflater.reset();
        return deflated;
    }
}
