package dev.snowtag.cli.advise.bill;

import java.util.Arrays;

/**
 * Some of a {@link Timeline}'s pieces of work. A piece is a time in which one cell used a cluster,
 * with no pause in which it could suspend. There may be millions, so each is only a number here.
 */
public final class Busy {
  private long[] pieces = new long[1];
  private int size;
  private long workMs;

  /** How many pieces there are. */
  public int size() {
    return size;
  }

  /** How long their queries ran, which is less than the pieces last where they paused. */
  public long workMs() {
    return workMs;
  }

  public void addAll(Busy other) {
    makeRoom(other.size);
    System.arraycopy(other.pieces, 0, pieces, size, other.size);
    size += other.size;
    workMs += other.workMs;
  }

  /**
   * Adds one.
   *
   * @param lane which of the timeline's clusters it ran on
   * @param index its place in that cluster's work
   */
  void add(int lane, int index, long itsWorkMs) {
    makeRoom(1);
    pieces[size++] = (long) lane << Integer.SIZE | index;
    workMs += itsWorkMs;
  }

  int lane(int piece) {
    return (int) (pieces[piece] >> Integer.SIZE);
  }

  int index(int piece) {
    return (int) pieces[piece];
  }

  /** Puts them in order of their lanes, and then of their starts. */
  void sort() {
    Arrays.sort(pieces, 0, size);
  }

  private void makeRoom(int more) {
    if (size + more > pieces.length) {
      pieces = Arrays.copyOf(pieces, 2 * size + more);
    }
  }
}
