package dev.snowtag.tagging;

import dev.snowtag.tagging.request.Outgoing;
import dev.snowtag.tagging.session.Channel;
import dev.snowtag.tagging.session.SessionTag;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A request that goes through the driver's public API. */
public class JdbcOutgoing implements Outgoing {
  /** What the call asks of the server. */
  public enum Mode {
    RUN,
    DESCRIBE,
    SUBMIT
  }

  private final Connection connection;
  private final SessionTag session;
  private final Statement statement;
  private final String sql;
  private final Mode mode;

  protected JdbcOutgoing(
      Connection connection, SessionTag session, Statement statement, String sql, Mode mode) {
    this.connection = connection;
    this.session = session;
    this.statement = statement;
    this.sql = sql;
    this.mode = mode;
  }

  void setTag(@Nullable String tag) throws SQLException {
    if (tag != null) {
      DriverInterfaces.setParameter(statement, "QUERY_TAG", tag);
    }
  }

  @Override
  public String sql() {
    return sql;
  }

  @Override
  public SessionTag session() {
    return session;
  }

  @Override
  public @Nullable String statementTag() {
    return null;
  }

  @Override
  public boolean isDescribe() {
    return mode == Mode.DESCRIBE;
  }

  @Override
  public boolean isAsync() {
    return mode == Mode.SUBMIT;
  }

  @Override
  public @Nullable Class<?> tracingWitness() {
    return JdbcOutgoing.class;
  }

  @Override
  public @Nullable String queryId() throws SQLException {
    return (String) DriverInterfaces.call(statement, DriverInterfaces.STATEMENT, "getQueryID");
  }

  @Override
  public Channel channel() {
    return new JdbcChannel(connection);
  }
}
