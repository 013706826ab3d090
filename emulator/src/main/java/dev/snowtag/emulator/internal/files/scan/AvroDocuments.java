package dev.snowtag.emulator.internal.files.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.snowtag.emulator.internal.files.format.FileFormat;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/** The records of an Avro container file. Bytes become hex, and logical types numbers or text. */
final class AvroDocuments implements Documents {
  private static final JsonNodeFactory NODES = Variants.NODES;

  private final DataFileReader<Object> reader;
  private final long length;
  private final CodingErrorAction onInvalid;

  AvroDocuments(Path file, FileFormat format) throws IOException {
    // The fast reader would instantiate classes that the file's schema names.
    GenericData model = new GenericData().setFastReaderEnabled(false);
    length = Files.size(file);
    onInvalid = format.onInvalidCharacter();
    try {
      reader = new DataFileReader<>(file.toFile(), new GenericDatumReader<>(null, null, model));
    } catch (IOException | RuntimeException e) {
      throw malformed(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public @Nullable JsonNode next() throws CharacterCodingException {
    try {
      if (reader.hasNext()) {
        return variant(reader.next(), reader.getSchema());
      }
    } catch (RuntimeException e) {
      throw malformed(String.valueOf(e.getMessage()));
    }
    // The library takes a block that is cut short for the end of the file.
    if (reader.previousSync() != length) {
      throw malformed("the file ends inside a block");
    }
    return null;
  }

  @Override
  public Fault.@Nullable Place place() {
    return null;
  }

  /** The fields of the file's own schema, in order. */
  List<Column> declaredColumns() {
    return reader.getSchema().getType() != Schema.Type.RECORD
        ? List.of()
        : reader.getSchema().getFields().stream()
            .map(
                field ->
                    new Column(field.name(), type(field.schema()), field.schema().isNullable()))
            .toList();
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private JsonNode variant(@Nullable Object datum, Schema schema) throws CharacterCodingException {
    if (datum == null) {
      return NODES.nullNode();
    }
    return switch (schema.getType()) {
      case UNION ->
          variant(datum, schema.getTypes().get(GenericData.get().resolveUnion(schema, datum)));
      case RECORD -> {
        ObjectNode object = NODES.objectNode();
        for (Schema.Field field : schema.getFields()) {
          object.set(
              field.name(), variant(((GenericRecord) datum).get(field.pos()), field.schema()));
        }
        yield object;
      }
      case MAP -> {
        ObjectNode object = NODES.objectNode();
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) datum).entrySet()) {
          object.set(text(entry.getKey()), variant(entry.getValue(), schema.getValueType()));
        }
        yield object;
      }
      case ARRAY -> {
        ArrayNode array = NODES.arrayNode();
        for (Object element : (Collection<?>) datum) {
          array.add(variant(element, schema.getElementType()));
        }
        yield array;
      }
      case BYTES -> {
        byte[] bytes = new byte[((ByteBuffer) datum).remaining()];
        ((ByteBuffer) datum).get(bytes);
        yield bytes(bytes, schema);
      }
      case FIXED -> bytes(((GenericFixed) datum).bytes(), schema);
      case INT, LONG -> whole(((Number) datum).longValue(), logicalName(schema));
      case FLOAT, DOUBLE -> NODES.numberNode(((Number) datum).doubleValue());
      case BOOLEAN -> NODES.booleanNode((Boolean) datum);
      case STRING, ENUM, NULL -> NODES.textNode(text(datum));
    };
  }

  private String text(Object datum) throws CharacterCodingException {
    return datum instanceof Utf8 bytes
        ? UTF_8
            .newDecoder()
            .onMalformedInput(onInvalid)
            .decode(ByteBuffer.wrap(bytes.getBytes(), 0, bytes.getByteLength()))
            .toString()
        : datum.toString();
  }

  private static JsonNode bytes(byte[] bytes, Schema schema) {
    if (!(schema.getLogicalType() instanceof LogicalTypes.Decimal decimal)) {
      return NODES.textNode(HexFormat.of().withUpperCase().formatHex(bytes));
    }
    return NODES.numberNode(new BigDecimal(new BigInteger(bytes), decimal.getScale()));
  }

  private static JsonNode whole(long number, String logicalName) {
    if (logicalName.equals("date")) {
      return NODES.textNode(LocalDate.ofEpochDay(number).toString());
    } else if (!logicalName.contains("time")) {
      return NODES.numberNode(number);
    }
    String unit = logicalName.substring(logicalName.lastIndexOf('-') + 1).toUpperCase(Locale.ROOT);
    OffsetDateTime time =
        Instant.EPOCH.plus(number, ChronoUnit.valueOf(unit)).atOffset(ZoneOffset.UTC);
    DateTimeFormatter form =
        logicalName.startsWith("time-")
            ? DateTimeFormatter.ISO_LOCAL_TIME
            : logicalName.startsWith("local-")
                ? DateTimeFormatter.ISO_LOCAL_DATE_TIME
                : DateTimeFormatter.ISO_OFFSET_DATE_TIME;
    return NODES.textNode(form.format(time));
  }

  private static SqlType type(Schema schema) {
    String logicalName = logicalName(schema);
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      return decimal.getPrecision() > SqlType.MAX_PRECISION
          ? SqlType.FLOAT
          : SqlType.number(decimal.getPrecision(), decimal.getScale());
    } else if (logicalName.equals("date") || logicalName.startsWith("time-")) {
      return logicalName.equals("date") ? SqlType.DATE : SqlType.TIME;
    } else if (logicalName.contains("timestamp-")) {
      return logicalName.startsWith("local-") ? SqlType.TIMESTAMP_NTZ : SqlType.TIMESTAMP_LTZ;
    }
    return switch (schema.getType()) {
      case UNION -> {
        List<Schema> choices = schema.getTypes().stream().filter(it -> !it.isNullable()).toList();
        yield choices.size() == 1 ? type(choices.get(0)) : SqlType.VARIANT;
      }
      case RECORD, MAP, ARRAY -> SqlType.VARIANT;
      case BYTES, FIXED -> SqlType.BINARY;
      case INT, LONG -> SqlType.INTEGER;
      case FLOAT, DOUBLE -> SqlType.FLOAT;
      case BOOLEAN -> SqlType.BOOLEAN;
      case STRING, ENUM, NULL -> SqlType.VARCHAR;
    };
  }

  private static String logicalName(Schema schema) {
    return schema.getLogicalType() == null ? "" : schema.getLogicalType().getName();
  }

  private static BadRecord malformed(String reason) {
    return BadRecord.fatal(ErrorCode.INVALID_AVRO, "Error parsing AVRO: " + reason);
  }
}
