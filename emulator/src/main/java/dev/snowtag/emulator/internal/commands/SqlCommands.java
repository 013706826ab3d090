package dev.snowtag.emulator.internal.commands;

import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Duck;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.NameResolver;
import dev.snowtag.emulator.internal.engine.Request;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.Plan;
import dev.snowtag.emulator.internal.sql.Translator;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Queries, DML and table DDL: whatever no other handler took goes to the translator. */
public final class SqlCommands implements CommandHandler, NameResolver {
  private static final Pattern SMALL_INTEGER = Pattern.compile("\\d{1,18}");

  @Override
  public Command parse(TokenCursor cursor, Execution execution) {
    Request request = execution.query().request();
    if (request.bindings().isBatch()) {
      cursor = new TokenCursor(BatchInsert.asOneInsert(cursor));
    } else if (request.describeOnly()) {
      execution.reply().put("arrayBindSupported", BatchInsert.takesBatches(cursor));
    }
    cursor.reset(0);
    Plan plan = Translator.translate(cursor, execution.context());
    if (plan instanceof Plan.Query query) {
      List<Object> literals = literalsOnly(cursor);
      return new Command(
          StatementType.SELECT,
          "SELECT",
          query.columns(),
          () ->
              literals == null
                  ? execution.storage().select(query.sql(), query.columns())
                  : execution.reply().rows(query.columns(), List.of(literals)));
    }
    Plan.Change change = (Plan.Change) plan;
    return new Command(
        typeOf(change.kind()), change.queryType(), change.columns(), () -> run(change, execution));
  }

  @Override
  public @Nullable Relation tableFunction(
      ObjectName name, List<Value> arguments, Map<String, Value> named, Execution execution) {
    return name.equals(BatchInsert.ROWS) ? BatchInsert.rows(execution) : null;
  }

  /** The row of a query such as a pool's {@code SELECT 1}, which is not worth a trip to DuckDB. */
  private static @Nullable List<Object> literalsOnly(TokenCursor cursor) {
    cursor.reset(0);
    if (!cursor.accept("SELECT")) {
      return null;
    }
    List<Object> row = new ArrayList<>();
    do {
      Token token = cursor.next();
      if (token.kind() == Token.Kind.STRING) {
        row.add(token.value());
      } else if (token.kind() == Token.Kind.NUMBER
          && SMALL_INTEGER.matcher(token.value()).matches()) {
        row.add(Long.valueOf(token.value()));
      } else {
        return null;
      }
    } while (cursor.accept(","));
    return cursor.atEnd() ? row : null;
  }

  private static StoredResult run(Plan.Change change, Execution execution)
      throws SQLException, IOException {
    Duck.Work<List<Object>> work = change.work()::run;
    List<Object> row =
        change.kind() == Plan.Kind.DDL
            ? execution.storage().define(work)
            : execution.storage().write(work);
    execution
        .reply()
        .changedRows(
            row.stream()
                // An UPDATE's second count is a part of its first.
                .limit(change.kind() == Plan.Kind.UPDATE ? 1 : row.size())
                .mapToLong(cell -> cell instanceof Long n ? n : 0)
                .sum());
    return execution.reply().rows(change.columns(), List.of(row));
  }

  private static StatementType typeOf(Plan.Kind kind) {
    return switch (kind) {
      case INSERT -> StatementType.INSERT;
      case UPDATE -> StatementType.UPDATE;
      case DELETE -> StatementType.DELETE;
      case MERGE -> StatementType.MERGE;
      case TRUNCATE -> StatementType.SESSION;
      case DDL -> StatementType.DDL;
    };
  }
}
