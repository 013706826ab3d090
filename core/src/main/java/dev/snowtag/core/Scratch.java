package dev.snowtag.core;

import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import java.sql.SQLException;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Creates the tables and file formats that loading needs, but never commits the user's work. */
final class Scratch {
  private Scratch() {}

  static boolean inTransaction(Session session) {
    return !session.runner().rows(Sql.of("SELECT CURRENT_TRANSACTION()"))[0].isNullAt(0);
  }

  /** Snowflake commits an open transaction before any CREATE, of a temporary object too. */
  static void requireNoTransaction(Session session, String need) {
    if (inTransaction(session)) {
      throw wouldCommit(need);
    }
  }

  static IllegalStateException wouldCommit(String need) {
    return new IllegalStateException(
        need
            + ", and creating one would commit the open transaction. Do this before it begins, or after it ends.");
  }

  /** Creates a temporary table and fills it, for good: a later rollback must not empty it. */
  static void createAndFill(Session session, String table, StructType schema, Runnable fill) {
    session
        .runner()
        .execute("CREATE OR REPLACE TEMPORARY TABLE " + table + " " + columns(schema, true));
    fill.run();
    if (!autoCommits(session)) {
      session.runner().execute("COMMIT");
    }
  }

  private static boolean autoCommits(Session session) {
    try {
      return session.runner().connection().getAutoCommit();
    } catch (SQLException closed) {
      throw new IllegalStateException("The session is closed.", closed);
    }
  }

  /** The column list of CREATE TABLE. */
  static String columns(StructType schema, boolean withNotNull) {
    StringJoiner columns = new StringJoiner(", ", "(", ")");
    for (StructField field : schema) {
      columns.add(
          field.columnIdentifier().quotedName()
              + " "
              + field.dataType().sql()
              + (field.nullable() || !withNotNull ? "" : " NOT NULL"));
    }
    return columns.toString();
  }

  /** A set-up step that runs until it has succeeded once, on one thread at a time. */
  static <T> Supplier<T> once(Supplier<T> step) {
    return new Supplier<>() {
      private @Nullable T result;

      @Override
      public synchronized T get() {
        if (result == null) {
          result = step.get();
        }
        return result;
      }
    };
  }
}
