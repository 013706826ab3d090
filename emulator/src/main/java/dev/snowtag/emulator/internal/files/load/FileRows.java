package dev.snowtag.emulator.internal.files.load;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.files.format.FileType;
import dev.snowtag.emulator.internal.files.format.FormatContext;
import dev.snowtag.emulator.internal.files.scan.Fault;
import dev.snowtag.emulator.internal.files.scan.Metadata;
import dev.snowtag.emulator.internal.files.scan.Scan;
import dev.snowtag.emulator.internal.sql.DuckErrors;
import dev.snowtag.emulator.internal.sql.Plan;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.SqlType.Kind;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One file's rows, converted to the table's columns, with the means to find those that fail. */
final class FileRows {
  /** The rows that fail, and the first of them. */
  record Failures(long count, @Nullable Fault first) {}

  private final LoadRequest request;
  private final Execution execution;
  private final FormatContext context;
  private final String from;
  private final List<Value> values = new ArrayList<>();
  private String filter = "";

  FileRows(LoadRequest request, Scan scan, Map<Metadata, Value> metadata, Execution execution) {
    this.request = request;
    this.execution = execution;
    // Each field is computed once, however many columns are made from it.
    StringJoiner select =
        new StringJoiner(", ", "(SELECT ", " FROM " + scan.from() + ")").add(Scan.ROW);
    Map<String, Value> variables = new HashMap<>();
    List<Value> fields = new ArrayList<>();
    for (Value field : scan.fields()) {
      String name = "value_" + fields.size();
      select.add(field.sql() + " AS " + name);
      fields.add(field.type().is(Kind.NULL) ? field : new Value(name, field.type()));
      variables.put(Transformation.field(fields.size()), fields.get(fields.size() - 1));
    }
    scan.membersOf(Transformation.field(1))
        .forEach(
            (name, member) -> {
              String column = "member_" + variables.size();
              select.add(member.sql() + " AS " + column);
              variables.put(name, new Value(column, member.type()));
            });
    metadata.forEach((which, value) -> variables.put(which.columnName(), value));
    from = select.toString();
    context = new FormatContext(execution.context(), request.format(), variables, null);
    Transformation transformation = request.transformation();
    List<Value> sources =
        transformation == null ? fields : transformation.values(request.targets(), context);
    for (Column target : request.targets()) {
      Metadata included = request.included().get(target.name());
      Value source =
          included == null ? sources.get(values.size()) : requireNonNull(metadata.get(included));
      values.add(convert(source, target.type()));
    }
  }

  /** The statement that loads the rows, without those that {@link #findFailures} has found. */
  Plan.Work insert() {
    List<Column> columns = new ArrayList<>();
    values.forEach(value -> columns.add(new Column("$" + (columns.size() + 1), value.type())));
    String rows =
        values.stream().map(Value::sql).collect(joining(", ", "SELECT ", " FROM " + from + filter));
    String statement =
        "INSERT INTO %s (%s) SELECT %s FROM @file"
            .formatted(
                request.table().name().parts().stream()
                    .map(ObjectName::quote)
                    .collect(joining(".")),
                request.targets().stream()
                    .map(column -> ObjectName.quote(column.name()))
                    .collect(joining(", ")),
                columns.stream().map(Column::name).collect(joining(", ")));
    return ((Plan.Change) context.translate(statement, new Relation(rows, columns))).work();
  }

  /**
   * Tries every conversion, and leaves the rows that fail out of the insert.
   *
   * @param all whether to count them, or to stop at the first
   */
  Failures findFailures(boolean all) throws SQLException, IOException {
    return execution
        .storage()
        .define(
            duck -> {
              String column = firstFailingColumn(duck);
              String failing =
                  "SELECT * FROM (SELECT %s AS number, %s AS bad FROM %s) WHERE bad IS NOT NULL%s"
                      .formatted(Scan.ROW, column, from, all ? "" : " LIMIT 1");
              long count;
              long row;
              int index;
              try (ResultSet found =
                  duck.executeQuery(
                      "SELECT count(*), min(number), arg_min(bad, number) FROM ("
                          + failing
                          + ")")) {
                found.next();
                count = found.getLong(1);
                row = found.getLong(2);
                index = found.getInt(3);
              }
              if (count == 0) {
                return new Failures(0, null);
              }
              filter = " WHERE " + column + " IS NULL";
              return new Failures(count, new Fault(errorOf(row, index), row, index, null));
            });
  }

  private Value convert(Value source, SqlType type) {
    if (source.type().is(Kind.NULL)) {
      return Value.nullOf(type);
    }
    String value = "$VALUE";
    if (type.isSemiStructured()
        && source.type().is(Kind.VARCHAR)
        && request.format().type() == FileType.CSV) {
      value = "PARSE_JSON($VALUE)";
    } else if (type.is(Kind.VARCHAR) && request.truncatesText()) {
      value = "LEFT(CAST($VALUE AS VARCHAR), " + type.precision() + ")";
    } else if (source.type().is(Kind.VARCHAR)) {
      value = context.reading(value, type);
    }
    return context.apply("CAST(" + value + " AS " + type + ")", source);
  }

  /** An expression for the index of a row's first column that fails, or NULL. */
  private String firstFailingColumn(Statement duck) {
    StringBuilder cases = new StringBuilder("CASE WHEN false THEN 0");
    for (int i = 0; i < values.size(); i++) {
      String isNull = "TRY(" + values.get(i).sql() + " IS NULL)";
      if (request.transformation() == null || canTry(isNull, duck)) {
        boolean nullable = request.targets().get(i).nullable();
        cases.append(
            " WHEN %s IS %s THEN %s".formatted(isNull, nullable ? "NULL" : "NOT FALSE", i));
      }
    }
    return cases + " END";
  }

  /** DuckDB cannot try a volatile expression, such as a sequence. Its failure stops the load. */
  private boolean canTry(String expression, Statement duck) {
    try {
      duck.getConnection().prepareStatement("SELECT " + expression + " FROM " + from).close();
      return true;
    } catch (SQLException e) {
      return false;
    }
  }

  private SqlError errorOf(long row, int index) throws IOException {
    // The inner LIMIT keeps DuckDB from converting the other rows before it drops them.
    String sql =
        "SELECT %s FROM (FROM %s WHERE %s = %s LIMIT 1)"
            .formatted(values.get(index).sql(), from, Scan.ROW, row);
    try {
      execution.storage().define(duck -> duck.execute(sql));
      return new SqlError(ErrorCode.NULL_NOT_ALLOWED, "NULL result in a non-nullable column");
    } catch (SQLException e) {
      return DuckErrors.translate(e);
    }
  }
}
