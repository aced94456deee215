package io.virtdrift.source.csv;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Samples on disk, last in and first out, so that a newest-first file of any size can be turned around. */
final class SampleStack implements Closeable {
    private static final int BLOCK_BYTES = 1 << 18;

    private final FileChannel file = Scratch.open();
    private final int sampleBytes;
    /** The top of the stack. Only full blocks are in the file. */
    private final ByteBuffer block;

    private long pushed;
    private long popped;
    private long blocks;

    SampleStack(int metrics) {
        sampleBytes = Double.BYTES * (metrics + 2);
        block = ByteBuffer.allocate(BLOCK_BYTES / sampleBytes * sampleBytes);
    }

    void push(CsvSample sample) {
        if (!block.hasRemaining()) {
            Scratch.append(file, block.flip());
            block.clear();
            blocks++;
        }
        block.putLong(sample.line).putDouble(sample.epochSeconds);
        for (double value : sample.values) {
            block.putDouble(value);
        }
        pushed++;
    }

    /** False once it is empty. */
    boolean pop(CsvSample into) throws IOException {
        if (popped == pushed) {
            return false;
        }
        if (block.position() == 0) {
            long start = --blocks * block.capacity();
            while (block.hasRemaining()) {
                if (file.read(block, start + block.position()) < 0) {
                    throw new IOException("the temporary file was cut short");
                }
            }
        }
        int start = block.position() - sampleBytes;
        into.line = block.position(start).getLong();
        into.epochSeconds = block.getDouble();
        for (int metric = 0; metric < into.values.length; metric++) {
            into.values[metric] = block.getDouble();
        }
        block.position(start);
        popped++;
        return true;
    }

    double poppedRatio() {
        return (double) popped / Math.max(1, pushed);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
