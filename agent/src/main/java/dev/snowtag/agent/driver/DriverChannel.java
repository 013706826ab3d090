package dev.snowtag.agent.driver;

import dev.snowtag.tagging.session.Channel;
import java.sql.SQLException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends Snowtag's own statements below JDBC, where the connection keeps no trace of them. */
final class DriverChannel implements Channel {
  private final Driver driver;
  private final Object session;
  private volatile @Nullable Object running;

  DriverChannel(Driver driver, Object session) {
    this.driver = driver;
    this.session = session;
  }

  @Override
  public Map<String, String> firstRow(String sql) throws SQLException {
    try {
      Object statement = driver.newStatement(session);
      running = statement;
      Map<String, Object> parameters = driver.parameters(statement);
      // Both may be set otherwise for the session.
      parameters.put("JDBC_QUERY_RESULT_FORMAT", "JSON");
      parameters.put("MULTI_STATEMENT_COUNT", 1);
      return Driver.firstRow(driver.execute(statement, sql));
    } catch (ReflectiveOperationException failure) {
      throw unwrapped(failure);
    }
  }

  @Override
  public void cancel() throws SQLException {
    Object statement = running;
    try {
      if (statement != null) {
        driver.statementClass.getMethod("cancel").invoke(statement);
      }
    } catch (ReflectiveOperationException failure) {
      throw unwrapped(failure);
    }
  }

  private static SQLException unwrapped(ReflectiveOperationException failure) {
    Throwable cause = failure.getCause();
    return cause instanceof SQLException ? (SQLException) cause : new SQLException(failure);
  }
}
