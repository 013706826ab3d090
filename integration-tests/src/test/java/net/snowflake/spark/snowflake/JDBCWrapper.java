package net.snowflake.spark.snowflake;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import scala.Function1;

/** A look-alike of the Spark connector's class: its names, and a statement on another thread. */
public final class JDBCWrapper {
  public boolean executeInterruptibly(Statement statement, String sql) {
    return executeInterruptibly(statement, (Statement own) -> execute(own, sql));
  }

  private <T> T executeInterruptibly(Statement statement, Function1<Statement, T> operation) {
    return CompletableFuture.supplyAsync(() -> operation.apply(statement)).join();
  }

  private static boolean execute(Statement statement, String sql) {
    try {
      return statement.execute(sql);
    } catch (SQLException failure) {
      throw new IllegalStateException(failure);
    }
  }
}
