package dev.snowtag.core.internal.handler;

import dev.snowtag.core.types.ArrayType;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.DataTypes;
import dev.snowtag.core.types.Geography;
import dev.snowtag.core.types.GeographyType;
import dev.snowtag.core.types.Geometry;
import dev.snowtag.core.types.GeometryType;
import dev.snowtag.core.types.MapType;
import dev.snowtag.core.types.StringType;
import dev.snowtag.core.types.Variant;
import dev.snowtag.core.types.VariantType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types that functions and procedures can take and return, and their Java classes. */
public final class RoutineTypes {
  private static final Map<Class<?>, DataType> PLAIN =
      Map.ofEntries(
          Map.entry(Boolean.class, DataTypes.BooleanType),
          Map.entry(Short.class, DataTypes.ShortType),
          Map.entry(Integer.class, DataTypes.IntegerType),
          Map.entry(Long.class, DataTypes.LongType),
          Map.entry(Float.class, DataTypes.FloatType),
          Map.entry(Double.class, DataTypes.DoubleType),
          Map.entry(BigDecimal.class, DataTypes.createDecimalType(38, 18)),
          Map.entry(String.class, DataTypes.StringType),
          Map.entry(byte[].class, DataTypes.BinaryType),
          Map.entry(Date.class, DataTypes.DateType),
          Map.entry(Time.class, DataTypes.TimeType),
          Map.entry(Timestamp.class, DataTypes.TimestampType));

  private RoutineTypes() {}

  /** Throws {@link IllegalArgumentException} for a type that no handler can have. */
  public static Codec codec(DataType type) {
    if (type instanceof VariantType) {
      return new JsonCodec(JsonCodec.Shape.VARIANT, false);
    } else if (type instanceof GeographyType || type instanceof GeometryType) {
      return new ShapeCodec(type instanceof GeographyType);
    } else if (type instanceof ArrayType array && isElement(array.getElementType())) {
      return new JsonCodec(JsonCodec.Shape.ARRAY, array.getElementType() instanceof StringType);
    } else if (type instanceof MapType map
        && map.getKeyType() instanceof StringType
        && isElement(map.getValueType())) {
      return new JsonCodec(JsonCodec.Shape.MAP, map.getValueType() instanceof StringType);
    }
    for (Map.Entry<Class<?>, DataType> plain : PLAIN.entrySet()) {
      if (plain.getValue().getClass() == type.getClass()) {
        return new PlainCodec(plain.getKey(), type.toString());
      }
    }
    throw new IllegalArgumentException(
        "A function or procedure cannot take or return %s. Use ShortType for bytes, and arrays and"
                .formatted(type)
            + " maps of StringType or VariantType.");
  }

  /** As {@link #codec}, for a procedure, whose values must be what they would be on the client. */
  public static Codec procedureCodec(DataType type) {
    return List.of("TIMESTAMP", "TIMESTAMP_NTZ").contains(type.sql())
        ? new ClockCodec(codec(type))
        : codec(type);
  }

  /** The type that a parameter's Java type stands for, or null. */
  public static @Nullable DataType of(Type java) {
    if (java == Variant.class) {
      return DataTypes.VariantType;
    } else if (java == Geography.class || java == Geometry.class) {
      return java == Geography.class ? DataTypes.GeographyType : DataTypes.GeometryType;
    } else if (java == String[].class || java == Variant[].class) {
      return DataTypes.createArrayType(
          java == String[].class ? DataTypes.StringType : DataTypes.VariantType);
    } else if (java instanceof ParameterizedType map && map.getRawType() == Map.class) {
      DataType key = of(map.getActualTypeArguments()[0]);
      DataType value = of(map.getActualTypeArguments()[1]);
      return key == null || value == null ? null : DataTypes.createMapType(key, value);
    }
    return java instanceof Class<?> plain ? PLAIN.get(plain) : null;
  }

  private static boolean isElement(DataType type) {
    return type instanceof StringType || type instanceof VariantType;
  }
}
