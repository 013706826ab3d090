package dev.snowtag.emulator.internal.commands;

import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Parameter;
import dev.snowtag.emulator.internal.engine.Parameters;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.Translator;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Sets, unsets and shows parameters, for a session, a user or the account. */
public final class ParameterCommands implements CommandHandler {
  private static final List<Column> SHOWN = Columns.of("key value default level description type");

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    if (cursor.accept("ALTER", "SESSION")) {
      return alter("SESSION", execution.session().parameters(), cursor, execution);
    } else if (cursor.accept("ALTER", "ACCOUNT")) {
      return alter("ACCOUNT", execution.account().parameters(), cursor, execution);
    } else if (cursor.accept("ALTER", "USER")) {
      cursor.accept("IF", "EXISTS");
      return alter("USER", ofUser(cursor, execution), cursor, execution);
    }
    return cursor.accept("SHOW", "PARAMETERS") ? show(cursor, execution) : null;
  }

  private static Parameters ofUser(TokenCursor cursor, Execution execution) {
    boolean own = cursor.atEnd() || cursor.at("SET") || cursor.at("UNSET");
    return execution
        .account()
        .userParameters(own ? execution.session().user() : execution.name(cursor).name());
  }

  private static Command alter(
      String level, Parameters target, TokenCursor cursor, Execution execution) {
    Map<Parameter, String> set = new EnumMap<>(Parameter.class);
    List<Parameter> unset = new ArrayList<>();
    if (cursor.accept("UNSET")) {
      unset.addAll(cursor.list(() -> parameter(cursor)));
    } else {
      cursor.expect("SET");
      do {
        Parameter parameter = parameter(cursor);
        cursor.expect("=");
        set.put(parameter, parameter.check(value(cursor, execution)));
      } while (cursor.accept(",") || !cursor.atEnd());
    }
    cursor.expectEnd();
    return execution
        .reply()
        .status(
            level.equals("SESSION") ? StatementType.ALTER_SESSION : StatementType.DDL,
            "ALTER_" + level,
            () -> {
              if (set.containsKey(Parameter.AUTOCOMMIT) || unset.contains(Parameter.AUTOCOMMIT)) {
                execution.session().transaction().commit();
              }
              target.set(set);
              target.unset(unset);
              return Statuses.DONE;
            });
  }

  private static Parameter parameter(TokenCursor cursor) {
    String name = cursor.identifier();
    Parameter parameter = Parameter.find(name);
    if (parameter == null) {
      throw SqlError.unknownParameter(name);
    }
    return parameter;
  }

  private static String value(TokenCursor cursor, Execution execution) {
    return switch (cursor.peek().kind()) {
      case STRING, NUMBER, WORD, QUOTED_NAME -> cursor.next().value();
      case VARIABLE ->
          Objects.toString(
              execution.storage().evaluate(Translator.expression(cursor, execution.context())), "");
      default -> throw cursor.unexpected();
    };
  }

  /** A session's listing shows the request's own tag: the unkinder reading of an open question. */
  private static Command show(TokenCursor cursor, Execution execution) {
    Predicate<String> wanted = ShowFilter.like(cursor);
    Parameters source = source(cursor, execution);
    cursor.expectEnd();
    return ShowFilter.command(
        SHOWN,
        execution,
        () ->
            Arrays.stream(Parameter.values())
                .filter(parameter -> wanted.test(parameter.name()))
                .map(
                    parameter ->
                        Row.of(
                            parameter.name(),
                            source.get(parameter),
                            parameter.defaultValue(),
                            source.level(parameter),
                            "",
                            parameter.type())));
  }

  private static Parameters source(TokenCursor cursor, Execution execution) {
    if (!cursor.acceptAny("IN", "FOR") || cursor.accept("SESSION")) {
      return execution.query().parameters();
    } else if (cursor.accept("ACCOUNT")) {
      return execution.account().parameters();
    } else if (cursor.accept("USER")) {
      return ofUser(cursor, execution);
    }
    throw SqlError.unsupported("SHOW PARAMETERS IN " + cursor.peek().value());
  }
}
