package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A translated FROM clause: DuckDB's, and the columns that it offers. */
record Rows(String sql, List<Field> fields) {
  /** One row with no columns. */
  static final Rows ONE = new Rows("(SELECT 1)", List.of());

  /** The fields that {@code *} stands for. */
  List<Field> visible() {
    return fields.stream().filter(field -> field.reach() == Field.Reach.ANYHOW).toList();
  }

  List<Value> values() {
    return fields.stream().map(Field::value).toList();
  }

  /** The same rows with further DuckDB columns. */
  Rows plus(String selectList) {
    return new Rows("(SELECT *, " + selectList + " FROM " + sql + ")", fields);
  }

  /** Only the rows that clauses such as WHERE leave. */
  Rows restricted(String clauses) {
    return new Rows("(SELECT * FROM " + sql + " " + clauses + ")", fields);
  }

  /** A query for these values. */
  String select(List<Value> values) {
    return "SELECT " + selectListOf(values) + " FROM " + sql;
  }

  static List<Field> both(Rows left, Rows right) {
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
