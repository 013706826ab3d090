package dev.snowtag.emulator.internal.files.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.snowtag.emulator.internal.files.format.CsvDialect;
import dev.snowtag.emulator.internal.files.format.FileFormat;
import dev.snowtag.emulator.internal.files.format.Options;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.io.input.ReaderInputStream;

/** The records of a CSV file, with its header, NULLs and width as the format has them. */
final class CsvRecords implements Records {
  private final ByteReader in;
  private final FileFormat format;
  private final Wanted wanted;
  private final CsvDialect csv;
  private final CsvTokenizer tokens;
  private final List<byte[]> nullIf;
  private final boolean emptyIsNull;
  private final boolean skipBlank;
  private final boolean sameWidth;
  private final List<String> header = new ArrayList<>();

  /** For each wanted field, its index in a record, or -1. */
  private int[] sources;

  private boolean started;
  private boolean replacing;

  CsvRecords(InputStream bytes, FileFormat format, Wanted wanted) throws IOException {
    Options options = format.options();
    this.format = format;
    this.wanted = wanted;
    csv = CsvDialect.of(options);
    in = new ByteReader(csv.charset().equals(UTF_8) ? bytes : asUtf8(bytes));
    tokens = new CsvTokenizer(in, csv, format);
    nullIf = format.nullIf().stream().map(text -> text.getBytes(UTF_8)).toList();
    emptyIsNull = options.flag("EMPTY_FIELD_AS_NULL", true);
    skipBlank = options.flag("SKIP_BLANK_LINES", false);
    sameWidth = !isQuery() && options.flag("ERROR_ON_COLUMN_COUNT_MISMATCH", true);
    sources = IntStream.range(0, wanted.count()).toArray();
  }

  @Override
  public boolean next() throws IOException {
    if (!started) {
      started = true;
      readHeader();
    }
    if (!nextRecord()) {
      return false;
    }
    int width = wanted instanceof Wanted.Names ? header.size() : wanted.count();
    if (tokens.isBlank() && width > 1 && !isQuery()) {
      throw BadRecord.skipped(
          ErrorCode.RECORD_ENDS_EARLY,
          "End of record reached while expected to parse a column; SKIP_BLANK_LINES = TRUE skips blank lines",
          -1);
    } else if (sameWidth && tokens.count() != width) {
      throw BadRecord.skipped(
          ErrorCode.WRONG_FIELD_COUNT,
          mismatch(tokens.count(), width, header.isEmpty() ? "corresponding table" : "header"),
          -1);
    }
    return true;
  }

  @Override
  public void writeTo(Spool spool, long row) {
    spool.startRow(row);
    for (int source : sources) {
      if (source < 0 || source >= tokens.count() || isNull(tokens.field(source))) {
        spool.add(null);
      } else if (replacing) {
        spool.add(text(source));
      } else {
        spool.add(in.kept(), tokens.field(source).from, tokens.field(source).to);
      }
    }
    spool.endRow();
  }

  @Override
  public void describeTo(InferredSchema schema) {
    for (int i = 0; i < Math.max(tokens.count(), header.size()); i++) {
      String name = i < header.size() ? header.get(i) : "c" + (i + 1);
      boolean absent = i >= tokens.count() || isNull(tokens.field(i));
      schema.addText(name, i + 1, absent ? null : text(i));
    }
  }

  @Override
  public Fault.Place place(int field) {
    if (tokens.count() == 0) {
      return new Fault.Place(in.line(), 1);
    }
    int source = field >= 0 && field < sources.length ? sources[field] : 0;
    CsvTokenizer.Field found = tokens.field(source >= 0 && source < tokens.count() ? source : 0);
    return new Fault.Place(found.line, found.character);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private boolean isQuery() {
    return wanted instanceof Wanted.Positions positions && positions.anyWidth();
  }

  private InputStream asUtf8(InputStream bytes) throws IOException {
    CodingErrorAction action = format.onInvalidCharacter();
    Reader text =
        new InputStreamReader(
            bytes,
            csv.charset().newDecoder().onMalformedInput(action).onUnmappableCharacter(action));
    return ReaderInputStream.builder().setReader(text).setCharset(UTF_8).get();
  }

  private void readHeader() throws IOException {
    if (format.options().flag("SKIP_BYTE_ORDER_MARK", true)) {
      in.skipByteOrderMark();
    }
    while (in.line() <= csv.skippedLines() && in.peek() != ByteReader.END) {
      // Such a file would be all header, and load as no rows without a word.
      if (in.take() == '\r' && in.peek() != '\n' && in.peek() != '\r') {
        throw BadRecord.fatal(
            ErrorCode.RECORD_ENDS_EARLY,
            "SKIP_HEADER counts lines that end with a line feed, and this file's end with a carriage return");
      }
    }
    try {
      if (!format.hasHeaderNames() || !nextRecord()) {
        return;
      }
    } catch (BadRecord e) {
      throw BadRecord.fatal(ErrorCode.INVALID_HEADER, "Error with CSV header: " + e.getMessage());
    }
    for (int i = 0; i < tokens.count(); i++) {
      header.add(text(i));
    }
    if (header.contains("") || Set.copyOf(header).size() < header.size()) {
      throw BadRecord.fatal(
          ErrorCode.INVALID_HEADER,
          "Error with CSV header: a column name is empty or repeated in " + header);
    } else if (wanted instanceof Wanted.Names names) {
      if (sameWidth && header.size() != names.count()) {
        throw BadRecord.fatal(
            ErrorCode.WRONG_FIELD_COUNT,
            mismatch(header.size(), names.count(), "corresponding table"));
      }
      sources = names.findIn(header);
    }
  }

  private boolean nextRecord() throws IOException {
    do {
      if (!nextTokens()) {
        return false;
      }
    } while (skipBlank && tokens.isBlank());
    replacing = false;
    for (int i = 0; tokens.isBeyondAscii() && i < tokens.count(); i++) {
      try {
        in.decode(tokens.field(i).from, tokens.field(i).to, CodingErrorAction.REPORT);
      } catch (CharacterCodingException e) {
        if (format.onInvalidCharacter() == CodingErrorAction.REPORT) {
          throw BadRecord.skipped(
              ErrorCode.INVALID_ENCODING,
              "Invalid UTF8 detected in string '" + text(i) + "'",
              wantedIndex(i));
        }
        replacing = true;
      }
    }
    return true;
  }

  private boolean nextTokens() throws IOException {
    try {
      return tokens.next();
    } catch (BadRecord e) {
      throw e.inField(wantedIndex(e.field()));
    }
  }

  private int wantedIndex(int source) {
    return IntStream.range(0, sources.length)
        .filter(i -> source >= 0 && sources[i] == source)
        .findFirst()
        .orElse(-1);
  }

  private boolean isNull(CsvTokenizer.Field field) {
    if (field.from == field.to && emptyIsNull && !field.enclosed) {
      return true;
    }
    for (int i = 0; i < nullIf.size(); i++) {
      byte[] marker = nullIf.get(i);
      if (marker.length == field.to - field.from
          && Arrays.equals(marker, 0, marker.length, in.kept(), field.from, field.to)) {
        return true;
      }
    }
    return false;
  }

  private String text(int index) {
    CsvTokenizer.Field field = tokens.field(index);
    return new String(in.kept(), field.from, field.to - field.from, UTF_8);
  }

  private static String mismatch(int found, int expected, String owner) {
    return "Number of columns in file (%s) does not match that of the %s (%s), use file format option error_on_column_count_mismatch=false to ignore this error"
        .formatted(found, owner, expected);
  }
}
