package io.virtdrift.source.csv;

/** The sample in hand. It is filled again for each row. */
final class CsvSample {
    final double[] values;
    long line;
    double epochSeconds;

    CsvSample(int metrics) {
        values = new double[metrics];
    }
}
