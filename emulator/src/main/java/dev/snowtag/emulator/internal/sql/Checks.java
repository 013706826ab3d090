package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.catalog.TableColumn;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Casts;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Enforces CHECK constraints, by looking for a row that breaks one once a statement has made its
 * changes.
 */
final class Checks {
  private Checks() {}

  /** The statement, and then the tests of the tables that it writes. */
  static Plan after(Plan plan, Translation translation) {
    List<String> tests = new ArrayList<>();
    for (Table table : translation.written) {
      tests.addAll(tests(table, translation.catalog().checksOf(table), translation));
    }
    if (tests.isEmpty()
        || !(plan instanceof Plan.Change change)
        || change.kind() == Plan.Kind.DELETE) {
      return plan;
    }
    return new Plan.Change(
        change.kind(),
        change.queryType(),
        change.columns(),
        duck -> {
          List<Object> row = change.work().run(duck);
          run(tests, duck);
          return row;
        });
  }

  /** DuckDB queries, each of which fails as Snowflake does if a row breaks its constraint. */
  static List<String> tests(Table table, Map<String, String> checks, Translation translation) {
    List<String> tests = new ArrayList<>();
    checks.forEach(
        (name, condition) -> {
          Translation inside = translation.inside(table.name(), condition);
          FromClause rows =
              inside.sources.rows(
                  table.storage(), table.columns().stream().map(TableColumn::column).toList());

          Value holds =
              inside.expressions.translate(
                  inside.parser.expression(), new Scope(null, rows.fields()));
          inside.cursor.expectEnd();
          String message =
              "%s|Operation on table %s failed because CHECK constraint %s, which requires that %s, was violated"
                  .formatted(
                      ErrorCode.CHECK_VIOLATED,
                      table.name().name(),
                      ObjectName.quoteIfNeeded(name),
                      condition);
          tests.add(
              "SELECT sf_error(%s) FROM %s WHERE NOT (%s) LIMIT 1"
                  .formatted(
                      Value.quote(message),
                      rows.sql(),
                      Casts.coerce(holds, SqlType.BOOLEAN).sql()));
        });
    return tests;
  }

  static void run(List<String> tests, Statement duck) throws SQLException {
    for (String test : tests) {
      duck.execute(test);
    }
  }

  /** ALTER TABLE … ADD CHECK. */
  static Plan add(Table table, Map<String, String> checks, Translation translation) {
    if (!translation.cursor.peek(-1).is("NOVALIDATE")) {
      throw SqlError.compilation(
          ErrorCode.INCOMPATIBLE_OPTIONS,
          "ALTER TABLE ADD CHECK is not supported with ENABLE VALIDATE");
    }
    Map<String, String> all = translation.catalog().checksOf(table);
    List<String> tests =
        tests(table, checks, translation).stream()
            .map(
                test ->
                    test.replaceFirst(
                        "CHECK_VIOLATED\\|",
                        "UNSUPPORTED|Unsupported feature ''a CHECK that older rows break'' in the emulator. "))
            .toList();
    return Ddl.plan(
        "ALTER_TABLE",
        duck -> {
          run(tests, duck);
          all.putAll(checks);
          return Statuses.DONE;
        });
  }

  /** Takes DROP CONSTRAINT or RENAME CONSTRAINT, if it comes next and is about a CHECK. */
  static @Nullable Plan acceptChange(Map<String, String> checks, TokenCursor cursor) {
    String name = cursor.peek(2).value();
    if (!checks.containsKey(name)
        || !(cursor.accept("DROP", "CONSTRAINT") || cursor.accept("RENAME", "CONSTRAINT"))) {
      return null;
    }
    cursor.next();
    String newName = cursor.accept("TO") ? cursor.identifier() : null;
    return Ddl.plan(
        "ALTER_TABLE",
        duck -> {
          String condition = checks.remove(name);
          if (newName != null && condition != null) {
            checks.put(newName, condition);
          }
          return Statuses.DONE;
        });
  }

  /** Refuses a new definition of a table that lacks a column that one of its constraints uses. */
  static void requireColumns(Table changed, Translation translation) {
    try {
      tests(changed, translation.catalog().checksOf(changed), translation);
    } catch (SqlError e) {
      throw SqlError.unsupported("dropping or renaming a column that a CHECK uses");
    }
  }
}
