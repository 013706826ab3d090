package dev.snowtag.core;

import dev.snowtag.core.internal.values.Cells;
import dev.snowtag.core.internal.values.Conversions;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.DataTypes;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.ColumnType;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/**
 * Moves data between DataFrames and Tablesaw's in-memory tables. Only this class needs {@code
 * tech.tablesaw:tablesaw-core} on the class path.
 */
public final class Tablesaw {
  private record Mapping(ColumnType columnType, Class<?> javaType, DataType dataType) {}

  private static final Mapping DOUBLES =
      new Mapping(ColumnType.DOUBLE, Double.class, DataTypes.DoubleType);

  private static final Map<Cells.Kind, Mapping> MAPPINGS =
      Map.of(
          Cells.Kind.WHOLE_NUMBER, new Mapping(ColumnType.LONG, Long.class, DataTypes.LongType),
          Cells.Kind.DOUBLE, DOUBLES,
          Cells.Kind.DECIMAL, DOUBLES,
          Cells.Kind.BOOLEAN, new Mapping(ColumnType.BOOLEAN, Boolean.class, DataTypes.BooleanType),
          Cells.Kind.DATE, new Mapping(ColumnType.LOCAL_DATE, LocalDate.class, DataTypes.DateType),
          Cells.Kind.TIME, new Mapping(ColumnType.LOCAL_TIME, LocalTime.class, DataTypes.TimeType),
          Cells.Kind.CLOCK_TIMESTAMP,
              new Mapping(
                  ColumnType.LOCAL_DATE_TIME, LocalDateTime.class, DataTypes.TimestampNtzType),
          Cells.Kind.MOMENT,
              new Mapping(ColumnType.INSTANT, Instant.class, DataTypes.TimestampLtzType));

  private Tablesaw() {}

  /**
   * Runs the DataFrame and brings all its rows into memory. A column that Tablesaw's types cannot
   * hold exactly arrives as text: variants, bytes, offsets, nanoseconds and very long numbers.
   *
   * @throws IllegalArgumentException for an empty string or a NaN, which Tablesaw cannot tell from
   *     NULL
   */
  public static Table toTable(DataFrame frame) {
    return frame.session().runner().action("toTable", () -> read(frame, false));
  }

  /** As {@link #toTable}, but empty strings and NaN become missing values, and go back as NULL. */
  public static Table toTableWithEmptyAsMissing(DataFrame frame) {
    return frame.session().runner().action("toTable", () -> read(frame, true));
  }

  /** Uploads a table. Its columns' names follow Snowflake's rules: {@code id} becomes ID. */
  public static DataFrame toDataFrame(Session session, Table table) {
    return toDataFrame(session, table, StructType.create());
  }

  /**
   * Uploads a table, and gives each column that the schema names the type that it has there. With
   * the schema of the DataFrame that the table came from, columns that arrived as text or doubles
   * get their types back.
   */
  public static DataFrame toDataFrame(Session session, Table table, StructType knownColumns) {
    List<tech.tablesaw.columns.Column<?>> columns = List.copyOf(table.columns());
    StructField[] fields =
        columns.stream().map(column -> field(column, knownColumns)).toArray(StructField[]::new);
    StructType schema = new StructType(fields);
    Cells cells = new Cells(schema);
    return session.createDataFrame(
        IntStream.range(0, table.rowCount()).mapToObj(i -> row(columns, cells, i)).iterator(),
        schema);
  }

  private static Table read(DataFrame frame, boolean emptyAsMissing) {
    Row[] rows = frame.collect();
    StructType ofRows = rows.length == 0 ? null : rows[0].schema();
    StructType schema = ofRows == null ? frame.schema() : ofRows;
    Table table = Table.create();
    for (int i = 0; i < schema.size(); i++) {
      if (!emptyAsMissing) {
        refuseEmpty(schema.get(i), rows, i);
      }
      tech.tablesaw.columns.Column<?> typed = typedColumn(schema.get(i), rows, i);
      table.addColumns(typed != null ? typed : textColumn(schema.get(i), rows, i));
    }
    return table;
  }

  private static void refuseEmpty(StructField field, Row[] rows, int index) {
    for (Row row : rows) {
      Object value = row.exact(index);
      if ("".equals(value)
          || (value instanceof Double real && real.isNaN())
          || (value instanceof byte[] bytes && bytes.length == 0)) {
        throw new IllegalArgumentException(
            "Column "
                + field.name()
                + " holds an empty value or NaN, which Tablesaw cannot tell from NULL. If NULL will do, call toTableWithEmptyAsMissing.");
      }
    }
  }

  /** Null if a value does not come back from Tablesaw as it went in. */
  private static tech.tablesaw.columns.@Nullable Column<?> typedColumn(
      StructField field, Row[] rows, int index) {
    Mapping mapping = MAPPINGS.get(Cells.kind(field.dataType()));
    if (mapping == null) {
      return null;
    }
    tech.tablesaw.columns.Column<?> column =
        mapping.columnType().create(field.columnIdentifier().exactName());
    for (int i = 0; i < rows.length; i++) {
      Object exact = rows[i].exact(index);
      if (exact == null || exact.equals(Double.NaN)) {
        column.appendMissing();
        continue;
      }
      Object value = Conversions.convert(exact, mapping.javaType());
      if (value == null || !same(exact, value)) {
        return null;
      }
      column.appendObj(value);
      if (column.isMissing(i) || !value.equals(column.get(i))) {
        return null;
      }
    }
    return column;
  }

  private static boolean same(Object exact, Object converted) {
    if (exact instanceof BigDecimal decimal) {
      return decimal.compareTo(new BigDecimal(converted.toString())) == 0;
    }
    return !(exact instanceof OffsetDateTime);
  }

  private static StringColumn textColumn(StructField field, Row[] rows, int index) {
    Cells.Kind kind = Cells.kind(field.dataType());
    StringColumn column = StringColumn.create(field.columnIdentifier().exactName());
    for (Row row : rows) {
      Object value = row.exact(index);
      column.append(value == null ? "" : Cells.text(value, kind));
    }
    return column;
  }

  private static StructField field(tech.tablesaw.columns.Column<?> column, StructType known) {
    for (StructField field : known) {
      if (field.columnIdentifier().exactName().equals(column.name())) {
        return new StructField(field.columnIdentifier(), field.dataType());
      }
    }
    DataType type =
        known.nameToField(column.name()).map(StructField::dataType).orElse(dataType(column.type()));
    return new StructField(column.name(), type);
  }

  private static DataType dataType(ColumnType type) {
    if (type.equals(ColumnType.SHORT) || type.equals(ColumnType.INTEGER)) {
      return DataTypes.LongType;
    } else if (type.equals(ColumnType.FLOAT)) {
      return DataTypes.DoubleType;
    }
    return MAPPINGS.values().stream()
        .filter(mapping -> mapping.columnType().equals(type))
        .map(Mapping::dataType)
        .findAny()
        .orElse(DataTypes.StringType);
  }

  private static Row row(List<tech.tablesaw.columns.Column<?>> columns, Cells cells, int index) {
    @Nullable Object[] values = new Object[columns.size()];
    for (int i = 0; i < values.length; i++) {
      Object value = columns.get(i).isMissing(index) ? null : columns.get(i).get(index);
      values[i] = value instanceof String text ? fromText(text, cells.kind(i)) : value;
    }
    return new Row(values, null);
  }

  /** Text that is not of the kind stays text, and is then refused with its row and column. */
  private static Object fromText(String text, Cells.Kind kind) {
    try {
      return switch (kind) {
        case WHOLE_NUMBER, DECIMAL -> new BigDecimal(text);
        case BINARY -> HexFormat.of().parseHex(text);
        default -> text;
      };
    } catch (IllegalArgumentException notOfThatKind) {
      return text;
    }
  }
}
