package com.example.stacks;

import com.example.tasks.Sql;

/** Sends enough queries for stacks to be remembered, and says what that has opened to it. */
public final class LoopJob {
  private LoopJob() {}

  public static void main(String[] args) throws Exception {
    for (int i = 0; i < 12; i++) {
      Sql.select("first");
      Sql.select("second");
    }
    Module base = Object.class.getModule();
    Module own = LoopJob.class.getModule();
    System.out.println(
        "open " + (base.isOpen("java.lang", own) || base.isOpen("jdk.internal.misc", own)));
  }
}
