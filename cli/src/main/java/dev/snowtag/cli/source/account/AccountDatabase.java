package dev.snowtag.cli.source.account;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.source.Database;
import dev.snowtag.cli.source.Row;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import net.snowflake.client.api.statement.SnowflakeStatement;

/** A connection to an account. */
public final class AccountDatabase implements Database {
  /** Snowflake's codes for "does not exist or not authorized" and "insufficient privileges". */
  private static final Set<Integer> ACCESS_DENIED = Set.of(2003, 3001);

  private static final int NO_WAREHOUSE = 606;

  /** It has no run, so reading history adds none to it. */
  private static final String OWN_TAG = "{\"snowtag\":1,\"app\":\"snowtag\"}";

  private final Connection connection;
  private final AutoCloseable owner;
  private final Map<String, Boolean> readable = new ConcurrentHashMap<>();

  /** Closing the database closes the connection's owner. */
  public AccountDatabase(Connection connection, AutoCloseable owner) {
    this.connection = connection;
    this.owner = owner;
  }

  @Override
  public void forEach(String sql, Consumer<Row> consumer) {
    try (Statement statement = taggedStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      List<String> columns = new ArrayList<>();
      for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
        columns.add(rows.getMetaData().getColumnLabel(i));
      }
      Row.forEach(columns, rows, consumer);
    } catch (SQLException e) {
      throw explain("Could not read the query history", e);
    }
  }

  public void execute(String sql) {
    try (Statement statement = taggedStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw Failure.failed("Could not prepare the session", e);
    }
  }

  /** Whether the current role may read a view. */
  public boolean canRead(String view) {
    return readable.computeIfAbsent(view, this::probe);
  }

  private boolean probe(String view) {
    try (Statement statement = taggedStatement()) {
      statement.execute("SELECT 1 FROM " + view + " LIMIT 0");
      return true;
    } catch (SQLException e) {
      if (ACCESS_DENIED.contains(e.getErrorCode())) {
        return false;
      }
      throw explain("Could not read " + view, e);
    }
  }

  /** The same connection, for a user who must leave it open. */
  public AccountDatabase borrowed() {
    return new AccountDatabase(connection, () -> {});
  }

  /** Context functions need no warehouse. */
  public Grants grants() {
    return one(
        "SELECT CURRENT_ROLE() AS role_name, CURRENT_WAREHOUSE() AS warehouse_name",
        row -> new Grants(row.optionalText("role_name"), row.optionalText("warehouse_name")));
  }

  private Failure explain(String what, SQLException e) {
    if (e.getErrorCode() != NO_WAREHOUSE) {
      return Failure.failed(what, e);
    }
    return Failure.explaining(
        e,
        "Reading history takes a warehouse, and this session has none that its role may use."
            + " Name one in the connection, and ask for: "
            + grants().onWarehouse("USAGE")
            + "\n"
            + Grants.WAY_ROUND);
  }

  private Statement taggedStatement() throws SQLException {
    Statement statement = connection.createStatement();
    statement.unwrap(SnowflakeStatement.class).setParameter("QUERY_TAG", OWN_TAG);
    return statement;
  }

  @Override
  public void close() {
    try {
      owner.close();
    } catch (Exception e) {
      throw Failure.failed("Could not close the connection", e);
    }
  }
}
