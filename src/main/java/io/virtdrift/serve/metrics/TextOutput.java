package io.virtdrift.serve.metrics;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.prometheus.client.Collector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.LongStream;

/** Writes the text format's bytes and numbers through a buffer, and makes no garbage. For one thread. */
final class TextOutput {
    /** The JDK's server copies each write into a buffer twice its size, which it keeps with the connection. */
    static final int BUFFER_BYTES = 32 * 1024;

    private static final int LONGEST_NUMBER_BYTES = 32;
    /** Nanoseconds stay exact. */
    private static final int MOST_DECIMALS = 9;
    /** A double holds no more; further digits would be noise. */
    private static final int MOST_DIGITS = 15;

    private static final double LEAST_PLAIN = 1e-4;
    private static final double MOST_PLAIN = 1e18;
    private static final long BILLION = 1_000_000_000;
    private static final long TENTH_TIMES_2_TO_35 = (1L << 35) / 10 + 1;
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    private final byte[] buffer = new byte[BUFFER_BYTES];
    private final OutputStream out;
    private int size;
    private long flushedBytes;

    TextOutput(OutputStream out) {
        this.out = out;
    }

    void write(byte[] bytes) throws IOException {
        if (size + bytes.length > buffer.length) {
            flush();
        }
        if (bytes.length > buffer.length) {
            out.write(bytes);
            flushedBytes += bytes.length;
            return;
        }
        System.arraycopy(bytes, 0, buffer, size, bytes.length);
        size += bytes.length;
    }

    /** Ends a line with its value. */
    void writeValue(double value) throws IOException {
        if (size + LONGEST_NUMBER_BYTES > buffer.length) {
            flush();
        }
        if (value == 0 || (value >= LEAST_PLAIN && value < MOST_PLAIN)) {
            writePlain(value);
        } else {
            write(Collector.doubleToGoString(value).getBytes(US_ASCII));
        }
        buffer[size++] = '\n';
    }

    void flush() throws IOException {
        out.write(buffer, 0, size);
        flushedBytes += size;
        size = 0;
    }

    /** All that has been passed on so far. */
    long flushedBytes() {
        return flushedBytes;
    }

    private void writePlain(double value) {
        long whole = (long) value;
        if ((double) whole == value) {
            writeDigits(whole, digitsOf(whole));
            return;
        }
        int decimals = Math.max(0, Math.min(MOST_DECIMALS, MOST_DIGITS - digitsOf(whole)));
        long fraction = (long) ((value - (double) whole) * (double) POWERS_OF_TEN[decimals] + 0.5);
        if (fraction == POWERS_OF_TEN[decimals]) {
            whole++;
            fraction = 0;
        }
        writeDigits(whole, digitsOf(whole));
        if (fraction > 0) {
            buffer[size++] = '.';
            writeDigits(fraction, decimals);
            while (buffer[size - 1] == '0') {
                size--;
            }
        }
    }

    private static int digitsOf(long number) {
        int digits = 1;
        while (digits < POWERS_OF_TEN.length && number >= POWERS_OF_TEN[digits]) {
            digits++;
        }
        return digits;
    }

    /** The JVM's quick compiler divides longs slowly, so this takes nine digits at a time, and multiplies within them. */
    private void writeDigits(long number, int digits) {
        long rest = number;
        if (digits > 9) {
            long billions = number / BILLION;
            writeDigits(billions, digits - 9);
            rest -= billions * BILLION;
        }
        int count = Math.min(digits, 9);
        for (int at = size + count - 1; at >= size; at--) {
            long tens = (rest * TENTH_TIMES_2_TO_35) >>> 35;
            buffer[at] = (byte) ('0' + rest - tens * 10);
            rest = tens;
        }
        size += count;
    }
}
