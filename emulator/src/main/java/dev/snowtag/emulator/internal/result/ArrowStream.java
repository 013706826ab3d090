package dev.snowtag.emulator.internal.result;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.snowtag.emulator.internal.sql.types.Column;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/** Writes rows as an Arrow IPC stream: a schema, one record batch and the end mark. */
final class ArrowStream {
  private static final int CONTINUATION = -1;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  private ArrowStream() {}

  /** Takes each cell as its {@link WireText}. No rows give no bytes, as on Snowflake. */
  static byte[] of(List<Column> columns, List<List<@Nullable String>> rows) {
    if (rows.isEmpty()) {
      return new byte[0];
    }
    List<ArrowVector> vectors = new ArrayList<>();
    for (Column column : columns) {
      int index = vectors.size();
      vectors.add(ArrowVector.of(column, rows.stream().map(row -> row.get(index)).toList()));
    }
    ArrowStream stream = new ArrowStream();
    stream.writeSchema(vectors);
    stream.writeBatch(vectors.stream().flatMap(ArrowVector::withChildren).toList(), rows.size());
    stream.writePrefix(0);
    return stream.out.toByteArray();
  }

  private void writeSchema(List<ArrowVector> vectors) {
    FlatBufferBuilder builder = new FlatBufferBuilder();
    int[] fields = vectors.stream().mapToInt(vector -> vector.describe(builder)).toArray();
    int schema =
        Schema.createSchema(
            builder, Endianness.Little, Schema.createFieldsVector(builder, fields), 0, 0);
    writeMessage(builder, MessageHeader.Schema, schema, 0);
  }

  private void writeBatch(List<ArrowVector> vectors, int rows) {
    List<byte[]> buffers = vectors.stream().flatMap(vector -> vector.buffers().stream()).toList();
    long bodyBytes = buffers.stream().mapToLong(buffer -> padded(buffer.length)).sum();
    // A FlatBuffer is built from its end.
    FlatBufferBuilder builder = new FlatBufferBuilder();
    RecordBatch.startNodesVector(builder, vectors.size());
    for (int i = vectors.size() - 1; i >= 0; i--) {
      FieldNode.createFieldNode(builder, rows, vectors.get(i).nulls());
    }
    int nodes = builder.endVector();
    RecordBatch.startBuffersVector(builder, buffers.size());
    long offset = bodyBytes;
    for (int i = buffers.size() - 1; i >= 0; i--) {
      offset -= padded(buffers.get(i).length);
      Buffer.createBuffer(builder, offset, buffers.get(i).length);
    }
    int batch = RecordBatch.createRecordBatch(builder, rows, nodes, builder.endVector(), 0, 0);
    writeMessage(builder, MessageHeader.RecordBatch, batch, bodyBytes);
    buffers.forEach(this::writePadded);
  }

  private void writeMessage(FlatBufferBuilder builder, byte kind, int header, long bodyBytes) {
    // Version 4, which the oldest drivers read too.
    builder.finish(Message.createMessage(builder, MetadataVersion.V4, kind, header, bodyBytes, 0));
    byte[] message = builder.sizedByteArray();
    writePrefix(padded(message.length));
    writePadded(message);
  }

  private void writePrefix(int messageBytes) {
    out.writeBytes(
        ByteBuffer.allocate(8)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(CONTINUATION)
            .putInt(messageBytes)
            .array());
  }

  private void writePadded(byte[] bytes) {
    out.writeBytes(bytes);
    out.writeBytes(new byte[padded(bytes.length) - bytes.length]);
  }

  private static int padded(int bytes) {
    return (bytes + 7) & ~7;
  }
}
