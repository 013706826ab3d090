package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A translated FROM clause: DuckDB's, and the columns that it offers. */
record FromClause(String sql, List<Field> fields) {
  /** One row with no columns. */
  static final FromClause ONE = new FromClause("(SELECT 1)", List.of());

  /** The fields that {@code *} stands for. */
  List<Field> visible() {
    return fields.stream().filter(field -> field.reach() == Field.Reach.ANYHOW).toList();
  }

  List<Value> values() {
    return fields.stream().map(Field::value).toList();
  }

  /** The same rows with further DuckDB columns. */
  FromClause plus(String selectList) {
    return new FromClause("(SELECT *, " + selectList + " FROM " + sql + ")", fields);
  }

  /** Only the rows that clauses such as WHERE leave. */
  FromClause restricted(String clauses) {
    return new FromClause("(SELECT * FROM " + sql + " " + clauses + ")", fields);
  }

  /** A query for these values. */
  String select(List<Value> values) {
    return "SELECT " + selectListOf(values) + " FROM " + sql;
  }

  static List<Field> both(FromClause left, FromClause right) {
    return Stream.concat(left.fields().stream(), right.fields().stream()).toList();
  }

  static String selectListOf(List<Value> values) {
    return selectList(values.stream().map(Value::sql).toList());
  }

  static String selectList(List<String> expressions) {
    return IntStream.range(0, expressions.size())
        .mapToObj(i -> expressions.get(i) + " AS c" + (i + 1))
        .collect(Collectors.joining(", "));
  }
}
