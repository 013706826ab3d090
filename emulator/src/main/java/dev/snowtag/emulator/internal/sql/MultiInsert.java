package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.catalog.TableColumn;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.syntax.Expr;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates INSERT ALL and INSERT FIRST, from that keyword on. */
final class MultiInsert {
  /**
   * An INTO clause.
   *
   * @param branch the index of its WHEN; for ELSE, and where there is no WHEN, their number
   */
  private record Into(
      Target target, List<TableColumn> listed, @Nullable List<Expr> values, int branch) {}

  private final Translation translation;
  private final TokenCursor cursor;
  private final boolean overwrite;
  private final boolean first;
  private final List<Expr> conditions = new ArrayList<>();
  private final List<Into> intos = new ArrayList<>();

  MultiInsert(Translation translation, boolean overwrite) {
    this.translation = translation;
    this.cursor = translation.cursor;
    this.overwrite = overwrite;
    this.first = cursor.next().is("FIRST");
  }

  Plan plan() {
    while (cursor.accept("WHEN")) {
      conditions.add(translation.parser.expression());
      cursor.expect("THEN");
      intos(conditions.size() - 1);
    }
    if (conditions.isEmpty() ? !first : cursor.accept("ELSE")) {
      intos(conditions.size());
    } else if (conditions.isEmpty()) {
      throw cursor.unexpected();
    }
    // The rows and their conditions are worked out once, before any table changes.
    FromClause source = translation.sources.rows(translation.query());
    List<Value> values = new ArrayList<>(source.values());
    List<Column> columns = new ArrayList<>(source.fields().stream().map(Field::column).toList());
    for (Expr condition : conditions) {
      String holds = translation.expressions.condition(condition, new Scope(null, source.fields()));
      values.add(new Value("CASE WHEN " + holds + " THEN true ELSE false END", SqlType.BOOLEAN));
      columns.add(new Column("", SqlType.BOOLEAN));
    }
    String copy = translation.catalog().newStorageName();
    FromClause rows = translation.sources.rows(copy, columns);
    List<String> inserts = intos.stream().map(into -> insert(into, rows)).toList();
    List<Table> tables = intos.stream().map(into -> into.target().table).distinct().toList();
    return new Plan.Change(
        Plan.Kind.INSERT,
        "MULTI_TABLE_INSERT",
        tables.stream()
            .map(
                it ->
                    new Column(
                        "number of rows inserted into " + it.name().name(),
                        SqlType.number(19, 0),
                        false))
            .toList(),
        duck -> {
          duck.execute("CREATE TABLE " + copy + " AS " + source.select(values));
          for (Table table : overwrite ? tables : List.<Table>of()) {
            Dml.empty(table, translation.catalog(), duck);
          }
          long[] counts = new long[tables.size()];
          for (int i = 0; i < intos.size(); i++) {
            counts[tables.indexOf(intos.get(i).target().table)] +=
                duck.executeLargeUpdate(inserts.get(i));
          }
          duck.execute("DROP TABLE " + copy);
          return Arrays.stream(counts).<Object>mapToObj(Long::valueOf).toList();
        });
  }

  private void intos(int branch) {
    do {
      cursor.expect("INTO");
      Target target = new Target(translation);
      List<TableColumn> listed = target.columnList();
      intos.add(
          new Into(
              target,
              listed,
              cursor.accept("VALUES") ? cursor.parenthesized(translation.parser::expression) : null,
              branch));
    } while (cursor.at("INTO"));
  }

  private String insert(Into into, FromClause rows) {
    int width = rows.fields().size() - conditions.size();
    List<Value> values =
        into.values() == null
            ? rows.values().subList(0, width)
            : into.target()
                .values(
                    into.values(), into.listed(), new Scope(null, rows.fields().subList(0, width)));
    StringBuilder filter = new StringBuilder(" WHERE true");
    for (int i = 0; i <= into.branch() && i < conditions.size(); i++) {
      if (i == into.branch() || first || into.branch() == conditions.size()) {
        filter
            .append(i == into.branch() ? " AND " : " AND NOT ")
            .append(rows.values().get(width + i).sql());
      }
    }
    return into.target().table.insertInto()
        + rows.select(into.target().wholeRow(into.listed(), values))
        + filter;
  }
}
