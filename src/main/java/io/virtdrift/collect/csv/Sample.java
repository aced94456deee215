package io.virtdrift.collect.csv;

/** The sample in hand. It is filled again for each row. */
final class Sample {
    final double[] values;
    long line;
    double epochSeconds;

    Sample(int metrics) {
        values = new double[metrics];
    }
}
