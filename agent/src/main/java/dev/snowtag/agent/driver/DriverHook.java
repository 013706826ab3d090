package dev.snowtag.agent.driver;

import dev.snowtag.agent.weave.Call;
import dev.snowtag.tags.internal.TaggedRequest;
import dev.snowtag.tags.internal.Tagger;
import dev.snowtag.tags.internal.request.Outgoing;
import dev.snowtag.tags.internal.session.SessionTag;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call of the driver's {@code executeHelper}: tagged as it starts, restored as it ends. */
public final class DriverHook implements Outgoing, Consumer<@Nullable Object> {
  private final Tagger tagger;
  private final Object statement;
  private final String sql;
  private final boolean isDescribe;
  private final boolean isAsync;
  private final boolean applicationTraces;
  private final Driver driver;
  private final SessionTag session;
  private final TagParameter parameter;
  private @Nullable TaggedRequest request;
  private @Nullable Object answer;
  private boolean hasEnded;

  /** Tags the request. */
  public DriverHook(Tagger tagger, Call call, boolean applicationTraces)
      throws ReflectiveOperationException {
    this.tagger = tagger;
    this.applicationTraces = applicationTraces;
    statement = call.target();
    sql = Objects.toString(call.argument(0), "");
    isDescribe = Boolean.TRUE.equals(call.argument(3));
    isAsync = Boolean.TRUE.equals(call.argument(5));
    driver = Driver.of(statement);
    tagger.callers().addDriver(driver.rootPackage);
    session = Sessions.tagOf(driver, driver.session(statement));
    parameter = TagParameter.borrow(driver.parameters(statement));
    try {
      request = parameter.isOurs ? null : new TaggedRequest(tagger, this);
      if (request != null && !parameter.set(request.tag(), session)) {
        tagger
            .diagnostics()
            .warn(
                "Threads are using one Statement at the same time, so those queries go untagged."
                    + " Give each thread its own.");
      }
    } catch (Throwable fault) {
      tagger.diagnostics().fault("setting a tag", "some queries go untagged", fault);
    }
  }

  /** Takes what the method returned or threw. */
  @Override
  public void accept(@Nullable Object outcome) {
    if (hasEnded) {
      return;
    }
    hasEnded = true;
    Throwable failure = outcome instanceof Throwable ? (Throwable) outcome : null;
    answer = failure == null ? outcome : null;
    try {
      try {
        parameter.giveBack();
      } finally {
        if (request != null) {
          request.finish(failure);
        }
      }
    } catch (Throwable fault) {
      tagger.diagnostics().fault("restoring a tag", "a reused statement may keep ours", fault);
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
    return parameter.original();
  }

  @Override
  public boolean isDescribe() {
    return isDescribe;
  }

  @Override
  public boolean isAsync() {
    return isAsync;
  }

  @Override
  public @Nullable Class<?> tracingWitness() {
    return applicationTraces ? driver.statementClass : null;
  }

  @Override
  public @Nullable String queryId() throws ReflectiveOperationException {
    String id = answer == null ? "" : Driver.textAt(answer, "/data/queryId");
    return id.isEmpty() ? null : id;
  }

  @Override
  public Map<String, String> firstRow(String ownSql) throws SQLException {
    // An interrupt is meant for the job's statement, and must not stop a tag being put back.
    boolean interrupted = Thread.interrupted();
    try {
      return Driver.firstRow(send(ownSql));
    } catch (ReflectiveOperationException failure) {
      Throwable cause = failure.getCause();
      throw cause instanceof SQLException ? (SQLException) cause : new SQLException(failure);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private Object send(String ownSql) throws ReflectiveOperationException {
    Object own = driver.sibling(statement);
    Map<String, Object> parameters = driver.parameters(own);
    // Both may be set otherwise for the session.
    parameters.put("JDBC_QUERY_RESULT_FORMAT", "JSON");
    parameters.put("MULTI_STATEMENT_COUNT", 1);
    TagParameter marker = TagParameter.borrow(parameters);
    marker.isOurs = true;
    try {
      return driver.execute(own, ownSql);
    } finally {
      marker.giveBack();
    }
  }
}
