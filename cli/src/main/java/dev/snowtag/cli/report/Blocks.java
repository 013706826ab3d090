package dev.snowtag.cli.report;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.Base64;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/**
 * Writes a page's data as named blocks, for {@code data.js}. Each is deflated, and in Base64, in
 * which no text can end its element. A browser reads numbers from bytes far faster than from JSON.
 */
final class Blocks {
  private static final ObjectMapper JSON = new ObjectMapper();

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

  void bytes(String name, byte[] bytes) throws IOException {
    write(name, out -> out.write(bytes));
  }

  private void write(String name, Content content) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (OutputStream out =
        new DeflaterOutputStream(Base64.getEncoder().wrap(text), deflater, 1 << 16)) {
      content.writeTo(out);
    } finally {
      deflater.end();
    }
    page.write("<script type=\"text/plain\" id=\"data:" + name + "\">");
    page.write(text.toString(US_ASCII));
    page.write("</script>\n");
  }
}
