package dev.snowtag.core.internal.jdbc;

import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Creates the tables and file formats that loading needs, but never commits the user's work. */
public final class Scratch {
  private Scratch() {}

  public static boolean inTransaction(QueryRunner runner) {
    return runner.report("SELECT CURRENT_TRANSACTION()").get(0).values()[0] != null;
  }

  /** Snowflake commits an open transaction before any CREATE, of a temporary object too. */
  public static void requireNoTransaction(QueryRunner runner, String need) {
    if (inTransaction(runner)) {
      throw wouldCommit(need);
    }
  }

  public static IllegalStateException wouldCommit(String need) {
    return new IllegalStateException(
        need
            + ", and creating one would commit the open transaction. Do this before it begins, or after it ends.");
  }

  /** Creates a temporary table and fills it, for good: a later rollback must not empty it. */
  public static void createAndFill(
      QueryRunner runner, String table, StructType schema, Runnable fill) {
    runner.execute("CREATE OR REPLACE TEMPORARY TABLE " + table + " " + columns(schema, true));
    fill.run();
    if (!runner.ask(runner.connection()::getAutoCommit)) {
      runner.execute("COMMIT");
    }
  }

  /** The column list of CREATE TABLE. */
  public static String columns(StructType schema, boolean withNotNull) {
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
  public static <T> Supplier<T> once(Supplier<T> step) {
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
