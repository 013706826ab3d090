package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.catalog.Catalog;
import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.catalog.TableColumn;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.CommonType;
import dev.snowtag.emulator.internal.sql.functions.Nanoseconds;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.syntax.Expr;
import dev.snowtag.emulator.internal.sql.syntax.Parser;
import dev.snowtag.emulator.internal.sql.syntax.Query;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Translates INSERT, UPDATE, DELETE, MERGE and TRUNCATE, each from after its first keyword. */
final class Dml {
  private final Translation translation;
  private final TokenCursor cursor;
  private final Parser parser;

  Dml(Translation translation) {
    this.translation = translation;
    this.cursor = translation.cursor;
    this.parser = translation.parser;
  }

  Plan insert() {
    boolean overwrite = cursor.accept("OVERWRITE");
    if (cursor.at("ALL") || cursor.at("FIRST")) {
      return new MultiInsert(translation, overwrite).plan();
    }
    cursor.expect("INTO");
    Target target = new Target(translation);
    List<TableColumn> listed = target.columnList();
    String query =
        cursor.accept("VALUES")
            ? values(target, listed)
            : select(target, listed, translation.query());
    String storage = target.table.storage();
    if (!overwrite) {
      return change(
          Plan.Kind.INSERT,
          List.of("rows inserted"),
          duck -> List.of(duck.executeLargeUpdate(target.table.insertInto() + query)));
    }
    return destroying(
        target,
        Plan.Kind.INSERT,
        List.of("rows inserted"),
        duck -> {
          // The query may read the very rows that it replaces.
          String copy = translation.catalog().newStorageName();
          duck.execute("CREATE TABLE " + copy + " AS FROM (" + query + ")");
          duck.execute("DELETE FROM " + storage);
          long count = duck.executeLargeUpdate(target.table.insertInto() + "FROM " + copy);
          duck.execute("DROP TABLE " + copy);
          return List.of(count);
        });
  }

  private String select(Target target, List<TableColumn> listed, Relation source) {
    FromClause rows = translation.sources.rows(source);
    return rows.select(target.wholeRow(listed, rows.values()));
  }

  private String values(Target target, List<TableColumn> listed) {
    Query.Values written = parser.values();
    Scope scope = Scope.empty();
    List<List<Value>> rows = new ArrayList<>();
    written.rows().forEach(cells -> rows.add(new ArrayList<>(target.values(cells, listed, scope))));
    if (rows.size() == 1) {
      rows.get(0).forEach(ValuesClause::requireAllowed);
      return "VALUES (" + joined(target.wholeRow(listed, rows.get(0))) + ")";
    }
    // Cells of one kind are converted together, which DuckDB plans much faster than one by one.
    for (int i = 0; i < listed.size(); i++) {
      int index = i;
      List<Value> cells =
          rows.stream()
              .map(row -> row.get(index))
              .filter(cell -> !cell.type().is(SqlType.Kind.NULL))
              .toList();
      SqlType common = CommonType.of(cells);
      if (common.precision() == SqlType.MAX_PRECISION
          || cells.stream()
              .anyMatch(cell -> !cell.type().is(common.kind()) || Nanoseconds.areBoundIn(cell))) {
        rows.forEach(row -> row.set(index, Target.assigned(row.get(index), listed.get(index))));
      }
    }
    return select(target, listed, ValuesClause.of(rows));
  }

  Plan update() {
    Target target = new Target(translation);
    FromClause rows = target.aliased();
    cursor.expect("SET");
    List<Map.Entry<TableColumn, Expr>> assignments = target.assignments();
    FromClause others = cursor.accept("FROM") ? sources() : FromClause.ONE;
    Scope scope = scope(rows, others);
    String filter = where(scope);
    String sql =
        "UPDATE "
            + rows.sql()
            + target.setClause(assignments, scope)
            + join(" FROM ", others)
            + filter;
    String multiJoined =
        "SELECT count(*) FROM (SELECT 1 FROM %s, %s%s GROUP BY target.rowid HAVING count(*) > 1)"
            .formatted(rows.sql(), others.sql(), filter);
    return destroying(
        target,
        Plan.Kind.UPDATE,
        List.of("rows updated", "multi-joined rows updated"),
        duck -> {
          long ambiguous = others.equals(FromClause.ONE) ? 0 : count(multiJoined, duck);
          return List.of(duck.executeLargeUpdate(sql), ambiguous);
        });
  }

  private static long count(String query, Statement duck) throws SQLException {
    try (ResultSet result = duck.executeQuery(query)) {
      result.next();
      return result.getLong(1);
    }
  }

  Plan delete() {
    cursor.expect("FROM");
    Target target = new Target(translation);
    FromClause rows = target.aliased();
    FromClause others = cursor.accept("USING") ? sources() : FromClause.ONE;
    String sql = "DELETE FROM " + rows.sql() + join(" USING ", others) + where(scope(rows, others));
    return destroying(
        target,
        Plan.Kind.DELETE,
        List.of("rows deleted"),
        duck -> List.of(duck.executeLargeUpdate(sql)));
  }

  Plan truncate() {
    if (cursor.at("MATERIALIZED", "VIEW")) {
      throw SqlError.unsupported("TRUNCATE MATERIALIZED VIEW");
    }
    cursor.accept("TABLE");
    boolean ifExists = cursor.accept("IF", "EXISTS");
    ObjectName name = parser.objectName();
    return new Plan.Change(
        Plan.Kind.TRUNCATE,
        "TRUNCATE_TABLE",
        Ddl.STATUS,
        duck -> {
          if (!ifExists || translation.catalog().find(translation.qualify(name)) != null) {
            empty(translation.table(name), translation.catalog(), duck);
          }
          return List.of(Statuses.DONE);
        });
  }

  Plan merge() {
    cursor.expect("INTO");
    Target target = new Target(translation);
    FromClause rows = target.aliased();
    cursor.expect("USING");
    FromClause source = translation.sources.translate(parser.source(), Scope.empty());
    Scope scope = scope(rows, source);
    cursor.expect("ON");
    StringBuilder sql = new StringBuilder("MERGE INTO " + rows.sql() + " USING " + source.sql());
    sql.append(translation.expressions.clause("ON", parser.expression(), scope));
    Set<Plan.Kind> actions = EnumSet.noneOf(Plan.Kind.class);
    do {
      actions.add(mergeClause(target, scope, new Scope(null, source.fields()), sql));
    } while (cursor.at("WHEN"));
    return destroying(
        target,
        Plan.Kind.MERGE,
        actions.stream()
            .map(
                action ->
                    "rows " + action.name().toLowerCase(Locale.ROOT).replaceFirst("e?$", "ed"))
            .toList(),
        duck -> {
          Map<String, Long> counts = new HashMap<>();
          try (ResultSet changed = duck.executeQuery(sql + " RETURNING merge_action")) {
            while (changed.next()) {
              counts.merge(changed.getString(1), 1L, Long::sum);
            }
          }
          return actions.stream()
              .<Object>map(action -> counts.getOrDefault(action.name(), 0L))
              .toList();
        });
  }

  private Plan.Kind mergeClause(Target target, Scope both, Scope source, StringBuilder sql) {
    cursor.expect("WHEN");
    boolean matched = !cursor.accept("NOT");
    cursor.expect("MATCHED");
    sql.append(matched ? " WHEN MATCHED" : " WHEN NOT MATCHED");
    sql.append(
        translation.expressions.clause("AND", parser.clause("AND"), matched ? both : source));
    cursor.expect("THEN");
    if (cursor.peek(1).is("ALL")) {
      throw SqlError.unsupported("ALL BY NAME");
    }
    if (!matched) {
      cursor.expect("INSERT");
      List<TableColumn> listed = target.columnList();
      cursor.expect("VALUES");
      List<Value> values = target.values(cursor.parenthesized(parser::expression), listed, source);
      sql.append(" THEN INSERT " + target.table.storedColumns() + " VALUES (")
          .append(joined(target.wholeRow(listed, values)))
          .append(")");
      return Plan.Kind.INSERT;
    } else if (cursor.accept("DELETE")) {
      sql.append(" THEN DELETE");
      return Plan.Kind.DELETE;
    }
    cursor.expect("UPDATE", "SET");
    sql.append(" THEN UPDATE").append(target.setClause(target.assignments(), both));
    return Plan.Kind.UPDATE;
  }

  private FromClause sources() {
    return translation.sources.translate(parser.from(), Scope.empty());
  }

  private static String join(String keyword, FromClause others) {
    return others.equals(FromClause.ONE) ? "" : keyword + others.sql();
  }

  /** Takes a WHERE clause, if one comes next. */
  private String where(Scope scope) {
    return translation.expressions.clause("WHERE", parser.clause("WHERE"), scope);
  }

  private static Scope scope(FromClause target, FromClause others) {
    return new Scope(null, FromClause.both(target, others));
  }

  private static String joined(List<Value> values) {
    return values.stream().map(Value::sql).collect(Collectors.joining(", "));
  }

  static void empty(Table table, Catalog catalog, Statement duck) throws SQLException {
    Target.destroying(
            table, catalog, it -> List.of(it.executeLargeUpdate("DELETE FROM " + table.storage())))
        .run(duck);
  }

  private Plan destroying(Target target, Plan.Kind kind, List<String> counts, Plan.Work work) {
    return change(kind, counts, Target.destroying(target.table, translation.catalog(), work));
  }

  private static Plan change(Plan.Kind kind, List<String> counts, Plan.Work work) {
    List<Column> columns =
        counts.stream()
            .map(count -> new Column("number of " + count, SqlType.number(19, 0), false))
            .toList();
    return new Plan.Change(kind, kind.name(), columns, work);
  }
}
