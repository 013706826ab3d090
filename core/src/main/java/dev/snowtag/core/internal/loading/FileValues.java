package dev.snowtag.core.internal.loading;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Alias;
import dev.snowtag.core.internal.expr.Expr.Call;
import dev.snowtag.core.internal.expr.Expr.Cast;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.expr.Expr.Operation;
import dev.snowtag.core.internal.expr.Literals;
import dev.snowtag.core.internal.expr.Operator;
import dev.snowtag.core.internal.sql.Guard;
import dev.snowtag.core.internal.stage.FileType;
import dev.snowtag.core.internal.values.Cells;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.DataTypes;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a file is given in place of each column, so that the value can be read back exactly. Left to
 * itself, Snowflake cuts doubles in CSV and JSON, and fractions of a second in JSON and Parquet.
 */
final class FileValues {
  static final String TIME_FORMAT = "HH24:MI:SS.FF9";
  static final String TIMESTAMP_FORMAT = "YYYY-MM-DD HH24:MI:SS.FF9 TZH:TZM";

  /** Seventeen digits tell any two doubles apart. */
  private static final String ALL_DIGITS = "FM0.0000000000000000EE";

  private FileValues() {}

  /**
   * The select list for a file.
   *
   * @param marksNull whether a CSV file has Snowflake's default mark for NULL
   */
  static List<Expr> of(StructType schema, FileType type, boolean marksNull) {
    List<Expr> items = new ArrayList<>();
    for (StructField field : schema) {
      String name = field.columnIdentifier().exactName();
      Expr column = new ColumnRef(name);
      if (type == FileType.JSON) {
        items.add(Literals.of(name));
        items.add(inJson(column, field.dataType()));
      } else {
        items.add(
            new Alias(
                type == FileType.CSV ? inCsv(column, field, marksNull) : inParquet(column, field),
                name));
      }
    }
    return type == FileType.JSON
        ? List.of(new Alias(call("object_construct", items.toArray()), "RECORD"))
        : items;
  }

  private static Expr inCsv(Expr column, StructField field, boolean marksNull) {
    Cells.Kind kind = Cells.kind(field.dataType());
    if (kind == Cells.Kind.TEXT && marksNull) {
      Expr marks = new Operation(Operator.TUPLE, Literals.of("\\N"), Literals.of("\\\\N"));
      return Guard.unless(
          new Operation(Operator.IN, column, marks),
          "The column "
              + field.name()
              + " holds the text that stands for NULL in CSV. Set the option NULL_IF to an empty list, to write and to read.",
          column);
    }
    return kind == Cells.Kind.DOUBLE ? exactText(column) : column;
  }

  private static Expr inParquet(Expr column, StructField field) {
    return switch (Cells.kind(field.dataType())) {
      case TIME, CLOCK_TIMESTAMP ->
          Guard.unless(
              new Operation(Operator.NOT_EQUAL, column, call("date_trunc", "millisecond", column)),
              "The column "
                  + field.name()
                  + " has fractions of a millisecond, which Snowflake leaves out of Parquet. Cut them with date_trunc, or write CSV or JSON.",
              column);
      // Snowflake takes no ARRAY and no OBJECT there, and writes a variant as JSON text.
      case JSON -> call("to_variant", column);
      default -> column;
    };
  }

  /** NULL is JSON's null. But a variant may hold that null itself, so there the key is left out. */
  private static Expr inJson(Expr column, DataType type) {
    Expr value =
        switch (Cells.kind(type)) {
          case DOUBLE -> jsonNumber(column);
          case DATE -> call("to_varchar", column, "YYYY-MM-DD");
          case TIME -> call("to_varchar", column, TIME_FORMAT);
          case CLOCK_TIMESTAMP -> call("to_varchar", column, "YYYY-MM-DD " + TIME_FORMAT);
          case MOMENT -> call("to_varchar", column, TIMESTAMP_FORMAT);
          case BINARY -> call("hex_encode", column);
          default -> column;
        };
    return type.equals(DataTypes.VariantType)
        ? column
        : call("nvl", call("to_variant", value), call("parse_json", "null"));
  }

  /** An exact number where NUMBER has room for all the digits, and else their text. */
  private static Expr jsonNumber(Expr number) {
    Expr fits =
        new Operation(Operator.BETWEEN, call("abs", number), Literals.of(1e-4), Literals.of(1e17));
    Expr decimal = new Cast(call("iff", fits, exactText(number), null), "NUMBER(38, 20)");
    return new Operation(
        Operator.CASE,
        new Operation(Operator.EQUAL, number, Literals.of(0)),
        call("to_variant", number),
        fits,
        call("to_variant", decimal),
        call("to_variant", exactText(number)));
  }

  /** The usual short text if it gives the same double back. */
  private static Expr exactText(Expr number) {
    Expr usual = call("to_varchar", number);
    Expr isExact = new Operation(Operator.EQUAL, call("try_to_double", usual), number);
    return call("iff", isExact, usual, call("to_varchar", number, ALL_DIGITS));
  }

  private static Expr call(String function, @Nullable Object... arguments) {
    return new Call(
        function,
        Call.Kind.SCALAR,
        false,
        Arrays.stream(arguments)
            .map(value -> value instanceof Expr expr ? expr : Literals.of(value))
            .toList());
  }
}
