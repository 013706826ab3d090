package dev.snowtag.emulator.internal.engine;

import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.result.ResultFormat;
import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes one statement from its start to its outcome. */
final class StatementRun {
  private static final int MAX_NESTING = 32;

  private final Execution execution;
  private final Account account;
  private final Query query;
  private StatementType type = StatementType.SELECT;

  StatementRun(Execution execution) {
    this.execution = execution;
    this.account = execution.account();
    this.query = execution.query();
  }

  void start() {
    try {
      try {
        query.applyRequestParameters();
      } finally {
        account.tell(listener -> listener.queryStarted(query));
      }
      if (query.request().async()) {
        query.session().remember(query.id());
        account.threads().execute(this::runToEnd);
        return;
      }
    } catch (RuntimeException refusal) {
      end(null, query.explain(refusal));
      return;
    }
    runToEnd();
  }

  private void runToEnd() {
    StoredResult rows = null;
    SqlError error = null;
    try {
      rows = run();
    } catch (SQLException | IOException | RuntimeException | Error e) {
      // Whatever went wrong, the client is waiting to hear of it.
      error = query.explain(e);
      StatementType skippedAs = account.skips.skip(query, error);
      if (skippedAs != null) {
        type = skippedAs;
        error = null;
        rows = noRows(Columns.STATUS);
      }
    }
    end(rows, error);
  }

  private StoredResult run() throws SQLException, IOException {

    if (query.withAncestors().size() > MAX_NESTING) {
      throw SqlError.unsupported("statements nested more than " + MAX_NESTING + " deep");
    }
    TokenCursor cursor = new TokenCursor(query.sql());
    Command command =
        account
            .<CommandHandler, Command>ask(
                CommandHandler.class,
                handler -> {
                  cursor.reset(0);
                  return handler.parse(cursor, execution);
                })
            .orElseThrow(cursor::unexpected);
    type = command.type();
    query.compiledAs(command.queryType());
    if (query.request().describeOnly()) {
      return noRows(command.columns());
    }
    query.sleep(execution.leastDuration());
    query.checkCancelled();
    if (type == StatementType.DDL) {
      query.session().transaction().commit();
    }
    return command.action().run();
  }

  private StoredResult noRows(List<Column> columns) {
    if (query.request().describeOnly()) {
      int binds = Bindings.countIn(query.request().sql());
      execution.reply().put("numberOfBinds", binds);
      execution
          .reply()
          .put(
              "metaDataOfBinds",
              Collections.nCopies(binds, Columns.describe(new Column("", SqlType.VARCHAR))));
    }
    return execution.reply().rows(columns, List.of());
  }

  private void end(@Nullable StoredResult rows, @Nullable SqlError error) {
    Request request = query.request();
    Outcome outcome =
        new Outcome(
            query.id(),
            request.id(),
            query.session().id(),
            query.started(),
            Instant.now(),
            type,
            rows,
            rows == null ? 0 : execution.reply().rowsProduced(rows),
            resultFormat(),
            error,
            execution.reply().fields());
    try {
      query.end(outcome);
      if (!request.async() && !request.internal() && type != StatementType.MULTI_STATEMENT) {
        query.session().remember(query.id());
      }
      if (type == StatementType.CALL) {
        account.logins().revoke(query);
      }
      account.tell(listener -> listener.queryEnded(query));
      execution.cleanups().forEach(query.session().transaction()::afterwards);
    } finally {
      account.queries().finish(outcome);
      query.publish(outcome);
    }
  }

  /** Snowflake has Arrow for queries alone: commands and changes answer in JSON. */
  private ResultFormat resultFormat() {
    Parameter parameter = Parameter.JDBC_QUERY_RESULT_FORMAT;
    if (query.parameters().level(parameter).isEmpty()) {
      return ResultFormat.EXACT_JSON;
    } else if (query.parameters().get(parameter).equalsIgnoreCase("JSON")) {
      return ResultFormat.JSON;
    }
    return type == StatementType.SELECT ? ResultFormat.ARROW : ResultFormat.EXACT_JSON;
  }
}
