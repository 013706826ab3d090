package dev.snowtag.emulator.internal.files.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;

/** Reads UTF-8 text as bytes, with look-ahead, and collects those of the current record. */
final class ByteReader implements Closeable {
  static final int END = -1;

  /** Four times the longest value, and little enough to survive a quote that is never closed. */
  private static final int MAX_RECORD_BYTES = 64 << 20;

  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private int position;
  private int limit;
  private long dropped;
  private long line = 1;
  private long lineStart;
  private byte[] kept = new byte[1 << 12];
  private int keptSize;

  ByteReader(InputStream in) {
    this.in = in;
  }

  /** The table for {@link #keepUntil}. A line feed is always in it, so that lines are counted. */
  static boolean[] stops(String... texts) {
    boolean[] stops = new boolean[256];
    stops['\n'] = true;
    for (String text : texts) {
      if (!text.isEmpty()) {
        stops[text.getBytes(UTF_8)[0] & 0xFF] = true;
      }
    }
    return stops;
  }

  void skipByteOrderMark() throws IOException {
    if (accept(BYTE_ORDER_MARK)) {
      lineStart = BYTE_ORDER_MARK.length;
    }
  }

  int peek() throws IOException {
    return position < limit || fill(1) ? buffer[position] & 0xFF : END;
  }

  /** Takes the next byte, which must exist. */
  int take() {
    int next = buffer[position++] & 0xFF;
    if (next == '\n') {
      line++;
      lineStart = dropped + position;
    }
    return next;
  }

  /** Whether these bytes come next; never for none. */
  boolean at(byte[] bytes) throws IOException {
    if (bytes.length == 0 || (limit - position < bytes.length && !fill(bytes.length))) {
      return false;
    }
    for (int i = 0; i < bytes.length; i++) {
      if (buffer[position + i] != bytes[i]) {
        return false;
      }
    }
    return true;
  }

  boolean accept(byte[] bytes) throws IOException {
    boolean found = at(bytes);
    for (int i = 0; found && i < bytes.length; i++) {
      take();
    }
    return found;
  }

  /** Keeps the bytes before the next one that is in the table, and returns that one or the end. */
  int keepUntil(boolean[] stops) throws IOException {
    while (position < limit || fill(1)) {
      int end = position;
      while (end < limit && !stops[buffer[end] & 0xFF]) {
        end++;
      }
      reserve(end - position);
      System.arraycopy(buffer, position, kept, keptSize, end - position);
      keptSize += end - position;
      position = end;
      if (end < limit) {
        return buffer[end] & 0xFF;
      }
    }
    return END;
  }

  void keep(int value) {
    reserve(1);
    kept[keptSize++] = (byte) value;
  }

  byte[] kept() {
    return kept;
  }

  int keptSize() {
    return keptSize;
  }

  void keepOnly(int size) {
    keptSize = size;
  }

  /** Kept bytes as text. */
  String decode(int from, int to, CodingErrorAction onInvalid) throws CharacterCodingException {
    String text = new String(kept, from, to - from, UTF_8);
    // The strict decoder is far slower, and needed only where something may have been replaced.
    if (onInvalid == CodingErrorAction.REPORT && text.indexOf('\uFFFD') >= 0) {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(kept, from, to - from)).toString();
    }
    return text;
  }

  long line() {
    return line;
  }

  /** The place of the next byte in its line, from 1. */
  long character() {
    return dropped + position - lineStart + 1;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void reserve(int more) {
    if (keptSize + more > kept.length) {
      if (keptSize + more > MAX_RECORD_BYTES) {
        throw BadRecord.fatal(
            ErrorCode.RECORD_TOO_LONG,
            "The record is longer than " + (MAX_RECORD_BYTES >> 20) + " MB, or never ends");
      }
      kept =
          Arrays.copyOf(
              kept, Math.min(Math.max(2 * kept.length, keptSize + more), MAX_RECORD_BYTES));
    }
  }

  private boolean fill(int wanted) throws IOException {
    System.arraycopy(buffer, position, buffer, 0, limit - position);
    dropped += position;
    limit -= position;
    position = 0;
    while (limit < wanted) {
      int count = in.read(buffer, limit, buffer.length - limit);
      if (count < 0) {
        return false;
      }
      limit += count;
    }
    return true;
  }
}
