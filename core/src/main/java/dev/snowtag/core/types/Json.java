package dev.snowtag.core.types;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.snowtag.core.internal.text.Temporals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and writes JSON in Snowflake's dialect, and keeps every digit. */
final class Json {
  private static final JsonMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  /** A string, or the word with which Snowflake prints an SQL NULL inside an array. */
  private static final Pattern STRING_OR_UNDEFINED =
      Pattern.compile("(\"(?:[^\"\\\\]++|\\\\.)*+\")|undefined");

  private Json() {}

  /** The value that the text spells, or a string if it is not JSON. */
  static JsonNode parseOrText(String text) {
    String json =
        text.contains("undefined") && !text.strip().equals("undefined")
            ? STRING_OR_UNDEFINED
                .matcher(text)
                .replaceAll(match -> match.group(1) == null ? "null" : "$1")
            : text;
    try (JsonParser parser = new ExactNumbers(MAPPER.createParser(json))) {
      JsonNode node = MAPPER.readTree(parser);
      return node == null || parser.nextToken() != null ? TextNode.valueOf(text) : node;
    } catch (JsonParseException notJson) {
      return TextNode.valueOf(text);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read this JSON as a Variant: " + e.getMessage(), e);
    }
  }

  static JsonNode of(@Nullable Object value) {
    if (value == null) {
      return NullNode.instance;
    } else if (value instanceof Variant variant) {
      return variant.asJsonNode();
    } else if (value instanceof String text) {
      return TextNode.valueOf(text);
    } else if (value instanceof Geography || value instanceof Geometry) {
      return parseOrText(value.toString());
    } else if (value instanceof Timestamp timestamp) {
      return TextNode.valueOf(Timestamp.valueOf(timestamp.toLocalDateTime()).toString());
    } else if (value instanceof byte[] bytes) {
      return TextNode.valueOf(HexFormat.of().formatHex(bytes));
    } else if (value instanceof Object[] array) {
      return of(Arrays.asList(array));
    } else if (value instanceof Map<?, ?> map) {
      ObjectNode object = MAPPER.createObjectNode();
      map.forEach((key, member) -> object.set(String.valueOf(key), of(member)));
      return object;
    } else if (value instanceof Collection<?> elements) {
      ArrayNode array = MAPPER.createArrayNode();
      elements.forEach(element -> array.add(of(element)));
      return array;
    }
    String temporal = Temporals.formatAny(value);
    return temporal != null ? TextNode.valueOf(temporal) : MAPPER.valueToTree(value);
  }

  static String write(JsonNode node) {
    try {
      return MAPPER.writeValueAsString(node);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write this Variant as JSON: " + e.getMessage(), e);
    }
  }

  /** As in Snowflake, a number with an exponent is a double, and any other is exact. */
  private static final class ExactNumbers extends JsonParserDelegate {
    private static final Pattern DECIMAL = Pattern.compile("[-0-9.]+");

    ExactNumbers(JsonParser parser) {
      super(parser);
    }

    @Override
    public NumberTypeFP getNumberTypeFP() throws IOException {
      return DECIMAL.matcher(getText()).matches()
          ? NumberTypeFP.BIG_DECIMAL
          : NumberTypeFP.DOUBLE64;
    }
  }
}
