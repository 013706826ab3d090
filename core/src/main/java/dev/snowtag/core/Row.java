package dev.snowtag.core;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.snowtag.core.internal.handler.TableCall;
import dev.snowtag.core.internal.jdbc.RowCursor;
import dev.snowtag.core.internal.text.Temporals;
import dev.snowtag.core.internal.values.Conversions;
import dev.snowtag.core.internal.values.ValueText;
import dev.snowtag.core.types.ColumnIdentifier;
import dev.snowtag.core.types.Geography;
import dev.snowtag.core.types.Geometry;
import dev.snowtag.core.types.StructType;
import dev.snowtag.core.types.Variant;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One row of values, counted from 0.
 *
 * <p>A getter of an object gives null for NULL, and one of a primitive throws. A getter converts
 * between numeric types, but throws {@link ClassCastException} where a whole number or a decimal
 * would lose digits.
 */
public final class Row implements Serializable, Cloneable {
  private static final long serialVersionUID = 1;

  /** In a result, times are of {@code java.time}: {@code java.sql} cannot hold all of them. */
  private final @Nullable Object[] values;

  private final @Nullable StructType schema;

  public Row(@Nullable Object[] values) {
    this(values.clone(), null);
  }

  Row(@Nullable Object[] values, @Nullable StructType schema) {
    this.values = values;
    this.schema = schema;
  }

  static Row[] readAll(RowCursor cursor) {
    StructType schema = cursor.schema();
    return cursor.readAll(values -> new Row(values, schema)).toArray(new Row[0]);
  }

  static Iterator<Row> iterator(RowCursor cursor) {
    StructType schema = cursor.schema();
    return cursor.iterator(values -> new Row(values, schema));
  }

  /** A row of these values. A lone {@code null} is one NULL. */
  public static Row create(@Nullable Object @Nullable ... values) {
    return new Row(values == null ? new Object[1] : values);
  }

  public int size() {
    return values.length;
  }

  /**
   * The value. A result has {@code Long} ({@code BigDecimal} past its range), {@code BigDecimal},
   * {@code Double}, {@code Boolean}, {@code String}, {@code byte[]}, the dates and times of {@code
   * java.sql}, and JSON text for semi-structured values.
   */
  public @Nullable Object get(int index) {
    Object value = values[index];
    return schema == null || value == null ? value : Temporals.legacy(value);
  }

  /** The value with nothing lost. */
  @Nullable Object exact(int index) {
    return values[index];
  }

  /** The values themselves, with nothing lost. Do not change them. */
  @Nullable Object[] exactValues() {
    return values;
  }

  @Nullable StructType schema() {
    return schema;
  }

  public List<@Nullable Object> toList() {
    List<@Nullable Object> list = new ArrayList<>(values.length);
    for (int i = 0; i < values.length; i++) {
      list.add(get(i));
    }
    return list;
  }

  public boolean isNullAt(int index) {
    return values[index] == null;
  }

  /** The position of a column in a result's row. */
  public int fieldIndex(String fieldName) {
    if (schema == null) {
      throw new UnsupportedOperationException("Only the rows of a result have column names.");
    }
    int first = schema.fieldIndex(fieldName);
    ColumnIdentifier name = schema.get(first).columnIdentifier();
    for (int i = first + 1; i < values.length; i++) {
      if (schema.get(i).columnIdentifier().equals(name)
          && !Objects.deepEquals(values[i], values[first])) {
        throw new IllegalArgumentException(
            "Two columns are called "
                + name
                + ", and their values differ. Read them by position, or rename one.");
      }
    }
    return first;
  }

  /**
   * The value as this class: any that a getter gives, an enum, or {@code LocalDate}, {@code
   * LocalTime}, {@code LocalDateTime}, {@code Instant} or {@code OffsetDateTime}, which keep
   * nanoseconds and offsets.
   */
  @SuppressWarnings("unchecked") // A primitive's class cannot cast its box.
  public <T> @Nullable T getAs(int index, Class<T> clazz) {
    if (clazz == Row.class && values[index] != null && !(values[index] instanceof Row)) {
      return (T) new Row(requireNonNull(getMap(index)).values().toArray());
    }
    return (T)
        Conversions.read(clazz == Object.class ? get(index) : values[index], clazz, schema, index);
  }

  /** Like {@link #getAs(int, Class)}, by the column's name. */
  public <T> @Nullable T getAs(String fieldName, Class<T> clazz) {
    return getAs(fieldIndex(fieldName), clazz);
  }

  public boolean getBoolean(int index) {
    return primitive(index, boolean.class);
  }

  public byte getByte(int index) {
    return primitive(index, byte.class);
  }

  public short getShort(int index) {
    return primitive(index, short.class);
  }

  public int getInt(int index) {
    return primitive(index, int.class);
  }

  public long getLong(int index) {
    return values[index] instanceof Long value ? value : primitive(index, long.class);
  }

  public float getFloat(int index) {
    return primitive(index, float.class);
  }

  public double getDouble(int index) {
    return values[index] instanceof Double value ? value : primitive(index, double.class);
  }

  public @Nullable String getString(int index) {
    return getAs(index, String.class);
  }

  public byte @Nullable [] getBinary(int index) {
    return getAs(index, byte[].class);
  }

  public @Nullable BigDecimal getDecimal(int index) {
    return getAs(index, BigDecimal.class);
  }

  public @Nullable Date getDate(int index) {
    return getAs(index, Date.class);
  }

  public @Nullable Time getTime(int index) {
    return getAs(index, Time.class);
  }

  /** A TIMESTAMP_NTZ shows its clock time in this JVM's zone; the other kinds are their moment. */
  public @Nullable Timestamp getTimestamp(int index) {
    return getAs(index, Timestamp.class);
  }

  public @Nullable Variant getVariant(int index) {
    return getAs(index, Variant.class);
  }

  public @Nullable Geography getGeography(int index) {
    return getAs(index, Geography.class);
  }

  public @Nullable Geometry getGeometry(int index) {
    return getAs(index, Geometry.class);
  }

  public @Nullable List<Variant> getListOfVariant(int index) {
    Variant variant = getVariant(index);
    return variant == null ? null : variant.asList();
  }

  public @Nullable Map<String, Variant> getMapOfVariant(int index) {
    Variant variant = getVariant(index);
    return variant == null ? null : variant.asMap();
  }

  /** An array, as Java's strings, numbers, booleans, lists and maps. */
  public @Nullable List<?> getList(int index) {
    return getAs(index, List.class);
  }

  /** An object, as Java's strings, numbers, booleans, lists and maps. */
  public @Nullable Map<?, ?> getMap(int index) {
    return getAs(index, Map.class);
  }

  /** An object's values, as a row. */
  public @Nullable Row getObject(int index) {
    return getAs(index, Row.class);
  }

  private <T> T primitive(int index, Class<T> type) {
    return Objects.requireNonNull(getAs(index, type));
  }

  @Override
  public Row clone() {
    return new Row(values.clone(), schema);
  }

  /** Compares values alone. Numbers are equal whatever their class, and bytes by content. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row row && comparable().equals(row.comparable());
  }

  @Override
  public int hashCode() {
    return comparable().hashCode();
  }

  private List<@Nullable Object> comparable() {
    List<@Nullable Object> list = new ArrayList<>(values.length);
    for (Object value : values) {
      list.add(value == null ? null : comparable(value));
    }
    return list;
  }

  private static Object comparable(Object value) {
    if (value instanceof Double || value instanceof Float) {
      double number = ((Number) value).doubleValue();
      return Double.isFinite(number) ? BigDecimal.valueOf(number).stripTrailingZeros() : number;
    } else if (value instanceof Number) {
      return new BigDecimal(value.toString()).stripTrailingZeros();
    } else if (value instanceof byte[] bytes) {
      return ByteBuffer.wrap(bytes);
    }
    return value instanceof Object[] array ? Arrays.asList(array) : Temporals.legacy(value);
  }

  /** The values' texts, joined. */
  public String mkString() {
    return mkString("");
  }

  public String mkString(String separator) {
    return mkString("", separator, "");
  }

  public String mkString(String start, String separator, String end) {
    return toList().stream().map(ValueText::plain).collect(joining(separator, start, end));
  }

  @Override
  public String toString() {
    return toList().stream().map(ValueText::literal).collect(joining(",", "Row[", "]"));
  }

  /** Lets a table function's handler read rows, and needs no other class of the API. */
  record Values() implements TableCall.RowValues {
    @Override
    public @Nullable Object[] of(Object row) {
      return ((Row) row).values;
    }
  }
}
