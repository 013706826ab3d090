package dev.snowtag.emulator.internal.result;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.List;

/**
 * Prints an XML element, which is held as {@code {"$": content, "@": tag, "@attribute": value}}, as
 * XML.
 */
final class XmlText {
  private static final JsonMapper JSON =
      JsonMapper.builder().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS).build();

  private XmlText() {}

  /** Any other variant's JSON comes back as it is. */
  static String of(String json) throws JsonProcessingException {
    JsonNode element = JSON.readTree(json);
    return element.path("@").isTextual() ? print(element, "") : json;
  }

  private static String print(JsonNode node, String indent) {
    if (!node.isObject()) {
      return indent + escaped(node);
    }
    String tag = node.path("@").asText();
    StringBuilder xml = new StringBuilder(indent + "<" + tag);
    node.properties().stream()
        .filter(it -> it.getKey().length() > 1)
        .forEach(
            it ->
                xml.append(
                    " %s=\"%s\""
                        .formatted(
                            it.getKey().substring(1),
                            escaped(it.getValue()).replace("\"", "&quot;"))));
    xml.append('>');
    JsonNode content = node.path("$");
    if (content.isContainerNode()) {
      (content.isArray() ? content : List.of(content))
          .forEach(child -> xml.append('\n').append(print(child, indent + "  ")));
      xml.append('\n').append(indent);
    } else {
      xml.append(escaped(content));
    }
    return xml + "</" + tag + ">";
  }

  private static String escaped(JsonNode value) {
    String text = value.isBigDecimal() ? value.decimalValue().toPlainString() : value.asText();
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
