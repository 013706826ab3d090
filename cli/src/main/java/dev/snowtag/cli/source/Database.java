package dev.snowtag.cli.source;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs queries in Snowflake's SQL, and reports errors as {@code Failure}s. */
public interface Database extends AutoCloseable {
  void forEach(String sql, Consumer<Row> consumer);

  /** Keeps a query's result until closing, and returns what to write after FROM to read it. */
  String keep(String sql);

  default <T> List<T> list(String sql, Function<Row, T> reader) {
    List<T> values = new ArrayList<>();
    forEach(sql, row -> values.add(reader.apply(row)));
    return values;
  }

  /** The row of a query that always has exactly one. */
  default <T> T one(String sql, Function<Row, T> reader) {
    return list(sql, reader).get(0);
  }

  @Override
  void close();
}
