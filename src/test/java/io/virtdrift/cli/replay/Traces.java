package io.virtdrift.cli.replay;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntPredicate;

/** Seeded files for replay: a steady machine, sampled each minute, whose disk is slow in some rows. */
public final class Traces {
    public static final long START = 1_709_251_200;

    private Traces() {}

    public static Path write(Path file, String secondColumn, int rows, IntPredicate slow) throws IOException {
        Random random = new Random(7);
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
            out.println("timestamp,cpu_usage_ratio,\"" + secondColumn.replace("\"", "\"\"") + "\"");
            for (int row = 0; row < rows; row++) {
                out.println((START + 60L * row) + "," + (float) (0.3 + 0.02 * random.nextGaussian()) + ","
                        + (float) ((slow.test(row) ? 0.06 : 0.002) * (1 + 0.05 * random.nextGaussian())));
            }
        }
        return file;
    }

    /** Three days, with half an hour of trouble from 02:00 on the third. */
    public static Path withIncident(Path file, String secondColumn) throws IOException {
        return write(file, secondColumn, 3 * 1440, row -> row >= 3000 && row < 3030);
    }
}
