package dev.snowtag.emulator.internal.commands;

import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.engine.Transaction;
import dev.snowtag.emulator.internal.listing.ShowFilter;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.Translator;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Casts;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Transactions and session variables. */
public final class SessionCommands implements CommandHandler {

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    Transaction transaction = execution.session().transaction();
    if (cursor.accept("BEGIN") || cursor.accept("START", "TRANSACTION")) {
      cursor.acceptAny("WORK", "TRANSACTION");
      if (cursor.accept("NAME")) {
        cursor.identifier();
      }
      return transaction(cursor, execution, "BEGIN_TRANSACTION", transaction::begin);
    } else if (cursor.accept("COMMIT")) {
      return transaction(cursor, execution, "COMMIT", transaction::commit);
    } else if (cursor.accept("ROLLBACK")) {
      return transaction(cursor, execution, "ROLLBACK", transaction::rollback);
    } else if (cursor.accept("SET")) {
      return set(cursor, execution);
    } else if (cursor.accept("SHOW", "VARIABLES")) {
      return show(cursor, execution);
    } else if (cursor.accept("UNSET")) {
      List<String> names = cursor.oneOrMany(cursor::identifier);
      cursor.expectEnd();
      return execution
          .reply()
          .status(
              StatementType.SESSION,
              "UNSET",
              () -> {
                names.forEach(execution.session().variables()::remove);
                return Statuses.DONE;
              });
    }
    return null;
  }

  private interface Step {
    void run() throws SQLException;
  }

  private static Command transaction(
      TokenCursor cursor, Execution execution, String queryType, Step step) {
    cursor.accept("WORK");
    cursor.expectEnd();
    return execution
        .reply()
        .status(
            StatementType.TRANSACTION,
            queryType,
            () -> {
              step.run();
              return Statuses.DONE;
            });
  }

  private static Command set(TokenCursor cursor, Execution execution) {
    List<String> names = cursor.oneOrMany(cursor::identifier);
    cursor.expect("=");
    Supplier<Value> expression = () -> Translator.expression(cursor, execution.context());
    if (names.size() > 1 && cursor.at("(", "SELECT")) {
      throw SqlError.unsupported("SET of several variables from one query");
    }
    List<Value> values =
        names.size() == 1 ? List.of(expression.get()) : cursor.parenthesized(expression);
    if (values.size() != names.size()) {
      throw cursor.unexpected();
    }
    cursor.expectEnd();
    return execution
        .reply()
        .status(
            StatementType.SESSION,
            "SET",
            () -> {
              Map<String, Value> literals = new HashMap<>();
              for (int i = 0; i < names.size(); i++) {
                literals.put(names.get(i), literal(values.get(i), execution));
              }
              execution.session().variables().putAll(literals);
              return Statuses.DONE;
            });
  }

  private static Value literal(Value expression, Execution execution) {
    if (expression.type().isSemiStructured()) {
      throw SqlError.unsupported("variables of type " + expression.type());
    }
    return Value.of(execution.storage().evaluate(expression));
  }

  private static Command show(TokenCursor cursor, Execution execution) {
    Predicate<String> wanted = ShowFilter.like(cursor);
    cursor.expectEnd();
    return ShowFilter.command(
        Columns.of("session_id:INT name value type"),
        execution,
        () ->
            new TreeMap<>(execution.session().variables())
                .entrySet().stream()
                    .filter(it -> wanted.test(it.getKey()))
                    .map(
                        it ->
                            Row.of(
                                execution.session().id(),
                                it.getKey(),
                                execution
                                    .storage()
                                    .evaluate(Casts.cast(it.getValue(), SqlType.VARCHAR)),
                                Columns.protocolType(it.getValue().type())
                                    .toLowerCase(Locale.ROOT))));
  }
}
