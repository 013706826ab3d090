package dev.snowtag.emulator.internal.files.scan;

import static java.util.stream.Collectors.joining;

import dev.snowtag.emulator.internal.files.format.FileFormat;
import dev.snowtag.emulator.internal.sql.functions.Casts;
import dev.snowtag.emulator.internal.sql.functions.Nanoseconds;
import dev.snowtag.emulator.internal.sql.functions.VariantNumbers;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.SqlType.Kind;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A Parquet file, which DuckDB reads by itself. */
final class ParquetFile {
  private final FileFormat format;
  private final boolean vectorized;
  private final String path;
  private final String source;
  private final List<String> names = new ArrayList<>();
  private final List<Value> values = new ArrayList<>();
  private final List<SqlType> declaredTypes = new ArrayList<>();
  private final long rows;

  ParquetFile(Path file, FileFormat format, Statement duck) throws SQLException {
    this.format = format;
    vectorized = format.options().flag("USE_VECTORIZED_SCANNER", false);
    path = Value.quote(file.toString());
    source =
        "read_parquet(%s, hive_partitioning = false, binary_as_string = %s)"
            .formatted(path, !vectorized && format.options().flag("BINARY_AS_TEXT", true));
    List<String> duckTypes = new ArrayList<>();
    try (ResultSet column = duck.executeQuery("DESCRIBE FROM " + source)) {
      while (column.next()) {
        names.add(column.getString(1));
        duckTypes.add(column.getString(2));
      }
    }
    for (int i = 0; i < names.size(); i++) {
      Value typed = value(Spool.column(i), duckTypes.get(i));
      declaredTypes.add(typed.type());
      // As text, a time's last digits reach the cast, which drops or refuses them.
      boolean asText = duckTypes.get(i).endsWith("_NS") && hasNanoseconds(i, duck);
      values.add(asText ? value(Spool.column(i), "VARCHAR") : typed);
    }
    try (ResultSet count = duck.executeQuery("SELECT count(*) FROM " + source)) {
      count.next();
      rows = count.getLong(1);
    }
  }

  Scan scan(Wanted wanted) {
    String columns =
        IntStream.range(0, names.size()).mapToObj(Spool::column).collect(joining(", "));
    String from =
        "(SELECT *, row_number() OVER () AS %s FROM %s AS parquet(%s))"
            .formatted(Scan.ROW, source, columns);
    List<Value> fields =
        wanted instanceof Wanted.Names byName
            ? Arrays.stream(byName.findIn(names))
                .mapToObj(i -> i < 0 ? Value.NULL : cleaned(values.get(i)))
                .toList()
            : List.of(document());
    Map<String, Value> members = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      // Under the vectorized scanner, a NULL in the record is JSON's null.
      if (wanted instanceof Wanted.Positions
          && !(vectorized && values.get(i).type().isSemiStructured())) {
        members.put(names.get(i), values.get(i));
      }
    }
    return new Scan(from, fields, members, rows, 0, null, false);
  }

  List<Column> declaredColumns(Statement duck) throws SQLException {
    Set<String> required = new HashSet<>();
    String sql =
        "SELECT name FROM parquet_schema(%s) GROUP BY name HAVING bool_and(repetition_type = 'REQUIRED')";
    try (ResultSet name = duck.executeQuery(sql.formatted(path))) {
      while (name.next()) {
        required.add(name.getString(1));
      }
    }
    return IntStream.range(0, names.size())
        .mapToObj(
            i -> new Column(names.get(i), declaredTypes.get(i), !required.contains(names.get(i))))
        .toList();
  }

  private boolean hasNanoseconds(int column, Statement duck) throws SQLException {
    String sql =
        "SELECT 1 FROM %s WHERE regexp_matches(CAST(#%s AS VARCHAR), %s) LIMIT 1"
            .formatted(source, column + 1, Value.quote(Nanoseconds.IN_TEXT));
    try (ResultSet found = duck.executeQuery(sql)) {
      return found.next();
    }
  }

  private Value value(String column, String duckType) {
    if (duckType.matches("(?s)(STRUCT|MAP)\\(.*|.*]|JSON|VARIANT")) {
      String json =
          duckType.equals("VARIANT") ? "CAST(" + column + " AS JSON)" : "to_json(" + column + ")";
      String all = VariantNumbers.marked("CAST(" + json + " AS VARCHAR)").sql();
      String kept = vectorized || duckType.equals("JSON") ? all : "json_strip_nulls(" + all + ")";
      return new Value("CAST(json_normalize(" + kept + ") AS JSON)", SqlType.VARIANT);
    }
    SqlType type =
        switch (duckType) {
          case "\"NULL\"" -> SqlType.VARCHAR;
          case "TIME WITH TIME ZONE" -> SqlType.TIME;
          default -> SqlType.ofStorage(duckType);
        };
    return new Value("CAST(" + column + " AS " + type.storage() + ")", type);
  }

  /** TRIM_SPACE and NULL_IF, which apply only to columns that are loaded by name. */
  private Value cleaned(Value value) {
    boolean isText = value.type().is(Kind.VARCHAR);
    String sql = isText && format.trimsSpace() ? "trim(" + value.sql() + ")" : value.sql();
    String markers =
        format.nullIf().stream()
            .filter(marker -> isText || (value.type().isNumeric() && marker.matches("-?[\\d.]+")))
            .map(Value::quote)
            .collect(joining(", "));
    return new Value(
        markers.isEmpty()
            ? sql
            : "(CASE WHEN CAST(%1$s AS VARCHAR) NOT IN (%2$s) THEN %1$s END)"
                .formatted(sql, markers),
        value.type());
  }

  /** The row as an object. It leaves out NULLs, unless the vectorized scanner is asked for. */
  private Value document() {
    String members =
        IntStream.range(0, names.size())
            .boxed()
            .sorted(Comparator.comparing(names::get))
            .map(
                i -> {
                  String key =
                      Value.quote(Variants.json(Variants.NODES.textNode(names.get(i))) + ":");
                  String json = "CAST(" + json(values.get(i)) + " AS VARCHAR)";
                  return key + " || " + (vectorized ? "coalesce(" + json + ", 'null')" : json);
                })
            .collect(joining(", "));
    return new Value(
        "CAST('{' || concat_ws(',', " + members + ") || '}' AS JSON)", SqlType.VARIANT);
  }

  private static String json(Value value) {
    return switch (value.type().kind()) {
      case BOOLEAN, VARIANT -> value.sql();
      case BINARY -> "to_json(hex(" + value.sql() + "))";
      case TIMESTAMP_LTZ -> "to_json(strftime(" + value.sql() + ", '%Y-%m-%d %H:%M:%S.%f %z'))";
      case NUMBER, FLOAT -> Casts.cast(value, SqlType.VARIANT).sql();
      default -> "to_json(" + value.sql() + ")";
    };
  }
}
