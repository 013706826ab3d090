package dev.snowtag.emulator.internal.files.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.snowtag.emulator.internal.files.format.FileFormat;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.math.BigDecimal;
import java.nio.charset.CharsetDecoder;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * The elements of an XML file, in Snowflake's form: {@code {"@": tag, "@attribute": value, "$":
 * content}}. A DTD is refused, so no entity can name another file or grow.
 */
final class XmlDocuments implements Documents {
  private static final int MAX_DEPTH = 400;
  private static final int PROLOG_BYTES = 8192;
  private static final String WRAPPER = "<file>";
  private static final Pattern PROLOG =
      Pattern.compile("(?:\u00EF\u00BB\u00BF)?(?:<\\?xml\\s[^>\n]*>)?");
  private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,37})(\\.\\d{1,37})?");

  private final InputStream bytes;
  private final XMLStreamReader xml;
  private final int recordDepth;
  private final boolean keepSpace;
  private final boolean convert;
  private int depth;
  private Fault.Place place = new Fault.Place(1, 1);

  XmlDocuments(InputStream bytes, FileFormat format) throws IOException {
    this.bytes = bytes;
    recordDepth = format.options().flag("STRIP_OUTER_ELEMENT", false) ? 3 : 2;
    keepSpace = format.options().flag("PRESERVE_SPACE", false);
    convert = !format.options().flag("DISABLE_AUTO_CONVERT", false);
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    // Newer JDKs set these low. Nesting has a limit here, and the only entities are &amp; and its
    // kin.
    for (String limit :
        List.of("maxElementDepth", "maxGeneralEntitySizeLimit", "totalEntitySizeLimit")) {
      factory.setProperty("jdk.xml." + limit, 0);
    }
    CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(format.onInvalidCharacter());
    try {
      xml = factory.createXMLStreamReader(new InputStreamReader(wrapped(bytes), decoder));
    } catch (XMLStreamException e) {
      throw malformed(e);
    }
  }

  /** A file may hold many documents, while the parser takes one, so they get a common parent. */
  private static InputStream wrapped(InputStream bytes) throws IOException {
    String start = new String(bytes.readNBytes(PROLOG_BYTES), ISO_8859_1);
    if (start.split("<[^?!]", 2)[0].contains("<!DOCTYPE")) {
      throw BadRecord.fatal(
          ErrorCode.INVALID_XML, "Error parsing XML: the emulator reads no DOCTYPE; remove it");
    }
    byte[] head = PROLOG.matcher(start).replaceFirst(WRAPPER).getBytes(ISO_8859_1);
    byte[] tail = WRAPPER.replace("<", "</").getBytes(ISO_8859_1);
    return new SequenceInputStream(
        Collections.enumeration(
            List.of(new ByteArrayInputStream(head), bytes, new ByteArrayInputStream(tail))));
  }

  @Override
  public @Nullable JsonNode next() {
    try {
      while (xml.hasNext()) {
        int event = xml.next();
        if (event == XMLStreamConstants.START_ELEMENT && depth + 1 == recordDepth) {
          moveTo(xml.getLocation());
          return element(1);
        } else if (event == XMLStreamConstants.START_ELEMENT) {
          depth++;
        } else if (event == XMLStreamConstants.END_ELEMENT) {
          depth--;
        } else if (xml.isCharacters() && !xml.isWhiteSpace()) {
          throw new XMLStreamException("text stands outside any record", xml.getLocation());
        }
      }
      return null;
    } catch (XMLStreamException e) {
      moveTo(e.getLocation());
      throw malformed(e);
    }
  }

  @Override
  public Fault.Place place() {
    return place;
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }

  private JsonNode element(int level) throws XMLStreamException {
    if (level > MAX_DEPTH) {
      throw new XMLStreamException(
          "elements nest more than " + MAX_DEPTH + " deep", xml.getLocation());
    }
    ObjectNode element = Variants.NODES.objectNode().put("@", xml.getLocalName());
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      String prefix = requireNonNullElse(xml.getAttributePrefix(i), "");
      String name = (prefix.isEmpty() ? "@" : "@" + prefix + ":") + xml.getAttributeLocalName(i);
      element.set(name, value(xml.getAttributeValue(i)));
    }
    ArrayNode content = Variants.NODES.arrayNode();
    StringBuilder text = new StringBuilder();
    while (xml.next() != XMLStreamConstants.END_ELEMENT) {
      if (xml.isStartElement()) {
        addText(text, content);
        content.add(element(level + 1));
      } else if (xml.isCharacters()) {
        text.append(xml.getText());
      }
    }
    addText(text, content);
    return element.set(
        "$", content.isEmpty() ? value("") : content.size() == 1 ? content.get(0) : content);
  }

  private void addText(StringBuilder text, ArrayNode content) {
    String found = keepSpace ? text.toString() : text.toString().strip();
    if (!found.isEmpty()) {
      content.add(value(found));
    }
    text.setLength(0);
  }

  private JsonNode value(String text) {
    if (convert && (text.equals("true") || text.equals("false"))) {
      return Variants.NODES.booleanNode(text.equals("true"));
    }
    return convert && NUMBER.matcher(text).matches()
        ? Variants.NODES.numberNode(new BigDecimal(text))
        : Variants.NODES.textNode(text);
  }

  private void moveTo(@Nullable Location location) {
    if (location != null) {
      place = new Fault.Place(location.getLineNumber(), location.getColumnNumber());
    }
  }

  private static BadRecord malformed(XMLStreamException e) {
    return e.getNestedException() instanceof IOException cause
        ? BadRecord.unreadable(cause)
        : BadRecord.fatal(
            ErrorCode.INVALID_XML,
            "Error parsing XML: "
                + String.valueOf(e.getMessage()).replaceFirst("(?s).*?Message: ", ""));
  }
}
