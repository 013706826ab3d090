package dev.snowtag.core;

import dev.snowtag.core.internal.compile.ColumnException;
import dev.snowtag.core.internal.expr.Expr.Alias;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.plan.Step;
import dev.snowtag.core.internal.values.Cells;
import dev.snowtag.core.internal.values.Conversions;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.DataTypes;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.Variant;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** Handles missing values: NULL, and NaN in a floating-point column. Each asks for the schema. */
public final class DataFrameNaFunctions {
  private final DataFrame frame;

  DataFrameNaFunctions(DataFrame frame) {
    this.frame = frame;
  }

  /** Keeps the rows that have at least this many values in the columns. */
  public DataFrame drop(int minNonNullsPerRow, String[] cols) {
    Column present = null;
    for (Column column : Column.allNamed(cols)) {
      Column one = Functions.scalar("iff", isMissing(column), 0, 1);
      present = present == null ? one : present.plus(one);
    }
    return present == null || minNonNullsPerRow < 1
        ? frame
        : frame.filter(present.geq(Column.of(minNonNullsPerRow)));
  }

  /**
   * Gives each named column a value for its missing ones. One of another kind, such as text for a
   * number, is skipped. A number with more digits widens its column.
   */
  public DataFrame fill(Map<String, ?> valueMap) {
    List<Alias> filled = new ArrayList<>();
    valueMap.forEach(
        (name, value) -> {
          Column column = Column.named(name, null);
          DataType type = typeOf(column);
          Optional<Column> constant = value == null ? Optional.empty() : constant(value, type);
          if (constant.isPresent()) {
            Column chosen = Functions.scalar("iff", isMissing(column), constant.get(), column);
            filled.add((Alias) chosen.as(name).expr());
          } else {
            LoggerFactory.getLogger(DataFrameNaFunctions.class)
                .warn("fill skips {}, a {}: the value has another type.", name, type);
          }
        });
    return frame.then(new Step.WithColumns(filled, true));
  }

  /**
   * Replaces values in one column, which a number with more digits widens. A key or a value may be
   * null.
   */
  public DataFrame replace(String colName, Map<?, ?> replacement) {
    Column column = Column.named(colName, null);
    DataType type = typeOf(column);
    CaseExpr cases = null;
    for (Map.Entry<?, ?> entry : replacement.entrySet()) {
      Object old = entry.getKey();
      Column matches =
          old == null ? column.is_null() : column.equal_to(converted(old, type, colName));
      Column value =
          entry.getValue() == null ? Column.of(null) : converted(entry.getValue(), type, colName);
      cases = cases == null ? Functions.when(matches, value) : cases.when(matches, value);
    }
    if (cases == null) {
      return frame;
    }
    Alias replaced = (Alias) cases.otherwise(column).as(colName).expr();
    return frame.then(new Step.WithColumns(List.of(replaced), true));
  }

  private Column isMissing(Column column) {
    return typeOf(column).equals(DataTypes.DoubleType)
        ? column.is_null().or(column.equal_nan())
        : column.is_null();
  }

  /** As {@link #constant}, but a number may also be given as text, and text as a number. */
  private static Column converted(Object value, DataType type, String column) {
    Optional<Column> constant =
        switch (Cells.kind(type)) {
          case TEXT ->
              constant(
                  value instanceof Number || value instanceof Boolean ? value.toString() : value,
                  type);
          case WHOLE_NUMBER, DECIMAL, DOUBLE ->
              constant(value instanceof String text ? number(text) : value, type);
          case JSON -> Optional.of(Column.of(value).cast(type));
          case DATE, TIME, CLOCK_TIMESTAMP, MOMENT, BOOLEAN ->
              value instanceof String
                  ? Optional.of(Column.of(value).cast(type))
                  : constant(value, type);
          case BINARY, SHAPE -> constant(value, type);
        };
    return constant.orElseThrow(
        () ->
            new IllegalArgumentException(
                "The column %s is a %s, which cannot hold the %s %s. Cast the column first."
                    .formatted(
                        column,
                        type.sql(),
                        value.getClass().getSimpleName(),
                        Conversions.abbreviate(value))));
  }

  private static Object number(String text) {
    try {
      return new BigDecimal(text.strip());
    } catch (NumberFormatException other) {
      return text;
    }
  }

  /**
   * The value as a constant that mixes with the column and bends neither, if it is of that kind.
   */
  private static Optional<Column> constant(Object value, DataType type) {
    Cells.Kind kind = Cells.kind(type);
    Object exact =
        switch (kind) {
          case WHOLE_NUMBER, DECIMAL ->
              Conversions.convert(value, BigDecimal.class) instanceof BigDecimal number
                  ? number.stripTrailingZeros()
                  : null;
          case DOUBLE -> value instanceof Number ? Double.valueOf(value.toString()) : null;
          case TEXT -> Cells.text(value, kind);
          case JSON -> value instanceof Variant ? value : null;
          default -> value instanceof String || Cells.text(value, kind) == null ? null : value;
        };
    boolean keepsOwnType =
        exact instanceof Number || exact instanceof String || kind == Cells.Kind.SHAPE;
    return Optional.ofNullable(exact)
        .map(Column::of)
        .map(constant -> keepsOwnType ? constant : constant.cast(type));
  }

  private DataType typeOf(Column column) {
    ColumnRef wanted = Column.reference(column);
    List<String> names = new ArrayList<>();
    for (StructField field : frame.schema()) {
      names.add(field.columnIdentifier().exactName());
      if (field.columnIdentifier().exactName().equals(wanted.name())) {
        return field.dataType();
      }
    }
    throw new QueryException(
        String.valueOf(ColumnException.unknown(wanted, names).getMessage()), null);
  }
}
