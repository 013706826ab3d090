package dev.snowtag.emulator.internal.routine;

import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Query;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Runs a procedure in its caller's session. */
record ProcedureCall(Invocation call, OwnersRights ownersRights, Execution execution) {
  private static final int POLL_MILLIS = 50;

  Command command() {
    List<Column> declared = call.routine().definition().results();
    // RETURNS TABLE() names no columns, and the driver needs one.
    return new Command(
        StatementType.CALL, "CALL", declared.isEmpty() ? Columns.STATUS : declared, this::run);
  }

  /**
   * Fails a procedure's query while another of its own is under way. Asynchronous ones may overlap.
   */
  static void refuseConcurrency(Query query) {
    Query call = query.parent();
    if (call != null
        && query.request().fromClient()
        && !query.request().async()
        && !call.awaitAlone(query)) {
      throw new SqlError(
          ErrorCode.REFUSED_IN_PROCEDURE,
          "Stored procedure execution error: a procedure cannot run queries from several threads at once.");
    }
  }

  private StoredResult run() throws SQLException, IOException {
    Definition definition = call.routine().definition();
    if (!definition.callersRights()) {
      ownersRights.enter(execution, definition.name());
    }
    if (call.routine() instanceof SqlRoutine sql) {
      return sql.call(call.values(), execution);
    }
    List<@Nullable String> arguments = new ArrayList<>();
    for (String sql : call.texts()) {
      arguments.add((String) execution.storage().evaluate(new Value(sql, SqlType.VARCHAR)));
    }
    String result;
    try (Connection connection = execution.connectInSession()) {
      result = await(execution.account().threads().submit(() -> invoke(connection, arguments)));
    }
    String text = result == null ? "NULL::VARCHAR" : Value.quote(result);
    return execution
        .storage()
        .select("SELECT " + DuckText.decode(text, definition.resultType()), definition.results());
  }

  private Optional<String> invoke(Connection connection, List<@Nullable String> arguments) {
    JavaRoutine routine = call.javaRoutine();
    return routine.guarded(
        () -> {
          Constructor<?> session =
              routine
                  .loader()
                  .loadClass(InlineCompiler.SESSION_CLASS)
                  .getDeclaredConstructor(Connection.class);
          session.setAccessible(true);
          Handler handler = routine.handler();
          return Optional.ofNullable(
              handler.call(handler.newInstance(), session.newInstance(connection), arguments));
        });
  }

  /** The handler has a thread of its own, so that a cancelled call ends even if it will not. */
  private @Nullable String await(Future<Optional<String>> handler) {
    try {
      while (true) {
        try {
          return handler.get(POLL_MILLIS, TimeUnit.MILLISECONDS).orElse(null);
        } catch (TimeoutException stillRunning) {
          execution.query().checkCancelled();
        }
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof SqlError error ? error : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while a procedure ran", e);
    } finally {
      handler.cancel(true);
    }
  }
}
