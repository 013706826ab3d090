package com.example.hosts;

import com.sun.management.ThreadMXBean;
import dev.snowtag.tags.QueryTag;
import java.lang.management.ManagementFactory;

/** Prints the bytes that a million calls of a small annotated method allocate, in each setting. */
public final class TightLoopJob {
  private TightLoopJob() {}

  public static void main(String[] args) {
    for (int round = 0; round < 2; round++) {
      long start = allocated();
      long sum = Named.loop() + ByMethod.loop();
      for (int i = 0; i < 1_000_000; i++) {
        sum += Named.small(i);
      }
      long bytes = allocated() - start;
      System.out.println(sum + " " + bytes);
    }
  }

  private static long allocated() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    return threads.getThreadAllocatedBytes(Thread.currentThread().getId());
  }

  @QueryTag("pricing")
  static final class Named {
    private Named() {}

    static long loop() {
      long sum = 0;
      for (int i = 0; i < 1_000_000; i++) {
        sum += small(i);
      }
      return sum;
    }

    static int small(int n) {
      return n & 1;
    }
  }

  @QueryTag
  static final class ByMethod {
    private ByMethod() {}

    static long loop() {
      long sum = 0;
      for (int i = 0; i < 1_000_000; i++) {
        sum += small(i);
      }
      return sum;
    }

    static int small(int n) {
      return n & 1;
    }
  }
}
