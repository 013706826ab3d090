package dev.snowtag.agent.driver;

import dev.snowtag.agent.weave.Call;
import dev.snowtag.tagging.Gate;
import dev.snowtag.tagging.Tagger;
import dev.snowtag.tagging.session.OwnStatement;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call of a public method of a driver whose insides are unknown. */
public final class JdbcHook implements Consumer<@Nullable Object> {
  /** One overload calls another, and so do we. Only the outermost call is the job's. */
  private static final ThreadLocal<@Nullable JdbcHook> OUTERMOST = new ThreadLocal<>();

  private final Tagger tagger;
  private final Call call;

  /** As the job wrote it. Null for a method that takes none. */
  private final @Nullable String sql;

  private @Nullable PublicRequest request;

  public JdbcHook(Tagger tagger, Call call) {
    this.tagger = tagger;
    this.call = call;
    sql = call.argument(0) instanceof String ? (String) call.argument(0) : null;
  }

  public static boolean isTheJobsCall() {
    return OUTERMOST.get() == null && !OwnStatement.isSending();
  }

  /** Returns what takes the method's outcome. */
  public Consumer<@Nullable Object> enter(@Nullable Gate gate, boolean applicationTraces) {
    try {
      OUTERMOST.set(this);
      if (call.target() instanceof Connection) {
        movePositions(PublicRoute.sessionOf((Connection) call.target()));
        return this;
      }
      Statement statement = (Statement) call.target();
      PublicStatement known = PublicRoute.known(statement);
      String toSend = known == null ? null : follow(known);
      if (known != null && toSend != null && !statement.isClosed()) {
        boolean isAsync = call.method().equals("executeAsyncQuery");
        PublicRequest sent =
            new PublicRequest(statement, known, toSend, isAsync, applicationTraces);
        request = sent;
        SQLException refusal = sent.start(tagger, gate);
        return refusal == null ? this : new Refused(this, refusal);
      }
    } catch (SQLException closed) {
      // The driver will say so to the job.
    } catch (Throwable fault) {
      tagger.diagnostics().fault("setting a tag", "some queries go untagged", fault);
    }
    return this;
  }

  @Override
  public void accept(@Nullable Object outcome) {
    try {
      if (request != null) {
        request.finish(outcome instanceof Throwable ? (Throwable) outcome : null);
      } else if (outcome instanceof Statement) {
        notePrepared((Statement) outcome);
      }
    } catch (Throwable fault) {
      tagger.diagnostics().fault("following a statement", "some queries go untagged", fault);
    } finally {
      OUTERMOST.remove();
    }
  }

  /** Notes what the call tells the statement, and returns the SQL that it sends, if any. */
  private @Nullable String follow(PublicStatement known) {
    switch (call.method()) {
      case "setParameter":
        known.setByJob(sql, call.argument(1));
        return null;
      case "cancel":
        known.isCancelled = true;
        return null;
      case "addBatch":
        movePositions(known.session);
        known.addBatch(sql);
        return null;
      case "clearBatch":
        known.takeBatch();
        return null;
      case "executeBatch":
      case "executeLargeBatch":
        return known.takeBatch();
      default:
        movePositions(known.session);
        return sql != null ? sql : known.preparedSql;
    }
  }

  private void movePositions(@Nullable PublicSession session) {
    if (sql != null && session != null) {
      call.replaceSql(session.tag.pastLookUp(sql));
    }
  }

  private void notePrepared(Statement prepared) throws ClassNotFoundException, SQLException {
    PublicStatement known = PublicRoute.known(PublicRoute.inside(prepared));
    if (known != null) {
      known.preparedSql = sql;
    }
  }
}
