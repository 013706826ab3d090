package dev.snowtag.core.internal.tables;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Cast;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.expr.Expr.Literal;
import dev.snowtag.core.internal.expr.Expr.Operation;
import dev.snowtag.core.internal.expr.Expr.RawSql;
import dev.snowtag.core.internal.expr.ExprSql;
import dev.snowtag.core.internal.expr.Exprs;
import dev.snowtag.core.internal.expr.Literals;
import dev.snowtag.core.internal.expr.Operator;
import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.plan.TableChange;
import dev.snowtag.core.internal.sql.Guard;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.internal.values.Cells;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.DataTypes;
import dev.snowtag.core.types.DecimalType;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a table whose types were inferred from bending later values, as a column of whole numbers
 * would bend 0.25. A type that the user declared rounds, as in Snowflake.
 */
public final class Narrowing {
  private static final Pattern MAY_HAVE_FRACTION = Pattern.compile("\\d[.:]\\d");

  private Narrowing() {}

  /** Whether the column may not hold every value of the type. */
  public static boolean mayBend(DataType value, DataType column) {
    Cells.Kind from = Cells.kind(value);
    return switch (Cells.kind(column)) {
      case WHOLE_NUMBER, DECIMAL ->
          from != Cells.Kind.WHOLE_NUMBER
              && (from != Cells.Kind.DECIMAL || scale(value) > scale(column));
      case DATE -> from != Cells.Kind.DATE;
      default -> false;
    };
  }

  /** Whether a value may not survive its conversion to the column's other kind of type. */
  static boolean mayNotReturn(DataType value, DataType column) {
    Cells.Kind from = Cells.kind(value);
    return switch (Cells.kind(column)) {
      case DOUBLE, BOOLEAN -> from == Cells.Kind.WHOLE_NUMBER || from == Cells.Kind.DECIMAL;
      case TEXT ->
          Set.of(Cells.Kind.DOUBLE, Cells.Kind.TIME, Cells.Kind.CLOCK_TIMESTAMP, Cells.Kind.MOMENT)
              .contains(from);
      case CLOCK_TIMESTAMP -> from == Cells.Kind.MOMENT;
      default -> false;
    };
  }

  /** The query, failing at a value that its column would bend. The two lists are in step. */
  static Sql guard(Sql query, List<StructField> values, List<StructField> columns) {
    StringJoiner items = new StringJoiner(", ", "SELECT ", " FROM (");
    for (int i = 0; i < values.size(); i++) {
      Expr value = new RawSql("$" + (i + 1));
      DataType type = values.get(i).dataType();
      StructField column = columns.get(i);
      if (mayBend(type, column.dataType())) {
        value = guard(value, true, column);
      } else if (mayNotReturn(type, column.dataType())) {
        Expr back = new Cast(new Cast(value, column.dataType().sql()), type.sql());
        value = Guard.unless(new Operation(Operator.NOT_EQUAL, back, value), reason(column), value);
      }
      items.add(ExprSql.of(value));
    }
    return query.between(items.toString(), ")");
  }

  /** The changes, failing likewise. It sends nothing where no value can have more digits. */
  static List<TableChange> guard(
      QueryRunner runner, String table, List<TableChange> changes, boolean hasSource) {
    boolean safe =
        changes.stream()
            .allMatch(
                change ->
                    IntStream.range(0, change.values().size())
                        .allMatch(
                            i ->
                                addsNoDigits(
                                    change.values().get(i),
                                    hasSource ? null : change.columns().get(i))));
    if (safe || !StoredTable.hasInferredTypes(runner, table)) {
      return changes;
    }
    StructType columns = StoredTable.columns(runner, table).orElseThrow();
    return changes.stream().map(change -> guard(change, columns)).toList();
  }

  public static String reason(StructField column) {
    return "The column %s is a %s, a type that was inferred from the table's first rows, and it cannot hold every new value exactly. Cast the values to round them, or create the table with the type that they need."
        .formatted(column.name(), column.dataType().sql());
  }

  private static TableChange guard(TableChange change, StructType columns) {
    List<Expr> values = new ArrayList<>(change.values());
    for (int i = 0; i < Math.min(values.size(), columns.size()); i++) {
      StructField column =
          change.columns().isEmpty()
              ? columns.get(i)
              : columns.nameToField(Identifiers.quote(change.columns().get(i).name())).orElse(null);
      Expr value = values.get(i);
      if (column != null
          && mayBend(DataTypes.StringType, column.dataType())
          && !addsNoDigits(value, null)) {
        values.set(i, guard(value, !Exprs.mayBeVolatile(value), column));
      }
    }
    return new TableChange(change.kind(), change.condition(), change.columns(), values);
  }

  private static Expr guard(Expr value, boolean repeatable, StructField column) {
    DataType type = column.dataType();
    Cells.Kind kind = Cells.kind(type);
    Expr bent;
    if (kind == Cells.Kind.DATE) {
      bent =
          new Operation(
              Operator.NOT_EQUAL,
              new Cast(new Cast(value, "TIMESTAMP_NTZ"), "TIME"),
              Literals.of(LocalTime.MIDNIGHT));
    } else if (repeatable) {
      bent = new Operation(Operator.NOT_EQUAL, new Cast(value, type.sql()), value);
    } else {
      // One mention, since a random value would differ from itself.
      Expr step = Literals.of(BigDecimal.ONE.movePointLeft(scale(type)));
      bent =
          new Operation(
              Operator.NOT_EQUAL, new Operation(Operator.REMAINDER, value, step), Literals.of(0));
    }
    return Guard.unless(bent, reason(column), value);
  }

  /** Whether it has only sums of whole constants and of the column itself. */
  private static boolean addsNoDigits(Expr value, @Nullable ColumnRef column) {
    return !Exprs.anyMatch(
        value,
        node -> {
          if (node instanceof Literal literal) {
            return MAY_HAVE_FRACTION.matcher(literal.sql()).find();
          } else if (node instanceof Operation operation) {
            return operation.operator() != Operator.ADD
                && operation.operator() != Operator.SUBTRACT;
          }
          return !(node instanceof ColumnRef read
              && column != null
              && read.name().equals(column.name()));
        });
  }

  private static int scale(DataType type) {
    return type instanceof DecimalType decimal ? decimal.getScale() : 0;
  }
}
