package dev.snowtag.emulator.internal.files.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.UnionColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an ORC file. As in Snowflake, a map is an array of keys and values, and a union has a
 * tag and a value. No other class may use the ORC library, which is optional.
 */
final class OrcDocuments implements Documents {
  private static final JsonNodeFactory NODES = Variants.NODES;

  private final Reader file;
  private final RecordReader rows;
  private final TypeDescription schema;
  private final VectorizedRowBatch batch;
  private int next;

  private OrcDocuments(Reader file) throws IOException {
    this.file = file;
    schema = file.getSchema();
    batch = schema.createRowBatch();
    rows = file.rows();
  }

  static Documents open(Path path) {
    Configuration settings = new Configuration(false);
    // Hadoop's own choice of a file system would look up the user and the host.
    RawLocalFileSystem files = new RawLocalFileSystem();
    try {
      files.initialize(URI.create("file:///"), settings);
      return new OrcDocuments(
          OrcFile.createReader(
              new org.apache.hadoop.fs.Path(path.toUri()),
              OrcFile.readerOptions(settings)
                  .filesystem(files)
                  .useUTCTimestamp(true)
                  .convertToProlepticGregorian(true)));
    } catch (IOException | RuntimeException e) {
      throw malformed();
    }
  }

  @Override
  public @Nullable JsonNode next() {
    try {
      if (next == batch.size) {
        next = 0;
        if (!rows.nextBatch(batch)) {
          return null;
        }
      }
    } catch (IOException | RuntimeException e) {
      throw malformed();
    }
    int row = next++;
    return isStruct() ? object(batch.cols, row, schema) : variant(batch.cols[0], row, schema);
  }

  @Override
  public Fault.@Nullable Place place() {
    return null;
  }

  /** The fields of the file's own schema, in order. */
  List<Column> declaredColumns() {
    return !isStruct()
        ? List.of()
        : schema.getFieldNames().stream()
            .map(
                name ->
                    new Column(
                        name, type(schema.getChildren().get(schema.getFieldNames().indexOf(name)))))
            .toList();
  }

  @Override
  public void close() throws IOException {
    try (file) {
      rows.close();
    }
  }

  private boolean isStruct() {
    return schema.getCategory() == TypeDescription.Category.STRUCT;
  }

  private static JsonNode object(ColumnVector[] fields, int row, TypeDescription type) {
    ObjectNode object = NODES.objectNode();
    for (int i = 0; i < fields.length; i++) {
      object.set(type.getFieldNames().get(i), variant(fields[i], row, type.getChildren().get(i)));
    }
    return object;
  }

  private static JsonNode variant(ColumnVector column, int index, TypeDescription type) {
    int row = column.isRepeating ? 0 : index;
    if (!column.noNulls && column.isNull[row]) {
      return NODES.nullNode();
    }
    return switch (type.getCategory()) {
      case BOOLEAN -> NODES.booleanNode(((LongColumnVector) column).vector[row] != 0);
      case BYTE, SHORT, INT, LONG -> NODES.numberNode(((LongColumnVector) column).vector[row]);
      case FLOAT, DOUBLE -> NODES.numberNode(((DoubleColumnVector) column).vector[row]);
      case DECIMAL ->
          NODES.numberNode(
              ((DecimalColumnVector) column).vector[row].getHiveDecimal().bigDecimalValue());
      case DATE ->
          NODES.textNode(LocalDate.ofEpochDay(((LongColumnVector) column).vector[row]).toString());
      case TIMESTAMP, TIMESTAMP_INSTANT ->
          NODES.textNode(
              (type.getCategory() == TypeDescription.Category.TIMESTAMP
                      ? DateTimeFormatter.ISO_LOCAL_DATE_TIME
                      : DateTimeFormatter.ISO_OFFSET_DATE_TIME)
                  .format(
                      ((TimestampColumnVector) column)
                          .asScratchTimestamp(row)
                          .toInstant()
                          .atOffset(ZoneOffset.UTC))
                  .replace('T', ' '));
      case STRING, CHAR, VARCHAR -> NODES.textNode(new String(bytes(column, row), UTF_8));
      case BINARY, Geometry, Geography ->
          NODES.textNode(HexFormat.of().withUpperCase().formatHex(bytes(column, row)));
      case STRUCT -> object(((StructColumnVector) column).fields, row, type);
      case LIST -> {
        ListColumnVector list = (ListColumnVector) column;
        ArrayNode array = NODES.arrayNode();
        for (int i = 0; i < list.lengths[row]; i++) {
          array.add(variant(list.child, (int) list.offsets[row] + i, type.getChildren().get(0)));
        }
        yield array;
      }
      case MAP -> {
        MapColumnVector map = (MapColumnVector) column;
        ArrayNode array = NODES.arrayNode();
        for (int i = 0; i < map.lengths[row]; i++) {
          ObjectNode entry = array.addObject();
          entry.set(
              "key", variant(map.keys, (int) map.offsets[row] + i, type.getChildren().get(0)));
          entry.set(
              "value", variant(map.values, (int) map.offsets[row] + i, type.getChildren().get(1)));
        }
        yield array;
      }
      case UNION -> {
        UnionColumnVector union = (UnionColumnVector) column;
        int tag = union.tags[row];
        yield NODES
            .objectNode()
            .put("tag", tag)
            .set("value", variant(union.fields[tag], row, type.getChildren().get(tag)));
      }
    };
  }

  private static byte[] bytes(ColumnVector column, int row) {
    BytesColumnVector bytes = (BytesColumnVector) column;
    return bytes.length[row] == 0
        ? new byte[0]
        : Arrays.copyOfRange(
            bytes.vector[row], bytes.start[row], bytes.start[row] + bytes.length[row]);
  }

  private static SqlType type(TypeDescription type) {
    return switch (type.getCategory()) {
      case BOOLEAN -> SqlType.BOOLEAN;
      case BYTE, SHORT, INT, LONG -> SqlType.INTEGER;
      case FLOAT, DOUBLE -> SqlType.FLOAT;
      case DECIMAL -> SqlType.number(type.getPrecision(), type.getScale());
      case DATE -> SqlType.DATE;
      case TIMESTAMP -> SqlType.TIMESTAMP_NTZ;
      case TIMESTAMP_INSTANT -> SqlType.TIMESTAMP_LTZ;
      case STRING, CHAR, VARCHAR -> SqlType.VARCHAR;
      case BINARY, Geometry, Geography -> SqlType.BINARY;
      case STRUCT, LIST, MAP, UNION -> SqlType.VARIANT;
    };
  }

  private static BadRecord malformed() {
    return BadRecord.fatal(
        ErrorCode.INVALID_ORC, "Error parsing ORC: the file is damaged, or in another format");
  }
}
