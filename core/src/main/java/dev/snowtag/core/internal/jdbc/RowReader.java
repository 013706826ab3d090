package dev.snowtag.core.internal.jdbc;

import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.internal.values.Conversions;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.DataTypes;
import dev.snowtag.core.types.DecimalType;
import dev.snowtag.core.types.Geography;
import dev.snowtag.core.types.Geometry;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a result as rows. It picks each column's getter once, and calls it once for a value. */
public final class RowReader {
  private static final long GREGORIAN_CUTOVER_MILLIS = -12_219_292_800_000L;
  private static final Pattern OFFSET = Pattern.compile("(?<=[ \\d])(?:[+-]\\d\\d:?\\d\\d|Z)$");

  private static final DataType ARRAY = DataTypes.createArrayType(DataTypes.StringType);
  private static final DataType OBJECT =
      DataTypes.createMapType(DataTypes.StringType, DataTypes.StringType);

  private enum Getter {
    LONG,
    WHOLE_NUMBER,
    DECIMAL,
    DOUBLE,
    BOOLEAN,
    TEXT,
    BYTES,
    GEOGRAPHY,
    GEOMETRY,
    DATE,
    TIME,
    TIMESTAMP_NTZ,
    TIMESTAMP_LTZ,
    TIMESTAMP_TZ
  }

  private final ResultSet results;
  private final StructType schema;
  private final Getter[] getters;
  private final Calendar utc = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));

  RowReader(ResultSet results) throws SQLException {
    ResultSetMetaData metadata = results.getMetaData();
    this.results = results;
    this.schema = schema(metadata);
    this.getters = new Getter[schema.size()];
    for (int i = 0; i < getters.length; i++) {
      getters[i] = getter(schema.get(i).dataType(), metadata.getPrecision(i + 1));
    }
  }

  public static StructType schema(ResultSetMetaData metadata) throws SQLException {
    StructField[] fields = new StructField[metadata.getColumnCount()];
    for (int column = 1; column <= fields.length; column++) {
      fields[column - 1] =
          new StructField(
              Identifiers.quote(metadata.getColumnLabel(column)),
              type(metadata, column),
              metadata.isNullable(column) != ResultSetMetaData.columnNoNulls);
    }
    return new StructType(fields);
  }

  /** The schema as a result reports it, where all whole numbers are of one type, for example. */
  public static StructType asResult(StructType declared) {
    StructField[] fields = new StructField[declared.size()];
    for (int i = 0; i < fields.length; i++) {
      StructField field = declared.get(i);
      fields[i] =
          new StructField(field.columnIdentifier(), asResult(field.dataType()), field.nullable());
    }
    return new StructType(fields);
  }

  private static DataType asResult(DataType declared) {
    return switch (declared.sql()) {
      case "BYTEINT", "SMALLINT", "INT" -> DataTypes.LongType;
      case "FLOAT" -> DataTypes.DoubleType;
      case "ARRAY" -> ARRAY;
      case "OBJECT" -> OBJECT;
      default ->
          declared instanceof DecimalType decimal && decimal.getScale() == 0
              ? DataTypes.LongType
              : declared;
    };
  }

  public StructType schema() {
    return schema;
  }

  /** The next row, or null after the last. */
  public @Nullable Object @Nullable [] next() throws SQLException {
    if (!results.next()) {
      return null;
    }
    @Nullable Object[] values = new Object[getters.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = read(getters[i], i + 1);
    }
    return values;
  }

  /** Types that this library has no class for, such as VECTOR, are read as text. */
  private static DataType type(ResultSetMetaData metadata, int column) throws SQLException {
    return switch (metadata.getColumnTypeName(column).replace("_", "")) {
      case "GEOGRAPHY" -> DataTypes.GeographyType;
      case "GEOMETRY" -> DataTypes.GeometryType;
      case "VARIANT" -> DataTypes.VariantType;
      case "ARRAY" -> ARRAY;
      case "OBJECT", "MAP" -> OBJECT;
      case "TIMESTAMPNTZ", "TIMESTAMP" -> DataTypes.TimestampNtzType;
      case "TIMESTAMPLTZ" -> DataTypes.TimestampLtzType;
      case "TIMESTAMPTZ" -> DataTypes.TimestampTzType;
      case "DECFLOAT" -> DataTypes.StringType;
      default ->
          switch (metadata.getColumnType(column)) {
            case Types.BIGINT, Types.INTEGER, Types.SMALLINT, Types.TINYINT -> DataTypes.LongType;
            case Types.DECIMAL, Types.NUMERIC ->
                DataTypes.createDecimalType(
                    metadata.getPrecision(column), metadata.getScale(column));
            case Types.DOUBLE, Types.FLOAT, Types.REAL -> DataTypes.DoubleType;
            case Types.BOOLEAN -> DataTypes.BooleanType;
            case Types.BINARY -> DataTypes.BinaryType;
            case Types.DATE -> DataTypes.DateType;
            case Types.TIME -> DataTypes.TimeType;
            default -> DataTypes.StringType;
          };
    };
  }

  private static Getter getter(DataType type, int precision) {
    return switch (type.sql()) {
      case "BIGINT" -> precision <= 18 ? Getter.LONG : Getter.WHOLE_NUMBER;
      case "DOUBLE" -> Getter.DOUBLE;
      case "GEOGRAPHY" -> Getter.GEOGRAPHY;
      case "GEOMETRY" -> Getter.GEOMETRY;
      case "BOOLEAN" -> Getter.BOOLEAN;
      case "BINARY" -> Getter.BYTES;
      case "DATE" -> Getter.DATE;
      case "TIME" -> Getter.TIME;
      case "TIMESTAMP_NTZ" -> Getter.TIMESTAMP_NTZ;
      case "TIMESTAMP_LTZ" -> Getter.TIMESTAMP_LTZ;
      case "TIMESTAMP_TZ" -> Getter.TIMESTAMP_TZ;
      default -> type instanceof DecimalType ? Getter.DECIMAL : Getter.TEXT;
    };
  }

  private @Nullable Object read(Getter getter, int column) throws SQLException {
    return switch (getter) {
      case TEXT -> results.getString(column);
      case LONG -> unlessNull(results.getLong(column));
      case WHOLE_NUMBER -> wholeNumber(results.getBigDecimal(column));
      case DECIMAL -> results.getBigDecimal(column);
      case DOUBLE -> unlessNull(results.getDouble(column));
      case BOOLEAN -> unlessNull(results.getBoolean(column));
      case GEOGRAPHY -> Conversions.convert(results.getString(column), Geography.class);
      case GEOMETRY -> Conversions.convert(results.getString(column), Geometry.class);
      case BYTES -> results.getBytes(column);
      case DATE -> results.getDate(column);
      case TIME, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> temporal(getter, column);
    };
  }

  private @Nullable Object unlessNull(Object value) throws SQLException {
    return results.wasNull() ? null : value;
  }

  private static @Nullable Object wholeNumber(@Nullable BigDecimal number) {
    boolean fits =
        number != null && (number.precision() <= 18 || number.toBigInteger().bitLength() < 64);
    return number != null && fits ? (Object) number.longValue() : number;
  }

  /** Read in UTC, where every clock time exists once, whatever this JVM's zone is. */
  private @Nullable Object temporal(Getter getter, int column) throws SQLException {
    Timestamp timestamp = results.getTimestamp(column, utc);
    if (timestamp == null) {
      return null;
    }
    LocalDateTime inUtc = inUtc(timestamp);
    return switch (getter) {
      case TIME -> inUtc.toLocalTime();
      case TIMESTAMP_NTZ -> inUtc;
      case TIMESTAMP_LTZ -> inUtc.toInstant(ZoneOffset.UTC);
      default -> withOffset(inUtc.toInstant(ZoneOffset.UTC), results.getString(column));
    };
  }

  @SuppressWarnings("JavaUtilDate") // The driver's values are of java.sql.
  private LocalDateTime inUtc(Timestamp timestamp) {
    long millis = timestamp.getTime();
    LocalDateTime plain =
        LocalDateTime.ofEpochSecond(
            Math.floorDiv(millis, 1000), timestamp.getNanos(), ZoneOffset.UTC);
    if (millis >= GREGORIAN_CUTOVER_MILLIS) {
      return plain;
    }
    // The driver moves early dates, such as 0001-01-01, so that they read right as Julian ones.
    utc.setTimeInMillis(millis);
    int year = utc.get(Calendar.YEAR);
    return plain
        .withDayOfMonth(1)
        .withYear(utc.get(Calendar.ERA) == GregorianCalendar.AD ? year : 1 - year)
        .withMonth(utc.get(Calendar.MONTH) + 1)
        .plusDays(utc.get(Calendar.DAY_OF_MONTH) - 1L);
  }

  /** JDBC shows the offset only in the text, and only if the session's format has it. */
  private static OffsetDateTime withOffset(Instant instant, String text) {
    Matcher offset = OFFSET.matcher(text);
    return instant.atOffset(offset.find() ? ZoneOffset.of(offset.group()) : ZoneOffset.UTC);
  }
}
