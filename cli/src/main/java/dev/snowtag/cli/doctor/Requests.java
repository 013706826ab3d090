package dev.snowtag.cli.doctor;

import dev.snowtag.cli.source.account.RunningStatements;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import net.snowflake.client.api.statement.SnowflakeStatement;

/** Sends requests on one session, with just the parameters given. */
interface Requests {
  /**
   * A request's first result.
   *
   * @param rows with empty text for NULL
   */
  record Reply(String queryId, List<List<String>> rows) {
    String value() {
      return rows.get(0).get(0);
    }
  }

  Reply send(String sql, Map<String, ?> parameters) throws SQLException;

  static Requests on(Connection connection) {
    return (sql, parameters) -> {
      try (Statement statement = connection.createStatement()) {
        SnowflakeStatement driver = statement.unwrap(SnowflakeStatement.class);
        for (Map.Entry<String, ?> parameter : parameters.entrySet()) {
          driver.setParameter(parameter.getKey(), parameter.getValue());
        }
        List<List<String>> rows =
            RunningStatements.execute(statement, sql) ? read(statement.getResultSet()) : List.of();
        return new Reply(driver.getQueryID(), rows);
      }
    };
  }

  private static List<List<String>> read(ResultSet result) throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    while (result.next()) {
      List<String> row = new ArrayList<>();
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        row.add(Objects.toString(result.getString(i), ""));
      }
      rows.add(row);
    }
    return rows;
  }
}
