package dev.snowtag.emulator.internal.sql;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Casts;
import dev.snowtag.emulator.internal.sql.functions.CommonType;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Translates the rows of a VALUES clause. */
final class ValuesClause {
  /** DuckDB plans each cell as an expression. From about here, reading them as data is faster. */
  static final int MANY_ROWS = 32;

  private ValuesClause() {}

  static Relation of(List<List<Value>> rows) {
    int width = rows.get(0).size();
    if (width == 0 || rows.stream().anyMatch(row -> row.size() != width)) {
      throw SqlError.compilation(
          ErrorCode.WRONG_VALUE_COUNT,
          "The rows of a VALUES clause must have the same, non-zero length.");
    }
    List<Column> columns = new ArrayList<>();
    boolean asData = rows.size() >= MANY_ROWS;
    for (int i = 0; i < width; i++) {
      List<Value> cells = cells(rows, i);
      cells.forEach(ValuesClause::requireAllowed);
      SqlType type = CommonType.of(cells);
      columns.add(new Column("COLUMN" + (i + 1), type));
      asData = asData && cells.stream().allMatch(cell -> isConstantOf(type, cell));
    }
    return new Relation(asData ? asData(rows, columns) : asExpressions(rows, columns), columns);
  }

  /** Snowflake takes no semi-structured value in a VALUES clause. */
  static void requireAllowed(Value cell) {
    if (cell.type().isSemiStructured() && !cell.equals(Value.nullOf(cell.type()))) {
      throw SqlError.compilation(
          ErrorCode.INVALID_IN_VALUES,
          "Invalid expression of type [" + cell.type() + "] in VALUES clause");
    }
  }

  private static List<Value> cells(List<List<Value>> rows, int column) {
    return rows.stream().map(row -> row.get(column)).toList();
  }

  /** Whether the cell is NULL, or a constant that the type holds as it is. */
  private static boolean isConstantOf(SqlType type, Value cell) {
    if (cell.constant() == null) {
      return cell.equals(Value.NULL) || cell.equals(Value.nullOf(type));
    }
    return cell.type().is(type.kind())
        && !(cell.constant() instanceof BigDecimal number
            && number.precision() - number.scale() > type.precision() - type.scale());
  }

  private static String asExpressions(List<List<Value>> rows, List<Column> columns) {
    StringBuilder sql = new StringBuilder("VALUES ");
    String separator = "(";
    for (List<Value> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        sql.append(separator).append(Casts.coerce(row.get(i), columns.get(i).type()).sql());
        separator = ", ";
      }
      separator = "), (";
    }
    return sql.append(")").toString();
  }

  /** One JSON array of texts for each column. DuckDB unnests them side by side, in order. */
  private static String asData(List<List<Value>> rows, List<Column> columns) {
    List<String> unnested = new ArrayList<>();
    for (Column column : columns) {
      unnested.add(
          "CAST(unnest(json_extract_string(%s, '$[*]')) AS %s)"
              .formatted(Value.quote(json(cells(rows, unnested.size()))), column.type().storage()));
    }
    return "SELECT " + FromClause.selectList(unnested);
  }

  private static String json(List<Value> cells) {
    StringBuilder json = new StringBuilder();
    for (Value cell : cells) {
      Object constant = cell.constant();
      json.append(json.isEmpty() ? '[' : ',');
      if (constant == null) {
        json.append("null");
      } else {
        String text = constant instanceof BigDecimal n ? n.toPlainString() : constant.toString();
        JsonStringEncoder.getInstance().quoteAsString(text, json.append('"'));
        json.append('"');
      }
    }
    return json.append(']').toString();
  }
}
