package dev.snowtag.core;

/** The {@link Functions} that need {@link Column#over(WindowSpec)}. */
final class WindowFunctions {
  /** The share of rows that sort before this one or with it. */
  public static Column cume_dist() {
    return window("cume_dist");
  }

  /** The rank, with no gaps after ties. */
  public static Column dense_rank() {
    return window("dense_rank");
  }

  /** The value that many rows earlier, or the default if there is no such row. */
  public static Column lag(Column col, int offset, Column defaultValue) {
    return window("lag", col, offset, defaultValue);
  }

  public static Column lag(Column col, int offset) {
    return lag(col, offset, Column.of(null));
  }

  public static Column lag(Column col) {
    return lag(col, 1);
  }

  /** The value in the frame's last row. */
  public static Column last(Column col) {
    return window("last_value", col);
  }

  /** The value that many rows later, or the default if there is no such row. */
  public static Column lead(Column col, int offset, Column defaultValue) {
    return window("lead", col, offset, defaultValue);
  }

  public static Column lead(Column col, int offset) {
    return lead(col, offset, Column.of(null));
  }

  public static Column lead(Column col) {
    return lead(col, 1);
  }

  /** The row's bucket, from 1, among that many of equal size. */
  public static Column ntile(Column buckets) {
    return window("ntile", buckets);
  }

  public static Column ntile(int buckets) {
    return window("ntile", buckets);
  }

  /** The rank, scaled to lie from 0 to 1. */
  public static Column percent_rank() {
    return window("percent_rank");
  }

  /** The rank, from 1, with gaps after ties. */
  public static Column rank() {
    return window("rank");
  }

  /** The row's position, from 1. */
  public static Column row_number() {
    return window("row_number");
  }
}
