package dev.snowtag.core;

import java.util.concurrent.ThreadLocalRandom;

/** The {@link Functions} that make up a value for each row. */
final class GeneratorFunctions {
  /** The same as {@link #seq8()}. */
  public static Column monotonically_increasing_id() {
    return varying("seq8");
  }

  /** As in Snowpark, a random 64-bit integer, and not a normal deviate. */
  public static Column randn() {
    return varying("random");
  }

  public static Column randn(long seed) {
    return random(seed);
  }

  /** A random 64-bit integer. */
  public static Column random(long seed) {
    return varying("random", seed);
  }

  /** A random 64-bit integer, from a seed that is drawn now. */
  public static Column random() {
    return random(ThreadLocalRandom.current().nextLong());
  }

  public static Column seq1() {
    return seq1(true);
  }

  /** Like {@link #seq8(boolean)}, in one byte. */
  public static Column seq1(boolean startsFromZero) {
    return varying("seq1", startsFromZero ? 0 : 1);
  }

  public static Column seq2() {
    return seq2(true);
  }

  /** Like {@link #seq8(boolean)}, in two bytes. */
  public static Column seq2(boolean startsFromZero) {
    return varying("seq2", startsFromZero ? 0 : 1);
  }

  public static Column seq4() {
    return seq4(true);
  }

  /** Like {@link #seq8(boolean)}, in four bytes. */
  public static Column seq4(boolean startsFromZero) {
    return varying("seq4", startsFromZero ? 0 : 1);
  }

  public static Column seq8() {
    return seq8(true);
  }

  /**
   * Rising integers of eight bytes, which may have gaps. After the greatest, they go on from zero,
   * or else from the least.
   */
  public static Column seq8(boolean startsFromZero) {
    return varying("seq8", startsFromZero ? 0 : 1);
  }

  /** A number from min to max, both included, drawn with a generator such as {@link #random()}. */
  public static Column uniform(Column min, Column max, Column gen) {
    return varying("uniform", min, max, gen);
  }
}
