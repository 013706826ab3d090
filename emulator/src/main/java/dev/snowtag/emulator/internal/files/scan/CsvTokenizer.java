package dev.snowtag.emulator.internal.files.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.emulator.internal.files.format.CsvDialect;
import dev.snowtag.emulator.internal.files.format.FileFormat;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits UTF-8 text into records and fields by Snowflake's rules, without making strings. */
final class CsvTokenizer {
  private static final int MAX_FIELDS = 100_000;
  private static final int NONE = -2;
  private static final byte[] CRLF = {'\r', '\n'};

  /** One field of the current record. These are used again for the next record. */
  static final class Field {
    int from;
    int to;
    boolean enclosed;
    long line;
    long character;
  }

  private final ByteReader in;
  private final CsvDialect csv;
  private final byte[] fieldDelimiter;
  private final byte[] recordDelimiter;
  private final byte[] otherRecordDelimiter;
  private final int enclosure;
  private final int escape;
  private final int bareEscape;
  private final boolean trim;
  private final boolean multiLine;
  private final boolean[] bareStops;
  private final boolean[] enclosedStops;
  private final List<Field> fields = new ArrayList<>();
  private int count;
  private boolean beyondAscii;
  private boolean recordEnded;
  private @Nullable BadRecord fault;

  CsvTokenizer(ByteReader in, CsvDialect csv, FileFormat format) {
    this.in = in;
    this.csv = csv;
    boolean newLine = csv.recordDelimiter().equals("\n");
    fieldDelimiter = csv.fieldDelimiter().getBytes(UTF_8);
    recordDelimiter = csv.recordDelimiter().getBytes(UTF_8);
    otherRecordDelimiter = newLine ? CRLF : new byte[0];
    enclosure = code(csv.enclosure());
    escape = csv.escape().equals(csv.enclosure()) ? NONE : code(csv.escape());
    bareEscape = code(csv.bareEscape());
    trim = format.trimsSpace();
    multiLine = format.options().flag("MULTI_LINE", true);
    bareStops =
        ByteReader.stops(csv.fieldDelimiter(), csv.recordDelimiter(), csv.bareEscape(), "\r");
    enclosedStops = ByteReader.stops(csv.enclosure(), csv.escape(), csv.recordDelimiter());
    Arrays.fill(bareStops, 0x80, 0x100, true);
    Arrays.fill(enclosedStops, 0x80, 0x100, true);
  }

  /** Reads a record to its end, even a bad one; false at the end of the text. */
  boolean next() throws IOException {
    if (in.peek() == ByteReader.END) {
      return false;
    }
    in.keepOnly(0);
    count = 0;
    beyondAscii = false;
    recordEnded = false;
    fault = null;
    while (!recordEnded) {
      readField();
    }
    if (fault != null) {
      throw fault;
    }
    return true;
  }

  int count() {
    return count;
  }

  /** A field, whose bytes are among those that the reader has kept. */
  Field field(int index) {
    return fields.get(index);
  }

  boolean isBlank() {
    return count == 1 && in.keptSize() == 0 && !field(0).enclosed;
  }

  /** Whether the record has bytes that are yet to be checked as UTF-8. */
  boolean isBeyondAscii() {
    return beyondAscii;
  }

  private void readField() throws IOException {
    if (count == MAX_FIELDS) {
      throw BadRecord.fatal(
          ErrorCode.WRONG_FIELD_COUNT, "The record has more than " + MAX_FIELDS + " fields");
    } else if (count == fields.size()) {
      fields.add(new Field());
    }
    Field field = fields.get(count++);
    field.line = in.line();
    field.character = in.character();
    field.from = in.keptSize();
    skipSpaces();
    field.enclosed = in.peek() == enclosure;
    if (field.enclosed) {
      readEnclosed();
    } else {
      readBare();
      while (trim && in.keptSize() > field.from && isSpace(in.kept()[in.keptSize() - 1])) {
        in.keepOnly(in.keptSize() - 1);
      }
    }
    field.to = in.keptSize();
  }

  private void readBare() throws IOException {
    while (true) {
      int next = in.keepUntil(bareStops);
      if (acceptEnd()) {
        return;
      }
      in.take();
      // Before any other character the escape is itself, as in \N and C:\temp.
      if (next != bareEscape || !keepEscaped(bareEscape)) {
        keep(next);
      }
    }
  }

  private void readEnclosed() throws IOException {
    in.take();
    while (true) {
      int next = in.keepUntil(enclosedStops);
      if (next == ByteReader.END) {
        reject(
            ErrorCode.ENCLOSURE_NOT_CLOSED,
            "Matching enclosing character '" + csv.enclosure() + "' not found before end of file");
        recordEnded = true;
        return;
      } else if (!multiLine && acceptRecordEnd()) {
        reject(
            ErrorCode.ENCLOSURE_NOT_CLOSED,
            "Matching enclosing character '"
                + csv.enclosure()
                + "' not found before end of record, and MULTI_LINE is FALSE");
        return;
      }
      in.take();
      if (next == enclosure) {
        if (in.peek() != enclosure) {
          break;
        }
        in.keep(in.take());
      } else if (next != escape || !keepEscaped(escape)) {
        keep(next);
      }
    }
    skipSpaces();
    if (!acceptEnd()) {
      int found = in.peek();
      reject(
          ErrorCode.DELIMITER_EXPECTED,
          "Found character '%s' instead of field delimiter '%s'"
              .formatted(
                  found < 0x80 ? Character.toString(found) : "0x" + Integer.toHexString(found),
                  csv.fieldDelimiter()));
      while (!acceptRecordEnd()) {
        in.take();
      }
    }
  }

  /** Keeps what follows an escape character, if that is something that can be escaped. */
  private boolean keepEscaped(int escapeCharacter) throws IOException {
    if (in.peek() == escapeCharacter || in.peek() == enclosure) {
      in.keep(in.take());
      return true;
    }
    return keepIfNext(fieldDelimiter)
        || keepIfNext(recordDelimiter)
        || keepIfNext(otherRecordDelimiter)
        || keepIfNext(new byte[] {'\r'});
  }

  private boolean keepIfNext(byte[] bytes) throws IOException {
    boolean found = in.accept(bytes);
    for (int i = 0; found && i < bytes.length; i++) {
      keep(bytes[i] & 0xFF);
    }
    return found;
  }

  private void keep(int value) {
    beyondAscii |= value >= 0x80;
    in.keep(value);
  }

  private boolean acceptEnd() throws IOException {
    return in.accept(fieldDelimiter) || acceptRecordEnd();
  }

  private boolean acceptRecordEnd() throws IOException {
    recordEnded =
        in.accept(recordDelimiter)
            || in.accept(otherRecordDelimiter)
            || in.peek() == ByteReader.END;
    return recordEnded;
  }

  private void skipSpaces() throws IOException {
    while (trim && isSpace(in.peek()) && !in.at(fieldDelimiter) && !in.at(recordDelimiter)) {
      in.take();
    }
  }

  private void reject(ErrorCode code, String message) {
    fault = BadRecord.skipped(code, message, count - 1);
  }

  private static boolean isSpace(int value) {
    return value == ' ' || value == '\t';
  }

  private static int code(String character) {
    return character.isEmpty() ? NONE : character.charAt(0);
  }
}
