package dev.snowtag.core;

import dev.snowtag.core.internal.compile.ChangeCompiler;
import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.plan.TableChange;
import dev.snowtag.core.internal.plan.TableChange.Kind;
import dev.snowtag.core.internal.sql.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the changes of a table from what users pass. */
final class TableChanges {
  private TableChanges() {}

  /** A null that slipped in must not mean "every row". */
  static <T> T required(@Nullable T argument) {
    return Objects.requireNonNull(argument, "The condition or the source of a change is null.");
  }

  static Sql update(
      Updatable table,
      Map<Column, Column> assignments,
      @Nullable Column condition,
      @Nullable DataFrame source) {
    return compile(table, assigning(Kind.UPDATE, condition, assignments), source);
  }

  static Sql delete(Updatable table, @Nullable Column condition, @Nullable DataFrame source) {
    return compile(table, of(Kind.DELETE, condition, List.of(), List.of()), source);
  }

  static TableChange assigning(
      Kind kind, @Nullable Column condition, Map<Column, Column> assignments) {
    List<ColumnRef> columns = new ArrayList<>();
    List<Expr> values = new ArrayList<>();
    assignments.forEach(
        (column, value) -> {
          columns.add(Arguments.reference(column));
          values.add(value.expr());
        });
    return of(kind, condition, columns, values);
  }

  static TableChange of(
      Kind kind, @Nullable Column condition, List<ColumnRef> columns, List<Expr> values) {
    if (kind != Kind.DELETE && values.isEmpty()) {
      throw new IllegalArgumentException("An " + kind + " needs at least one value.");
    }
    return new TableChange(kind, condition == null ? null : condition.expr(), columns, values);
  }

  static Map<Column, Column> byName(Map<String, Column> assignments) {
    Map<Column, Column> byColumn = new LinkedHashMap<>();
    assignments.forEach((name, value) -> byColumn.put(Column.named(name, null), value));
    return byColumn;
  }

  private static Sql compile(Updatable table, TableChange change, @Nullable DataFrame source) {
    QueryRunner runner = table.session().runner();
    String name = ChangeCompiler.nameOf(table.plan());
    TableChange guarded = Narrowing.guard(runner, name, List.of(change), source != null).get(0);
    return ChangeCompiler.change(
        table.plan(), source == null ? null : table.planOf(source), guarded, runner);
  }
}
