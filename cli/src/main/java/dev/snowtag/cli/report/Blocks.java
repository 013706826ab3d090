package dev.snowtag.cli.report;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/**
 * Writes a page's data as named blocks, for {@code data.js}. Each is deflated, and in Base64, in
 * which no text can end its element. A browser reads numbers from bytes far faster than from JSON.
 */
final class Blocks {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int BUFFER = 1 << 16;

  private interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private final Writer page;

  Blocks(Writer page) {
    this.page = page;
  }

  void json(String name, Object value) throws IOException {
    write(name, out -> JSON.writeValue(out, value));
  }

  void numbers(String name, int count, IntToDoubleFunction number) throws IOException {
    packed(name, count, (bytes, index) -> bytes.putDouble(number.applyAsDouble(index)));
  }

  void codes(String name, int count, IntUnaryOperator code) throws IOException {
    packed(name, count, (bytes, index) -> bytes.putInt(code.applyAsInt(index)));
  }

  private void packed(String name, int count, ObjIntConsumer<ByteBuffer> put) throws IOException {
    write(
        name,
        out -> {
          ByteBuffer bytes = ByteBuffer.allocate(BUFFER).order(ByteOrder.LITTLE_ENDIAN);
          for (int index = 0; index < count; index++) {
            put.accept(bytes, index);
            if (!bytes.hasRemaining() || index == count - 1) {
              out.write(bytes.array(), 0, bytes.position());
              bytes.clear();
            }
          }
        });
  }

  private void write(String name, Content content) throws IOException {
    page.write("<script type=\"text/plain\" id=\"data:" + name + "\">");
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (OutputStream out =
        new DeflaterOutputStream(Base64.getEncoder().wrap(new Ascii()), deflater, BUFFER)) {
      content.writeTo(out);
    } finally {
      deflater.end();
    }
    page.write("</script>\n");
  }

  /** Writes to the page, which closing leaves open. */
  private final class Ascii extends OutputStream {
    @Override
    public void write(int character) throws IOException {
      page.write(character);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      page.write(new String(bytes, offset, length, US_ASCII));
    }
  }
}
