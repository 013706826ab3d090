package dev.snowtag.emulator.internal.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/**
 * One column of a chunk, in the Arrow layout that Snowflake gives its type. The driver has a
 * converter for each layout, so the choice among them is part of what is emulated.
 */
final class ArrowVector {
  private static final int DECIMAL_BYTES = 16;

  private final Column column;
  private final List<@Nullable String> cells;
  private final List<byte[]> buffers = new ArrayList<>();
  private final List<ArrowVector> children = new ArrayList<>();
  private byte arrowType;
  private ToIntFunction<FlatBufferBuilder> typeDetails = ArrowVector::noDetails;

  private ArrowVector(Column column, List<@Nullable String> cells) {
    this.column = column;
    this.cells = cells;
    buffers.add(bits(cell -> true));
  }

  /** Takes each cell as its {@link WireText}. */
  static ArrowVector of(Column column, List<@Nullable String> cells) {
    ArrowVector vector = new ArrowVector(column, cells);
    return switch (column.type().kind()) {
      case NULL, VARCHAR, VARIANT, OBJECT, ARRAY, GEOGRAPHY, GEOMETRY ->
          vector.asBytes(Type.Utf8, cell -> cell.getBytes(UTF_8));
      case BINARY -> vector.asBytes(Type.Binary, HexFormat.of()::parseHex);
      case BOOLEAN -> vector.as(Type.Bool, ArrowVector::noDetails, vector.bits("1"::equals));
      case NUMBER -> vector.asNumbers();
      case FLOAT ->
          vector.as(
              Type.FloatingPoint,
              builder -> FloatingPoint.createFloatingPoint(builder, Precision.DOUBLE),
              vector.fixed(
                  8, cell -> BigInteger.valueOf(Double.doubleToLongBits(WireText.toDouble(cell)))));
      case DATE ->
          vector.as(
              Type.Date,
              builder -> Date.createDate(builder, DateUnit.DAY),
              vector.fixed(4, BigInteger::new));
      case TIME -> vector.asIntegers(column.type().scale() <= 4 ? 4 : 8, vector::unscaled);
      case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> vector.asTimestamps();
    };
  }

  Stream<ArrowVector> withChildren() {
    return Stream.concat(Stream.of(this), children.stream());
  }

  List<byte[]> buffers() {
    return buffers;
  }

  long nulls() {
    return cells.stream().filter(Objects::isNull).count();
  }

  /** Adds this vector's entry in the schema, and returns its offset. */
  int describe(FlatBufferBuilder builder) {
    int[] fields = children.stream().mapToInt(child -> child.describe(builder)).toArray();
    int[] metadata = {
      entry(builder, "logicalType", Columns.protocolType(column.type())),
      entry(builder, "scale", Integer.toString(column.type().scale()))
    };
    return Field.createField(
        builder,
        builder.createString(column.name()),
        true,
        arrowType,
        typeDetails.applyAsInt(builder),
        0,
        Field.createChildrenVector(builder, fields),
        Field.createCustomMetadataVector(builder, metadata));
  }

  /** The narrowest integers that hold this chunk's values, or else decimals. */
  private ArrowVector asNumbers() {
    int bits =
        cells.stream()
            .mapToInt(cell -> cell == null ? 0 : unscaled(cell).bitLength())
            .max()
            .orElse(0);
    if (bits < Long.SIZE) {
      return asIntegers(Math.max(1, Integer.highestOneBit(bits) / 4), this::unscaled);
    }
    return as(
        Type.Decimal,
        builder ->
            Decimal.createDecimal(
                builder, SqlType.MAX_PRECISION, column.type().scale(), DECIMAL_BYTES * 8),
        fixed(DECIMAL_BYTES, this::unscaled));
  }

  /**
   * One count of the type's smallest unit, where a long holds that; else seconds and nanoseconds.
   */
  private ArrowVector asTimestamps() {
    boolean zoned = column.type().is(SqlType.Kind.TIMESTAMP_TZ);
    boolean oneCount = column.type().scale() <= (zoned ? 3 : 7);
    if (oneCount && !zoned) {
      return asIntegers(8, this::unscaled);
    }
    arrowType = Type.Struct_;
    if (oneCount) {
      addChild("epoch", 8, cell -> WireText.seconds(cell).unscaledValue());
    } else {
      addChild(
          "epoch",
          8,
          cell -> WireText.seconds(cell).setScale(0, RoundingMode.FLOOR).unscaledValue());
      addChild(
          "fraction",
          4,
          cell -> WireText.seconds(cell).setScale(9).unscaledValue().mod(BigInteger.TEN.pow(9)));
    }
    if (zoned) {
      addChild("timezone", 4, cell -> new BigInteger(cell.substring(cell.indexOf(' ') + 1)));
    }
    return this;
  }

  private void addChild(String name, int width, Function<String, BigInteger> value) {
    children.add(
        new ArrowVector(new Column(name, SqlType.INTEGER), cells).asIntegers(width, value));
  }

  private ArrowVector asIntegers(int width, Function<String, BigInteger> value) {
    return as(Type.Int, builder -> Int.createInt(builder, width * 8, true), fixed(width, value));
  }

  private ArrowVector asBytes(byte type, Function<String, byte[]> value) {
    ByteBuffer offsets =
        ByteBuffer.allocate(4 * cells.size() + 4).order(ByteOrder.LITTLE_ENDIAN).putInt(0);
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    for (String cell : cells) {
      if (cell != null) {
        data.writeBytes(value.apply(cell));
      }
      offsets.putInt(data.size());
    }
    buffers.add(offsets.array());
    return as(type, ArrowVector::noDetails, data.toByteArray());
  }

  private ArrowVector as(byte type, ToIntFunction<FlatBufferBuilder> details, byte[] data) {
    arrowType = type;
    typeDetails = details;
    buffers.add(data);
    return this;
  }

  /** Each value in two's complement, lowest byte first. */
  private byte[] fixed(int width, Function<String, BigInteger> value) {
    byte[] data = new byte[width * cells.size()];
    for (int row = 0; row < cells.size(); row++) {
      String cell = cells.get(row);
      byte[] highFirst = (cell == null ? BigInteger.ZERO : value.apply(cell)).toByteArray();
      for (int i = 0; i < width; i++) {
        data[row * width + i] =
            i < highFirst.length ? highFirst[highFirst.length - 1 - i] : (byte) (highFirst[0] >> 7);
      }
    }
    return data;
  }

  private byte[] bits(Predicate<String> isSet) {
    BitSet bits = new BitSet();
    for (int row = 0; row < cells.size(); row++) {
      String cell = cells.get(row);
      bits.set(row, cell != null && isSet.test(cell));
    }
    return Arrays.copyOf(bits.toByteArray(), (cells.size() + 7) / 8);
  }

  private BigInteger unscaled(String cell) {
    return new BigDecimal(cell).setScale(column.type().scale()).unscaledValue();
  }

  private static int entry(FlatBufferBuilder builder, String key, String value) {
    return KeyValue.createKeyValue(builder, builder.createString(key), builder.createString(value));
  }

  private static int noDetails(FlatBufferBuilder builder) {
    builder.startTable(0);
    return builder.endTable();
  }
}
