package dev.snowtag.emulator.internal.result;

import dev.snowtag.emulator.internal.sql.types.Column;
import java.io.IOException;
import java.util.List;

/** How rows travel to the driver. */
public enum ResultFormat {
  /** JSON with every digit, which any JVM can read: the answer unless a format is asked for. */
  EXACT_JSON,
  /** JSON as Snowflake writes it, with doubles cut to ten digits. */
  JSON,
  ARROW;

  /**
   * The body of a chunk, from rows as {@link StoredResult} keeps them. JSON has no outer brackets.
   */
  byte[] encode(byte[] lines, List<Column> columns) throws IOException {
    if (this == ARROW) {
      return ArrowStream.of(columns, WireText.cells(lines, columns, false));
    }
    byte[] json = WireText.sentLines(lines, columns, this == JSON);
    for (int i = 0; i < json.length; i++) {
      if (json[i] == '\n') {
        json[i] = (byte) (i == json.length - 1 ? ' ' : ',');
      }
    }
    return json;
  }
}
