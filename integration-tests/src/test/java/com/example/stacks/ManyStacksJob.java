package com.example.stacks;

import com.example.tasks.Sql;

/** Sends each query from a deep stack of its own, and prints how far the live heap grew at most. */
public final class ManyStacksJob {
  private static final int BITS = 11;

  private ManyStacksJob() {}

  public static void main(String[] args) {
    for (int i = 0; i < 100; i++) {
      descend(0, 0);
    }
    long start = liveHeap();
    long most = 0;
    for (int turns = 0; turns < 1 << BITS; turns++) {
      descend(turns, 0);
      most = turns % 200 == 0 ? Math.max(most, liveHeap() - start) : most;
    }
    System.out.println(most);
  }

  /** The bits of a number choose the way down, so that each number has a stack of its own. */
  private static void descend(int turns, int level) {
    if (level == 3 * BITS) {
      Sql.select("deep");
    } else if ((((turns * 0x9E3779B1) >>> level) & 1) == 0) {
      loadOrders(turns, level);
    } else {
      bookRevenue(turns, level);
    }
  }

  private static void loadOrders(int turns, int level) {
    descend(turns, level + 1);
  }

  private static void bookRevenue(int turns, int level) {
    if (level % 3 == 0) {
      descend(turns, level + 1);
    } else {
      loadOrders(turns, level);
    }
  }

  private static long liveHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
