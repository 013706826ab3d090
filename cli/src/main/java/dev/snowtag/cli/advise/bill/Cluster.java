package dev.snowtag.cli.advise.bill;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** The pieces of work of one cluster of a warehouse, by their starts. */
final class Cluster {
  final String warehouse;
  private long[] starts = new long[1];
  private long[] ends = new long[1];
  private double[] rates = new double[1];
  private int size;

  Cluster(String warehouse) {
    this.warehouse = warehouse;
  }

  void add(long fromMs, long toMs, double rate) {
    if (size == starts.length) {
      starts = Arrays.copyOf(starts, 2 * size);
      ends = Arrays.copyOf(ends, 2 * size);
      rates = Arrays.copyOf(rates, 2 * size);
    }
    starts[size] = fromMs;
    ends[size] = toMs;
    rates[size++] = rate;
  }

  int size() {
    return size;
  }

  long start(int piece) {
    return starts[piece];
  }

  long end(int piece) {
    return ends[piece];
  }

  double rate(int piece) {
    return rates[piece];
  }

  LongStream starts() {
    return Arrays.stream(starts, 0, size);
  }

  DoubleStream rates() {
    return Arrays.stream(rates, 0, size);
  }

  /** Its bill between two times. */
  double credits(long suspendMs, long sinceMs, long untilMs) {
    Meter meter = new Meter(suspendMs, sinceMs, untilMs);
    for (int piece = 0; piece < size; piece++) {
      meter.run(starts[piece], ends[piece], rates[piece]);
    }
    meter.suspend();
    return meter.credits();
  }
}
