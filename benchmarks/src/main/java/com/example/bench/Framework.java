package com.example.bench;

import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** Frames that stand for a server's or an ORM's. The agent is told to skip this class. */
public final class Framework {
  /** Kept, so that the JIT cannot drop it. */
  static @Nullable Object lastStack;

  interface Call {
    void run() throws SQLException;
  }

  private Framework() {}

  /** Runs the call under about so many frames. */
  static void under(int frames, Call call) throws SQLException {
    if (frames > 3) {
      filter(frames - 1, call);
    } else {
      call.run();
    }
  }

  private static void filter(int frames, Call call) throws SQLException {
    intercept(frames - 1, call);
  }

  private static void intercept(int frames, Call call) throws SQLException {
    under(frames - 1, call);
  }

  /** With {@code notesStack}, it first does the least that it takes to know a stack. */
  static Call executing(Statement statement, String sql, boolean notesStack) {
    return () -> {
      if (notesStack) {
        lastStack = new Throwable();
      }
      statement.execute(sql);
    };
  }
}
