package dev.snowtag.core.types;

/** The types of columns. */
@SuppressWarnings("VariableNameSameAsType") // Snowpark's names.
public final class DataTypes {
  public static final ByteType ByteType = new ByteType();
  public static final ShortType ShortType = new ShortType();
  public static final IntegerType IntegerType = new IntegerType();
  public static final LongType LongType = new LongType();
  public static final FloatType FloatType = new FloatType();
  public static final DoubleType DoubleType = new DoubleType();
  public static final BinaryType BinaryType = new BinaryType();
  public static final BooleanType BooleanType = new BooleanType();
  public static final DateType DateType = new DateType();
  public static final GeographyType GeographyType = new GeographyType();
  public static final GeometryType GeometryType = new GeometryType();
  public static final StringType StringType = new StringType();
  public static final TimeType TimeType = new TimeType();
  public static final VariantType VariantType = new VariantType();

  /** The session's default kind of timestamp, which is TIMESTAMP_NTZ unless it was changed. */
  public static final TimestampType TimestampType = new TimestampType("TIMESTAMP");

  /** A date and time with no zone, like {@link java.time.LocalDateTime}. */
  public static final TimestampType TimestampNtzType = new TimestampType("TIMESTAMP_NTZ");

  /** A moment, like {@link java.time.Instant}. */
  public static final TimestampType TimestampLtzType = new TimestampType("TIMESTAMP_LTZ");

  /** A moment with its offset, like {@link java.time.OffsetDateTime}. */
  public static final TimestampType TimestampTzType = new TimestampType("TIMESTAMP_TZ");

  private DataTypes() {}

  public static DecimalType createDecimalType(int precision, int scale) {
    return new DecimalType(precision, scale);
  }

  public static ArrayType createArrayType(DataType elementType) {
    return new ArrayType(elementType);
  }

  public static MapType createMapType(DataType keyType, DataType valueType) {
    return new MapType(keyType, valueType);
  }
}
