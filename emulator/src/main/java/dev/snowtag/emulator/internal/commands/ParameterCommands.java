package dev.snowtag.emulator.internal.commands;

import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Parameter;
import dev.snowtag.emulator.internal.engine.Parameters;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.listing.ShowFilter;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.Translator;
import dev.snowtag.emulator.internal.sql.catalog.Catalog;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sets and unsets the parameters of a session or the account, and shows those of anything. */
public final class ParameterCommands implements CommandHandler {
  private static final Set<Parameter> EVERY = EnumSet.allOf(Parameter.class);
  private static final Set<Parameter> OF_STORAGE =
      EnumSet.of(
          Parameter.DATA_RETENTION_TIME_IN_DAYS,
          Parameter.DEFAULT_DDL_COLLATION,
          Parameter.MAX_DATA_EXTENSION_TIME_IN_DAYS);
  private static final Map<String, Set<Parameter>> OF_OBJECTS =
      Map.of(
          "TABLE",
          OF_STORAGE,
          "SCHEMA",
          OF_STORAGE,
          "DATABASE",
          OF_STORAGE,
          "WAREHOUSE",
          EnumSet.of(
              Parameter.MAX_CONCURRENCY_LEVEL,
              Parameter.STATEMENT_QUEUED_TIMEOUT_IN_SECONDS,
              Parameter.STATEMENT_TIMEOUT_IN_SECONDS));
  private static final Pattern LACKING =
      Pattern.compile(
          "(CLIENT|JDBC|ODBC|JS|PYTHON|ENABLE|CORTEX|HYBRID|S3|SIMULATED|STRICT|UNSUPPORTED)_.*|.*_(LEVEL|LOGGING)");
  private static final List<Column> SHOWN = Columns.of("key value default level description type");

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    if (!cursor.at("ALTER", "SESSION", "POLICY") && cursor.accept("ALTER", "SESSION")) {
      return alter("SESSION", execution.session().parameters(), cursor, execution);
    } else if (cursor.accept("ALTER", "ACCOUNT")) {
      return alter("ACCOUNT", execution.account().parameters(), cursor, execution);
    }
    return cursor.accept("SHOW", "PARAMETERS") ? show(cursor, execution) : null;
  }

  private static Parameters ofUser(TokenCursor cursor, Execution execution) {
    boolean own = cursor.atEnd();
    return execution
        .account()
        .userParameters(own ? execution.session().user() : execution.name(cursor).name());
  }

  private static Command alter(
      String level, Parameters target, TokenCursor cursor, Execution execution) {
    Map<Parameter, String> set = new EnumMap<>(Parameter.class);
    List<Parameter> unset = new ArrayList<>();
    if (cursor.accept("UNSET")) {
      cursor
          .list(() -> Optional.ofNullable(parameter(level, cursor)))
          .forEach(it -> it.ifPresent(unset::add));
    } else {
      cursor.expect("SET");
      do {
        Parameter parameter = parameter(level, cursor);
        cursor.accept("=");
        if (parameter == null) {
          cursor.value();
        } else if (cursor.accept("DEFAULT")) {
          unset.add(parameter);
        } else {
          set.put(parameter, parameter.check(value(cursor, execution)));
        }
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

  /** Null for one of an account's many own settings, none of which changes what SQL means. */
  private static @Nullable Parameter parameter(String level, TokenCursor cursor) {
    String name = cursor.identifier();
    Parameter parameter = Parameter.find(name);
    if (parameter == null && level.equals("SESSION")) {
      throw LACKING.matcher(name).matches()
          ? SqlError.unsupported("the parameter " + name)
          : SqlError.unknownParameter(name);
    }
    cursor.accept("POLICY");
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
    String kind = cursor.peek(1).value();
    Parameters source = source(cursor, execution);
    cursor.expectEnd();
    return ShowFilter.command(
        SHOWN,
        execution,
        () ->
            Arrays.stream(Parameter.values())
                .filter(
                    parameter ->
                        wanted.test(parameter.name())
                            && OF_OBJECTS.getOrDefault(kind, EVERY).contains(parameter))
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
    String kind = cursor.next().value();
    if (kind.equals("WAREHOUSE")) {
      return execution.account().warehouses().parameters(execution.name(cursor).name());
    } else if (!OF_OBJECTS.containsKey(kind)) {
      throw SqlError.unsupported("SHOW PARAMETERS IN " + kind);
    }
    ObjectName name =
        kind.equals("TABLE")
            ? execution.qualifiedName(cursor)
            : kind.equals("SCHEMA") ? execution.schemaName(cursor) : execution.name(cursor);
    if (!execution.exists(name.parts())) {
      throw SqlError.noSuchObject();
    }
    Catalog catalog = execution.session().catalog();
    Parameters parameters = execution.account().parameters();
    for (int parts = 1; parts <= name.parts().size(); parts++) {
      parameters =
          new Parameters(List.of("DATABASE", "SCHEMA", "TABLE").get(parts - 1), parameters);
      parameters.set(
          Parameter.known(catalog.optionsOf(new ObjectName(name.parts().subList(0, parts)))));
    }
    return parameters;
  }
}
