package dev.snowtag.emulator.internal.routine;

import static java.util.stream.Collectors.joining;

import dev.snowtag.emulator.internal.commands.Described;
import dev.snowtag.emulator.internal.commands.Row;
import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Item;
import dev.snowtag.emulator.internal.engine.Session;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.routine.Signature.Family;
import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.catalog.StorageOptions;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER, DROP and DESCRIBE, for functions and procedures. */
record RoutineCommands(
    RoutineCatalog catalog, DuckCallbacks callbacks, Secrets secrets, ScopedUrls urls) {
  private static final Set<String> WITHOUT_EFFECT =
      Set.of("COMMENT", "LOG_LEVEL", "SECURE", "TAG", "TRACE_LEVEL");

  @Nullable Command parse(TokenCursor cursor, Execution execution) {
    if (cursor.accept("CREATE")) {
      return create(cursor, execution);
    } else if (cursor.accept("ALTER")) {
      return alter(cursor, execution);
    } else if (cursor.accept("DROP")) {
      return drop(cursor, execution);
    }
    return cursor.acceptAny("DESCRIBE", "DESC") ? describe(cursor, execution) : null;
  }

  private @Nullable Command describe(TokenCursor cursor, Execution execution) {
    Family family = family(cursor);
    if (family == null) {
      return null;
    }
    Signature signature = signature(family, cursor, execution);
    cursor.expectEnd();
    Routine routine = catalog.find(signature, execution.session());
    if (routine == null) {
      throw SqlError.doesNotExist(family.label(), signature);
    }
    Definition definition = routine.definition();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    rows.add(Row.of("signature", typed(definition.parameters())));
    rows.add(
        Row.of(
            "returns",
            definition.returnsTable()
                ? "TABLE " + typed(definition.results())
                : definition.resultType().toString()));
    rows.add(Row.of("language", definition.language()));
    if (family == Family.PROCEDURE) {
      rows.add(Row.of("execute as", definition.callersRights() ? "CALLER" : "OWNER"));
    }
    rows.add(Row.of("body", definition.source()));
    return Described.rows(Columns.of("property value"), rows, execution);
  }

  private static String typed(List<Column> columns) {
    return columns.stream()
        .map(it -> it.name() + " " + it.type().kind())
        .collect(joining(", ", "(", ")"));
  }

  private @Nullable Command create(TokenCursor cursor, Execution execution) {
    boolean replace = cursor.accept("OR", "REPLACE") || cursor.accept("OR", "ALTER");
    cursor.accept("SCOPED");
    boolean temporary = cursor.acceptAny("TEMPORARY", "TEMP");
    boolean secure = cursor.accept("SECURE");
    boolean aggregate = cursor.accept("AGGREGATE");
    Family family = family(cursor);
    if (family == null) {
      return null;
    }
    boolean ifAbsent = cursor.accept("IF", "NOT", "EXISTS");
    Statuses.requireOneOf(replace, ifAbsent);
    ObjectName name = execution.qualifiedName(cursor);
    Definition definition =
        new DefinitionParser(cursor, family, new AccessOptions(secrets, execution))
            .parse(name, aggregate);
    definition.options().put(StorageOptions.OWNER, execution.context().role());
    if (secure) {
      definition.options().put(StorageOptions.SECURE, "true");
    }
    return execution
        .reply()
        .status(
            StatementType.DDL,
            "CREATE",
            () -> {
              Session session = execution.session();
              session.catalog().requireSchemaOf(name);
              if (replace || !catalog.has(definition.signature(), session, temporary)) {
                catalog.put(load(definition, execution), session, temporary);
                return "Function " + name.name() + " successfully created.";
              }
              return Statuses.taken(name, ifAbsent);
            });
  }

  private Routine load(Definition definition, Execution execution)
      throws SQLException, IOException {
    try {
      if (definition.body() instanceof Definition.Refused refused) {
        throw SqlError.unsupported(refused.feature());
      } else if (definition.body() instanceof Definition.Sql sql) {
        return SqlRoutine.load(definition, sql.text(), execution);
      }
      callbacks.install(execution.account().duck());
      return JavaRoutine.load(
          definition,
          new HandlerServices(definition, secrets, urls, execution.session()),
          execution);
    } catch (SqlError e) {
      if (e.code() != ErrorCode.UNSUPPORTED) {
        throw e;
      }
      return new RefusedRoutine(definition, e, Instant.now());
    }
  }

  private @Nullable Command alter(TokenCursor cursor, Execution execution) {
    Family family = family(cursor);
    if (family == null) {
      return null;
    }
    boolean ifPresent = cursor.accept("IF", "EXISTS");
    Signature signature = signature(family, cursor, execution);
    if (WITHOUT_EFFECT.contains(cursor.peek(1).value())) {
      Routine routine = catalog.find(signature, execution.session());
      if (!ifPresent && routine == null) {
        throw SqlError.doesNotExist(family.label(), signature);
      }
      boolean unsets = cursor.next().is("UNSET");
      String option = cursor.identifier();
      String value = cursor.accept("=") ? Lexer.meaning(cursor.value()) : "true";
      return execution
          .reply()
          .status(
              StatementType.DDL,
              "ALTER",
              () -> {
                if (routine != null) {
                  routine
                      .definition()
                      .options()
                      .compute(option, (unused, old) -> unsets ? null : value);
                }
                return Statuses.DONE;
              });
    }
    AccessOptions access = new AccessOptions(secrets, execution);
    boolean sets = cursor.accept("SET");
    do {
      if (!sets || !access.accept(cursor)) {
        throw SqlError.unsupported("ALTER " + family + " of anything but its secrets");
      }
    } while (cursor.accept(",") || !cursor.atEnd());
    Map<String, ObjectName> byAlias = access.secrets();
    return execution
        .reply()
        .status(
            StatementType.DDL,
            "ALTER",
            () -> {
              if (catalog.find(signature, execution.session()) instanceof JavaRoutine routine) {
                routine.services().setSecrets(byAlias);
              } else if (!ifPresent) {
                throw SqlError.doesNotExist(
                    "Java " + family.label().toLowerCase(Locale.ROOT), signature);
              }
              return Statuses.DONE;
            });
  }

  private static Signature signature(Family family, TokenCursor cursor, Execution execution) {
    return Signature.of(
        family, execution.qualifiedName(cursor), cursor.parenthesized(() -> SqlType.parse(cursor)));
  }

  private @Nullable Command drop(TokenCursor cursor, Execution execution) {
    Family family = family(cursor);
    if (family == null) {
      return null;
    }
    boolean ifPresent = cursor.accept("IF", "EXISTS");
    Signature signature = signature(family, cursor, execution);
    ObjectName name = signature.name();
    cursor.expectEnd();
    return execution
        .reply()
        .status(
            StatementType.DDL,
            "DROP",
            () ->
                catalog.drop(signature, execution.session())
                    ? Statuses.dropped(name)
                    : Statuses.missing(family.label(), name, ifPresent));
  }

  static Item item(Routine routine) {
    Definition it = routine.definition();
    String table = it.returnsTable() ? "TABLE " + typed(it.results()) : null;
    return new Item(
        it.family().name(),
        it.name(),
        List.of(it.signature(), routine.created()),
        fact ->
            switch (fact) {
              case "created_on" -> routine.created();
              case "is_aggregate" -> it.form() == Definition.Form.AGGREGATE;
              case "is_table_function" -> it.returnsTable();
              case "is_secure" -> it.options().get(StorageOptions.SECURE);
              case "min_num_arguments" -> it.parameters().size() - it.defaults().size();
              case "max_num_arguments" -> it.parameters().size();
              case "types" -> it.signature().parameters().toString();
              case "arguments" ->
                  it.signature() + " RETURN " + (table != null ? table : it.resultType().kind());
              case "argument_signature" -> typed(it.parameters());
              case "data_type" -> table != null ? table : it.resultType();
              case "description" ->
                  it.options()
                      .getOrDefault(
                          "COMMENT",
                          "user-defined " + it.family().label().toLowerCase(Locale.ROOT));
              case "language" -> it.language();
              case "definition" -> it.source();
              default -> Item.option(it.options(), fact);
            });
  }

  private static @Nullable Family family(TokenCursor cursor) {
    return cursor.accept("FUNCTION")
        ? Family.FUNCTION
        : cursor.accept("PROCEDURE") ? Family.PROCEDURE : null;
  }
}
