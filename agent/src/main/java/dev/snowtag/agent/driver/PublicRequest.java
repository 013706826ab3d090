package dev.snowtag.agent.driver;

import dev.snowtag.sqltext.Statements;
import dev.snowtag.tagging.Gate;
import dev.snowtag.tagging.JdbcOutgoing;
import dev.snowtag.tagging.TaggedRequest;
import dev.snowtag.tagging.Tagger;
import dev.snowtag.tagging.request.Reply;
import dev.snowtag.tagging.request.WireRequest;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of JDBC's {@code execute} calls, tagged as {@code core} does it without the agent. */
final class PublicRequest extends JdbcOutgoing implements WireRequest {
  private final Connection connection;
  private final Statement statement;
  private final PublicStatement known;
  private final boolean applicationTraces;
  private @Nullable TaggedRequest request;
  private @Nullable Integer timeoutToRestore;

  PublicRequest(
      Statement statement,
      PublicStatement known,
      String sql,
      boolean isAsync,
      boolean applicationTraces)
      throws SQLException {
    super(
        statement.getConnection(),
        known.session.tag,
        statement,
        sql,
        isAsync ? Mode.SUBMIT : Mode.RUN);
    connection = statement.getConnection();
    this.statement = statement;
    this.known = known;
    this.applicationTraces = applicationTraces;
  }

  /** Tags the request. Returns what to throw in place of sending it, if anything. */
  @Nullable SQLException start(Tagger tagger, @Nullable Gate gate) {
    known.isCancelled = false;
    tagger.callers().addDriver(PublicRoute.rootPackage(statement));
    TaggedRequest tagged = new TaggedRequest(tagger, this, gate);
    request = tagged;
    try {
      known.setTag(statement, tagged.tag());
    } catch (SQLException | RuntimeException fault) {
      tagger.diagnostics().fault("setting a statement's tag", "queries go untagged", fault);
    }
    return tagged.refusal();
  }

  void finish(@Nullable Throwable failure) throws SQLException {
    if (request != null) {
      request.finish(failure);
    }
    if (timeoutToRestore != null && !statement.isClosed()) {
      statement.setQueryTimeout(timeoutToRestore);
    }
  }

  @Override
  public @Nullable String statementTag() {
    return known.jobsTag();
  }

  @Override
  public @Nullable Class<?> tracingWitness() {
    return applicationTraces ? statement.getClass() : null;
  }

  @Override
  public @Nullable String sessionId() {
    return known.session.id;
  }

  @Override
  public @Nullable String user() {
    return known.session.user;
  }

  @Override
  public @Nullable List<@Nullable Object> binds() {
    return Statements.hasBinds(sql()) ? null : Collections.emptyList();
  }

  @Override
  public Reply.Source reply() throws SQLException {
    return Reply.ofId(queryId());
  }

  @Override
  public boolean isAutoCommit() {
    try {
      return connection.getAutoCommit();
    } catch (SQLException | RuntimeException closed) {
      return true;
    }
  }

  @Override
  public boolean isCancelled() {
    return known.isCancelled;
  }

  @Override
  public int timeoutSeconds(@Nullable Integer ofSession) {
    return WireRequest.shorter(
        driverTimeout(), ofSession != null ? ofSession : known.session.serverTimeout);
  }

  @Override
  public void shortenTimeout(int seconds) {
    try {
      timeoutToRestore = driverTimeout();
      statement.setQueryTimeout(seconds);
    } catch (SQLException closed) {
      // The request will fail for the same reason.
    }
  }

  private int driverTimeout() {
    try {
      int own = statement.getQueryTimeout();
      return own > 0 ? own : known.session.driverTimeout;
    } catch (SQLException closed) {
      return 0;
    }
  }
}
