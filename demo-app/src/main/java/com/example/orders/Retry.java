package com.example.orders;

import java.sql.SQLException;
import java.sql.SQLTransientException;

/** The middle layer of the job's SQL helper: it tries again after a passing fault. */
final class Retry {
  private static final int ATTEMPTS = 3;

  interface Attempt<T> {
    T run() throws SQLException;
  }

  private Retry() {}

  static <T> T untilDone(Attempt<T> attempt) throws SQLException {
    for (int tried = 1; ; tried++) {
      try {
        return attempt.run();
      } catch (SQLTransientException passing) {
        if (tried == ATTEMPTS) {
          throw passing;
        }
      }
    }
  }
}
