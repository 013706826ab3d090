package dev.snowtag.emulator.internal.files.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.snowtag.emulator.internal.files.format.FileFormat;
import dev.snowtag.emulator.internal.files.format.Options;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CodingErrorAction;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The values of a JSON file, with spaces or commas between them. Each is cut out before it is
 * parsed, so that a broken one costs only itself.
 */
final class JsonDocuments implements Documents {
  private static final boolean[] STRING_STOPS = ByteReader.stops("\"", "\\");
  private static final boolean[] STRUCTURE_STOPS = ByteReader.stops("\"", "{", "}", "[", "]");
  private static final boolean[] WORD_STOPS = ByteReader.stops(" ", "\t", "\r", ",", "]");
  private static final boolean[] LINE_STOPS = ByteReader.stops();

  private final ByteReader in;
  private final ObjectReader parser;
  private final CodingErrorAction onInvalid;
  private final boolean stripArray;
  private final boolean stripNulls;
  private final boolean multiLine;
  private final BitSet openObjects = new BitSet();
  private boolean markMayFollow;
  private boolean inOuterArray;
  private Fault.Place place = new Fault.Place(1, 1);

  JsonDocuments(InputStream bytes, FileFormat format) {
    Options options = format.options();
    in = new ByteReader(bytes);
    parser =
        options.flag("ALLOW_DUPLICATE", false)
            ? Variants.JSON.reader()
            : Variants.JSON.reader().with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);
    onInvalid = format.onInvalidCharacter();
    stripArray = options.flag("STRIP_OUTER_ARRAY", false);
    stripNulls = options.flag("STRIP_NULL_VALUES", false);
    multiLine = options.flag("MULTI_LINE", true);
    markMayFollow = options.flag("SKIP_BYTE_ORDER_MARK", true);
  }

  @Override
  public @Nullable JsonNode next() throws IOException {
    if (!findStart()) {
      return null;
    }
    boolean word = "{[\"".indexOf(in.peek()) < 0;
    in.keepOnly(0);
    if (word) {
      in.keep(in.take());
      in.keepUntil(WORD_STOPS);
    } else {
      cutOutValue();
    }
    try {
      String text = in.decode(0, in.keptSize(), onInvalid);
      JsonNode document = parser.readTree(text);
      if (!multiLine && in.line() > place.line()) {
        throw rejected("the record has a line break, and MULTI_LINE is FALSE");
      } else if (text.contains("\\u") && !UTF_8.newEncoder().canEncode(Variants.json(document))) {
        throw rejected("an escape stands for half of a surrogate pair");
      } else if (stripNulls) {
        stripNulls(document);
      }
      return document;
    } catch (CharacterCodingException e) {
      throw rejected("invalid UTF-8 sequence");
    } catch (JsonProcessingException e) {
      if (word && !inOuterArray) {
        in.keepUntil(LINE_STOPS);
      }
      moveTo(e.getLocation());
      throw rejected(e.getOriginalMessage().replaceFirst("(?s) \\([^(]*\\[Source: .*", ""));
    }
  }

  @Override
  public Fault.Place place() {
    return place;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private boolean findStart() throws IOException {
    if (markMayFollow) {
      markMayFollow = false;
      in.skipByteOrderMark();
    }
    for (int next = in.peek(); next != ByteReader.END; next = in.peek()) {
      if (stripArray && next == (inOuterArray ? ']' : '[')) {
        inOuterArray = !inOuterArray;
      } else if (" \t\r\n,".indexOf(next) < 0) {
        place = new Fault.Place(in.line(), in.character());
        return true;
      }
      in.take();
    }
    if (inOuterArray) {
      inOuterArray = false;
      place = new Fault.Place(in.line(), in.character());
      throw rejected("the outer array is never closed");
    }
    return false;
  }

  /** Keeps a string, an object or an array, or as much of one as can belong to it. */
  private void cutOutValue() throws IOException {
    int depth = 0;
    do {
      int next = in.keepUntil(STRUCTURE_STOPS);
      if (next == ByteReader.END) {
        return;
      } else if (next == '\n') {
        in.take();
        if (in.peek() == '{' && !expectsValue(openObjects.get(depth))) {
          return;
        }
        in.keep(next);
        continue;
      }
      in.keep(in.take());
      if (next == '{' || next == '[') {
        openObjects.set(++depth, next == '{');
      } else if (next != '"') {
        depth--;
      } else if (!cutOutString()) {
        return;
      }
    } while (depth > 0);
  }

  private boolean cutOutString() throws IOException {
    while (true) {
      int next = in.keepUntil(STRING_STOPS);
      if (next == ByteReader.END || next == '\n') {
        return false;
      }
      in.keep(in.take());
      if (next == '"') {
        return true;
      } else if (in.peek() == '"' || in.peek() == '\\') {
        in.keep(in.take());
      }
    }
  }

  private boolean expectsValue(boolean inObject) {
    int last = in.keptSize() - 1;
    while (Character.isWhitespace(in.kept()[last] & 0xFF)) {
      last--;
    }
    return (inObject ? ":" : "[,").indexOf(in.kept()[last]) >= 0;
  }

  private void moveTo(@Nullable JsonLocation inRecord) {
    if (inRecord != null && inRecord.getLineNr() > 0) {
      long before = inRecord.getLineNr() == 1 ? place.character() - 1 : 0;
      place =
          new Fault.Place(place.line() + inRecord.getLineNr() - 1, before + inRecord.getColumnNr());
    }
  }

  /** Snowflake leaves holes in an array; the emulator has none, so inner nulls stay. */
  private static void stripNulls(JsonNode node) {
    if (node instanceof ObjectNode object) {
      object.properties().removeIf(member -> member.getValue().isNull());
    } else if (node instanceof ArrayNode array) {
      while (!array.isEmpty() && array.get(array.size() - 1).isNull()) {
        array.remove(array.size() - 1);
      }
    }
    node.forEach(JsonDocuments::stripNulls);
  }

  private static BadRecord rejected(String reason) {
    return BadRecord.skipped(ErrorCode.INVALID_JSON_RECORD, "Error parsing JSON: " + reason, -1);
  }
}
