package dev.snowtag.core.internal.values;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.internal.text.Temporals;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.DataTypes;
import dev.snowtag.core.types.DecimalType;
import dev.snowtag.core.types.Geography;
import dev.snowtag.core.types.Geometry;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import dev.snowtag.core.types.Variant;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Maps a record class to rows and back. The component {@code orderId} is the column ORDER_ID. */
public final class Records<R extends Record> {
  private static final Map<Class<?>, DataType> TYPES =
      Map.ofEntries(
          Map.entry(Boolean.class, DataTypes.BooleanType),
          Map.entry(Byte.class, DataTypes.ByteType),
          Map.entry(Short.class, DataTypes.ShortType),
          Map.entry(Integer.class, DataTypes.IntegerType),
          Map.entry(Long.class, DataTypes.LongType),
          Map.entry(BigInteger.class, DataTypes.LongType),
          Map.entry(Float.class, DataTypes.FloatType),
          Map.entry(Double.class, DataTypes.DoubleType),
          Map.entry(String.class, DataTypes.StringType),
          Map.entry(UUID.class, DataTypes.StringType),
          Map.entry(byte[].class, DataTypes.BinaryType),
          Map.entry(LocalDate.class, DataTypes.DateType),
          Map.entry(Date.class, DataTypes.DateType),
          Map.entry(LocalTime.class, DataTypes.TimeType),
          Map.entry(Time.class, DataTypes.TimeType),
          Map.entry(LocalDateTime.class, DataTypes.TimestampNtzType),
          Map.entry(Timestamp.class, DataTypes.TimestampLtzType),
          Map.entry(Instant.class, DataTypes.TimestampLtzType),
          Map.entry(OffsetDateTime.class, DataTypes.TimestampTzType),
          Map.entry(ZonedDateTime.class, DataTypes.TimestampTzType),
          Map.entry(Geography.class, DataTypes.GeographyType),
          Map.entry(Geometry.class, DataTypes.GeometryType),
          Map.entry(Variant.class, DataTypes.VariantType));

  private final Class<R> type;
  private final RecordComponent[] components;
  private final Method[] accessors;

  public Records(Class<R> type) {
    if (!type.isRecord()) {
      throw new IllegalArgumentException(type.getName() + " is not a record class.");
    }
    this.type = type;
    this.components = type.getRecordComponents();
    this.accessors =
        Arrays.stream(components).map(RecordComponent::getAccessor).toArray(Method[]::new);
    Method.setAccessible(accessors, true);
  }

  /** The schema that holds these records: a decimal column gets the greatest scale among them. */
  public StructType schema(Collection<R> records) {
    StructField[] fields = new StructField[components.length];
    for (int i = 0; i < fields.length; i++) {
      Class<?> javaType = components[i].getType();
      DataType dataType =
          javaType == BigDecimal.class ? decimalType(records, i) : dataType(components[i]);
      fields[i] =
          new StructField(Identifiers.quote(columnName(i)), dataType, !javaType.isPrimitive());
    }
    return new StructType(fields);
  }

  public @Nullable Object[] toRow(R record) {
    @Nullable Object[] values = new Object[accessors.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = component(record, i);
    }
    return values;
  }

  /** Makes records from the rows of a result. Columns that no component names are passed over. */
  public Function<@Nullable Object[], R> reader(StructType schema) {
    int[] columns = IntStream.range(0, components.length).map(i -> column(schema, i)).toArray();
    Class<?>[] types =
        Arrays.stream(components).map(RecordComponent::getType).toArray(Class[]::new);
    Constructor<R> constructor = constructor(types);
    return row -> {
      @Nullable Object[] arguments = new Object[columns.length];
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] = argument(schema, row, columns[i], i);
      }
      try {
        return constructor.newInstance(arguments);
      } catch (ReflectiveOperationException e) {
        throw unwrap(e);
      }
    };
  }

  private @Nullable Object argument(
      StructType schema, @Nullable Object[] row, int column, int component) {
    Class<?> javaType = components[component].getType();
    if (!TYPES.containsKey(javaType) && isNested(javaType)) {
      Variant variant = (Variant) Conversions.read(row[column], Variant.class, schema, column);
      return variant == null ? null : Nested.bind(variant, components[component]);
    }
    return Conversions.read(
        javaType == Object.class && row[column] != null
            ? Temporals.legacy(row[column])
            : row[column],
        javaType,
        schema,
        column);
  }

  private static boolean isNested(Class<?> javaType) {
    return isList(javaType) || isObject(javaType);
  }

  private static boolean isList(Class<?> javaType) {
    return javaType.isArray() || Collection.class.isAssignableFrom(javaType);
  }

  private static boolean isObject(Class<?> javaType) {
    return javaType.isRecord() || Map.class.isAssignableFrom(javaType);
  }

  private int column(StructType schema, int component) {
    String wanted = columnName(component);
    List<Integer> matches = matches(schema, wanted, Function.identity());
    if (matches.isEmpty()) {
      matches =
          matches(schema, wanted, name -> name.replaceAll("[_ -]", "").toUpperCase(Locale.ROOT));
    }
    if (matches.size() != 1) {
      throw new IllegalArgumentException(
          "%s.%s needs one column %s, but %s. The columns are: %s"
              .formatted(
                  type.getSimpleName(),
                  components[component].getName(),
                  wanted,
                  matches.isEmpty() ? "there is none" : "several match",
                  String.join(", ", schema.names())));
    }
    return matches.get(0);
  }

  private static List<Integer> matches(
      StructType schema, String wanted, Function<String, String> key) {
    return IntStream.range(0, schema.size())
        .filter(
            i -> key.apply(schema.get(i).columnIdentifier().exactName()).equals(key.apply(wanted)))
        .boxed()
        .toList();
  }

  private String columnName(int component) {
    return components[component]
        .getName()
        .replaceAll("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})", "_")
        .toUpperCase(Locale.ROOT);
  }

  private DataType dataType(RecordComponent component) {
    Class<?> javaType = component.getType();
    DataType known = TYPES.get(javaType.isEnum() ? String.class : Conversions.boxed(javaType));
    if (known != null) {
      return known;
    } else if (isList(javaType)) {
      return DataTypes.createArrayType(DataTypes.VariantType);
    } else if (isObject(javaType)) {
      return DataTypes.createMapType(DataTypes.StringType, DataTypes.VariantType);
    }
    throw new IllegalArgumentException(
        "%s.%s is a %s, for which Snowflake has no type."
            .formatted(type.getSimpleName(), component.getName(), javaType.getName()));
  }

  private DecimalType decimalType(Collection<R> records, int index) {
    int scale =
        records.stream()
            .map(record -> (BigDecimal) component(record, index))
            .filter(Objects::nonNull)
            .mapToInt(BigDecimal::scale)
            .reduce(0, Math::max);
    if (scale >= DecimalType.MAX_SCALE) {
      throw new IllegalArgumentException(
          "%s.%s has a value with %d digits after the point, and Snowflake holds 37. Round it."
              .formatted(type.getSimpleName(), components[index].getName(), scale));
    }
    return DataTypes.createDecimalType(DecimalType.MAX_PRECISION, scale);
  }

  private @Nullable Object component(R record, int index) {
    try {
      return accessors[index].invoke(record);
    } catch (ReflectiveOperationException e) {
      throw unwrap(e);
    }
  }

  private Constructor<R> constructor(Class<?>[] types) {
    try {
      Constructor<R> constructor = type.getDeclaredConstructor(types);
      constructor.setAccessible(true);
      return constructor;
    } catch (NoSuchMethodException e) {
      throw unwrap(e);
    }
  }

  /**
   * Binds lists, maps and inner records. A class of its own, so that flat records never load
   * Jackson.
   */
  private static final class Nested {
    private static final ObjectMapper MAPPER =
        new ObjectMapper().disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT);

    static @Nullable Object bind(Variant value, RecordComponent component) {
      return MAPPER.convertValue(
          value.asJsonNode(), MAPPER.constructType(component.getGenericType()));
    }
  }

  /** What the record's own code threw, such as a check in its constructor, goes on as it is. */
  private RuntimeException unwrap(ReflectiveOperationException e) {
    return e instanceof InvocationTargetException && e.getCause() instanceof RuntimeException own
        ? own
        : new IllegalStateException("Cannot use the record class " + type.getName(), e);
  }
}
