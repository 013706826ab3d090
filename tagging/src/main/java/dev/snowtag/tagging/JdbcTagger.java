package dev.snowtag.tagging;

import dev.snowtag.tagging.session.SessionTag;
import dev.snowtag.tagging.session.TagEffect;
import dev.snowtag.tags.internal.context.AgentLink;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tags one connection's statements through JDBC, where no agent does. Thread-safe. */
public final class JdbcTagger {
  private final Connection connection;

  /** Null where the agent has seen this connection from its start. */
  private final @Nullable SessionTag session;

  /** A call that sends a statement. */
  @FunctionalInterface
  public interface SqlCall<T extends @Nullable Object> {
    T call() throws SQLException;
  }

  private JdbcTagger(Connection connection, SessionTag session) {
    this.connection = connection;
    this.session = AgentLink.isAgentPresent() ? null : session;
  }

  /** For a connection that has sent nothing; {@code loginTag} is its {@code QUERY_TAG} property. */
  public static JdbcTagger forNewConnection(Connection connection, @Nullable String loginTag) {
    return new JdbcTagger(connection, SessionTag.of(loginOf(connection), loginTag));
  }

  /** For a connection of the application's, whose tag is looked up before our first statement. */
  public static JdbcTagger forExistingConnection(Connection connection) {
    return new JdbcTagger(connection, SessionTag.of(null, null));
  }

  /**
   * For a stored procedure's connection. Owner's rights forbid {@code SHOW PARAMETERS}, so it asks
   * for the tag in force, which may also be one inherited from the {@code CALL}.
   */
  public static JdbcTagger forProcedure(Connection connection) {
    String inForce = AgentLink.isAgentPresent() ? "" : currentQueryTag(connection);
    return new JdbcTagger(connection, SessionTag.of(null, inForce));
  }

  /** Tags a statement that has not run before, and makes the call that runs it. */
  public <T extends @Nullable Object> T run(Statement statement, String sql, SqlCall<T> call)
      throws SQLException {
    return send(statement, sql, JdbcOutgoing.Mode.RUN, call);
  }

  /** As {@link #run}, for a call that only describes the statement. */
  public <T extends @Nullable Object> T describe(Statement statement, String sql, SqlCall<T> call)
      throws SQLException {
    return send(statement, sql, JdbcOutgoing.Mode.DESCRIBE, call);
  }

  /** As {@link #run}, for a call that returns before the statement has run. */
  public <T extends @Nullable Object> T submit(Statement statement, String sql, SqlCall<T> call)
      throws SQLException {
    return send(statement, sql, JdbcOutgoing.Mode.SUBMIT, call);
  }

  /** Whether it must hear of the application's own statements, as no agent sees them. */
  public boolean needsToFollow() {
    return session != null;
  }

  /** Notes what a statement that the application sent itself did to the session's tag. */
  public void follow(String sql, @Nullable Throwable failure, boolean finished) {
    if (session != null) {
      session.follow(TagEffect.of(sql), failure, finished);
    }
  }

  private <T extends @Nullable Object> T send(
      Statement statement, String sql, JdbcOutgoing.Mode mode, SqlCall<T> call)
      throws SQLException {
    if (session == null) {
      return call.call();
    }
    Tagger tagger = Tagger.withoutAgent();
    JdbcOutgoing outgoing = new JdbcOutgoing(connection, session, statement, sql, mode);
    if (tagger.options.needsDefaultTag()) {
      session.lookUpOnce(outgoing.channel());
    }
    TaggedRequest request = new TaggedRequest(tagger, outgoing, null);
    try {
      outgoing.setTag(request.tag());
    } catch (SQLException | RuntimeException fault) {
      tagger.diagnostics().fault("setting a statement's tag", "queries go untagged", fault);
    }
    T result;
    try {
      result = call.call();
    } catch (SQLException | RuntimeException | Error failure) {
      request.finish(failure);
      throw failure;
    }
    request.finish(null);
    return result;
  }

  private static String currentQueryTag(Connection connection) {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("SELECT CURRENT_QUERY_TAG()")) {
      return row.next() ? Objects.toString(row.getString(1), "") : "";
    } catch (SQLException refused) {
      // The application's tag is still on the CALL, under which these statements count.
      return "";
    }
  }

  /** Both values are the driver's own; it sends nothing for them. */
  private static @Nullable String loginOf(Connection connection) {
    try {
      DatabaseMetaData metaData = connection.getMetaData();
      return SessionTag.login(metaData.getURL(), metaData.getUserName());
    } catch (SQLException closed) {
      return null;
    }
  }
}
