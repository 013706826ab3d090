package dev.snowtag.tagging;

import dev.snowtag.tagging.session.Channel;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends Snowtag's own statements through the driver's public API. */
public final class JdbcChannel implements Channel {
  private final Connection connection;
  private volatile @Nullable Statement running;

  public JdbcChannel(Connection connection) {
    this.connection = connection;
  }

  @Override
  public Map<String, String> firstRow(String sql) throws SQLException {
    Map<String, String> row = new HashMap<>();
    try (Statement own = connection.createStatement()) {
      running = own;
      ResultSet rows = own.execute(sql) ? own.getResultSet() : null;
      if (rows != null && rows.next()) {
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          String value = rows.getString(i);
          String column = rows.getMetaData().getColumnLabel(i).toLowerCase(Locale.ROOT);
          row.put(column, value == null ? "" : value);
        }
      }
    }
    return row;
  }

  @Override
  public void cancel() throws SQLException {
    Statement own = running;
    if (own != null) {
      own.cancel();
    }
  }
}
