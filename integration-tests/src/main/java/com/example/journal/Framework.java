package com.example.journal;

/** Stands for a library that calls the job, is called by it, and wraps what it throws. */
final class Framework {
  private Framework() {}

  static void run(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException failure) {
      throw new IllegalStateException(failure);
    }
  }

  static void require(boolean holds) {
    if (!holds) {
      throw new IllegalArgumentException();
    }
  }
}
