package io.virtdrift.source.live.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.reading.Unknown;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A cursor over the text of a kernel file. It reuses one buffer, because hundreds of files are read each second. */
final class Fields {
    /** Some 30,000 network devices. */
    static final int MOST_BYTES = 4 << 20;

    private ByteBuffer text = ByteBuffer.allocate(8192);

    /** Reads a file that the kernel writes in one piece, such as {@code schedstat}, with one system call. */
    Fields readRecord(FileChannel file) throws IOException {
        file.read(text.clear(), 0);
        text.flip();
        return this;
    }

    /** Reads a table, which the kernel hands over a page at a time. */
    Fields readTable(FileChannel file) throws IOException {
        text.clear();
        while (file.read(text, text.position()) > 0) {
            if (!text.hasRemaining()) {
                if (text.capacity() >= MOST_BYTES) {
                    throw new IOException("a kernel file is over the limit of 4 MiB");
                }
                text = ByteBuffer.allocate(2 * text.capacity()).put(text.flip());
            }
        }
        text.flip();
        return this;
    }

    /** The number after {@code key}, such as {@code "VmRSS:"}, in a file that is read seldom. */
    long numberIn(Path file, String key) {
        try (FileChannel channel = FileChannel.open(file)) {
            return readTable(channel).numberAfter(key);
        } catch (IOException outOfReach) {
            return Unknown.VALUE;
        }
    }

    /** The field after {@code key} in a file that is read seldom; empty if there is none. */
    String wordIn(Path file, String key) {
        try (FileChannel channel = FileChannel.open(file)) {
            int start = readTable(channel).after(key).skipField();
            return new String(text.array(), start, text.position() - start, ISO_8859_1);
        } catch (IOException outOfReach) {
            return "";
        }
    }

    /** The next field as a number; {@link Unknown} if it is none, or if the line has ended. */
    long number() {
        int start = skipField();
        long value = start == text.position() ? Unknown.VALUE : 0;
        for (int at = start; at < text.position(); at++) {
            int digit = text.get(at) - '0';
            if (digit < 0 || digit > 9 || value > (Long.MAX_VALUE - digit) / 10) {
                return Unknown.VALUE;
            }
            value = 10 * value + digit;
        }
        return value;
    }

    /** The first character of the next field. */
    char letter() {
        int start = skipField();
        return start < text.position() ? (char) text.get(start) : '?';
    }

    Fields skip(int fields) {
        for (int field = 0; field < fields; field++) {
            skipField();
        }
        return this;
    }

    /** Moves past the last {@code mark}: a process's name, which comes before, may hold any character. */
    Fields afterLast(char mark) {
        int at = text.limit();
        while (at > 0 && text.get(at - 1) != mark) {
            at--;
        }
        text.position(at == 0 ? text.limit() : at);
        return this;
    }

    /** The number after the first {@code key} in the whole text. */
    long numberAfter(String key) {
        return after(key).number();
    }

    private Fields after(String key) {
        int at = new String(text.array(), 0, text.limit(), ISO_8859_1).indexOf(key);
        text.position(at < 0 ? text.limit() : at + key.length());
        return this;
    }

    /** The text before this line's colon, or null if it has none. */
    @Nullable
    String label() {
        for (int at = text.position(); at < text.limit() && text.get(at) != '\n'; at++) {
            if (text.get(at) == ':') {
                skipBlanks();
                String label = new String(text.array(), text.position(), at - text.position(), UTF_8);
                text.position(at + 1);
                return label;
            }
        }
        return null;
    }

    /** Returns whether there is another line. */
    boolean nextLine() {
        byte[] bytes = text.array();
        int at = text.position();
        while (at < text.limit() && bytes[at] != '\n') {
            at++;
        }
        return text.position(Math.min(at + 1, text.limit())).hasRemaining();
    }

    /** Returns where the field started. */
    private int skipField() {
        skipBlanks();
        byte[] bytes = text.array();
        int start = text.position();
        int at = start;
        for (int end = text.limit(); at < end && bytes[at] != '\n' && !isBlank(bytes[at]); ) {
            at++;
        }
        text.position(at);
        return start;
    }

    private void skipBlanks() {
        byte[] bytes = text.array();
        int at = text.position();
        for (int end = text.limit(); at < end && isBlank(bytes[at]); ) {
            at++;
        }
        text.position(at);
    }

    private static boolean isBlank(byte character) {
        return character == ' ' || character == '\t';
    }

    static void closeQuietly(FileChannel file) {
        try {
            file.close();
        } catch (IOException ignored) {
            // Nothing was written, so nothing is lost.
        }
    }
}
