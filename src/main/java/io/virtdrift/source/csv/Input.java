package io.virtdrift.source.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.virtdrift.support.BadInputException;
import io.virtdrift.support.UnavailableException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UniversalDetector;

/** The bytes of a file or a pipe, unzipped. They can be read from the start again until the last pass begins. */
final class Input implements Closeable {
    private static final int BUFFER_BYTES = 1 << 16;

    /** A pipe may never end. */
    private static final int PIPE_SAMPLE_BYTES = 1 << 13;

    private final String name;
    /** The file itself, or a copy of what has been taken from the pipe so far. */
    private final FileChannel stored;

    private final @Nullable InputStream pipe;
    private final long sizeBytes;
    private long position;
    private @Nullable Charset charset;

    private Input(String name, FileChannel stored, @Nullable InputStream pipe) throws IOException {
        this.name = name;
        this.stored = stored;
        this.pipe = pipe;
        this.sizeBytes = pipe == null ? stored.size() : 0;
    }

    /** The path {@code -} is standard input. */
    static Input of(Path file) {
        try {
            if (file.toString().equals("-")) {
                return new Input("standard input", Scratch.open(), System.in);
            }
            if (Files.isDirectory(file)) {
                throw new BadInputException(file + " is a folder; name a CSV file");
            }
            if (!Files.isReadable(file)) {
                throw new BadInputException(file
                        + (Files.exists(file)
                                ? " is not readable by this user; correct its permissions"
                                : " does not exist; correct the path"));
            }
            return Files.isRegularFile(file)
                    ? new Input(file.toString(), FileChannel.open(file), null)
                    : new Input(file.toString(), Scratch.open(), new FileInputStream(file.toFile()));
        } catch (IOException failure) {
            throw new UnavailableException(
                    "cannot open " + file + " (" + failure.getMessage() + "); check the path", failure);
        }
    }

    String name() {
        return name;
    }

    /** How much of the file this pass has read, from 0 to 1; NaN for a pipe. */
    double readRatio() {
        return sizeBytes == 0 ? Double.NaN : Math.min(1, (double) position / sizeBytes);
    }

    /** ASCII is read as UTF-8, since a pipe may go on in that. What fits nothing else is a Western spreadsheet's. */
    Charset charset() throws IOException {
        if (charset == null) {
            String found = UniversalDetector.detectCharset(
                    pipe == null
                            ? rewind(false)
                            : new ByteArrayInputStream(rewind(false).readNBytes(PIPE_SAMPLE_BYTES)));
            charset = found == null
                    ? Charset.forName("windows-1252")
                    : found.equals("US-ASCII") || !Charset.isSupported(found) ? UTF_8 : Charset.forName(found);
        }
        return charset;
    }

    /** Starts again from the first byte. The last pass keeps no copy of a pipe. */
    InputStream rewind(boolean lastPass) throws IOException {
        position = 0;
        InputStream bytes = new BufferedInputStream(new Pass(lastPass), BUFFER_BYTES);
        bytes.mark(2);
        boolean zipped = (bytes.read() | (bytes.read() << 8)) == GZIPInputStream.GZIP_MAGIC;
        bytes.reset();
        return zipped ? new GZIPInputStream(new Members(bytes), BUFFER_BYTES) : bytes;
    }

    @Override
    public void close() throws IOException {
        stored.close();
        if (pipe != null) {
            pipe.close();
        }
    }

    private final class Pass extends InputStream {
        private final boolean last;

        Pass(boolean last) {
            this.last = last;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = stored.read(ByteBuffer.wrap(into, offset, length), position);
            if (count < 0 && pipe != null) {
                count = pipe.read(into, offset, length);
                if (count > 0 && !last) {
                    Scratch.append(stored, ByteBuffer.wrap(into, offset, count));
                }
            }
            position += Math.max(0, count);
            return count;
        }
    }

    /** The JDK looks for a further gzip member only if bytes are available, and would silently drop the rest. */
    private static final class Members extends FilterInputStream {
        Members(InputStream bytes) {
            super(bytes);
        }

        @Override
        public int available() {
            return 1;
        }
    }
}
