package dev.snowtag.cli.source.account;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.source.Database;
import dev.snowtag.cli.source.Row;
import dev.snowtag.cli.source.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import net.snowflake.client.api.statement.SnowflakeStatement;

/** A connection to an account. Every statement on it has a timeout, and Ctrl-C cancels it. */
public final class AccountDatabase implements Database {
  public static final Duration USUAL_TIMEOUT = Duration.ofMinutes(30);

  /** It has no run, so reading history adds none to it. */
  static final String OWN_TAG = "{\"snowtag\":1,\"app\":\"snowtag\"}";

  /** Snowflake's codes for "does not exist or not authorized" and "insufficient privileges". */
  private static final Set<Integer> ACCESS_DENIED = Set.of(2003, 3001);

  private static final int NO_WAREHOUSE = 606;
  private static final int TIMED_OUT = 630;

  private interface Result<T> {
    T of(Statement done) throws SQLException;
  }

  private final Connection connection;
  private final boolean ownsConnection;
  private final Duration timeout;
  private final Map<String, Boolean> readable;

  AccountDatabase(Connection connection) {
    this(connection, true, USUAL_TIMEOUT, new ConcurrentHashMap<>());
  }

  private AccountDatabase(
      Connection connection,
      boolean ownsConnection,
      Duration timeout,
      Map<String, Boolean> readable) {
    this.connection = connection;
    this.ownsConnection = ownsConnection;
    this.timeout = timeout;
    this.readable = readable;
  }

  /** The same connection, on which Snowflake stops a statement after this long. */
  public AccountDatabase withTimeout(Duration longest) {
    return new AccountDatabase(connection, ownsConnection, longest, readable);
  }

  /** The same connection, for a user who must leave it open. */
  public AccountDatabase borrowed() {
    return new AccountDatabase(connection, false, timeout, readable);
  }

  @Override
  public void forEach(String sql, Consumer<Row> consumer) {
    run(
        sql,
        done -> {
          try (ResultSet rows = done.getResultSet()) {
            List<String> columns = new ArrayList<>();
            for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
              columns.add(rows.getMetaData().getColumnLabel(i));
            }
            Row.forEach(columns, rows, consumer);
            return columns;
          }
        });
  }

  @Override
  public String keep(String sql) {
    String id = run(sql, done -> done.unwrap(SnowflakeStatement.class).getQueryID());
    return "(SELECT * FROM TABLE(RESULT_SCAN(" + Sql.literal(id) + ")))";
  }

  /** Whether the current role may read a view. */
  public boolean canRead(String view) {
    return readable.computeIfAbsent(view, this::probe);
  }

  private boolean probe(String view) {
    try {
      return run("SELECT 1 FROM " + view + " LIMIT 0", done -> true);
    } catch (Failure failure) {
      if (isDenial(failure)) {
        return false;
      }
      throw failure;
    }
  }

  /** Whether Snowflake refused a statement for what the role lacks. */
  public static boolean isDenial(Failure failure) {
    return failure.getCause() instanceof SQLException e && ACCESS_DENIED.contains(e.getErrorCode());
  }

  /** Context functions need no warehouse. */
  public Grants grants() {
    return one(
        "SELECT CURRENT_ROLE() AS role_name, CURRENT_WAREHOUSE() AS warehouse_name",
        row -> new Grants(row.optionalText("role_name"), row.optionalText("warehouse_name")));
  }

  private <T> T run(String sql, Result<T> result) {
    try (Statement statement = connection.createStatement()) {
      SnowflakeStatement request = statement.unwrap(SnowflakeStatement.class);
      request.setParameter("QUERY_TAG", OWN_TAG);
      // Zero would mean no timeout at all.
      request.setParameter("STATEMENT_TIMEOUT_IN_SECONDS", Math.max(1, timeout.toSeconds()));
      RunningStatements.execute(statement, sql);
      return result.of(statement);
    } catch (SQLException e) {
      throw explain(e);
    }
  }

  private Failure explain(SQLException e) {
    return switch (e.getErrorCode()) {
      case NO_WAREHOUSE ->
          Failure.explaining(
              e,
              "Reading history takes a warehouse, and this session has none that its role may use."
                  + " Name one in the connection, and ask for: "
                  + grants().onWarehouse("USAGE")
                  + "\n"
                  + Grants.WAY_ROUND);
      case TIMED_OUT ->
          Failure.explaining(
              e,
              "Snowflake stopped a statement that took too long. Snowtag allows each one "
                  + Words.duration(timeout.toMillis())
                  + ", and its warehouse may allow less. Give a later --since, or a longer --timeout.");
      default -> Failure.failed("Could not read the query history", e);
    };
  }

  @Override
  public void close() {
    try {
      if (ownsConnection) {
        connection.close();
      }
    } catch (SQLException e) {
      throw Failure.failed("Could not close the connection", e);
    }
  }
}
