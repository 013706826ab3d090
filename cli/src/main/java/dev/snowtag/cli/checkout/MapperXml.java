package dev.snowtag.cli.checkout;

import static dev.snowtag.sqltext.ShapePattern.GAP;

import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The statements of a MyBatis mapper. What an element such as {@code <if>} sends is a gap. */
final class MapperXml {
  private static final Set<String> STATEMENTS =
      Set.of("select", "insert", "update", "delete", "selectKey");

  /** The attributes whose values MyBatis puts into the SQL. */
  private static final List<String> SENT_ATTRIBUTES =
      List.of("prefix", "open", "separator", "close", "suffix");

  /** Fragments can include each other, so a small file could make any amount of SQL. */
  private static final int MAX_INCLUDES = 200;

  private static final int MAX_DEPTH = 100;

  /** An element, or with no name a piece of text. */
  private static final class Node {
    String name = "";
    String text = "";
    int line;
    int lastLine;
    final Map<String, String> attributes = new HashMap<>();
    final List<Node> children = new ArrayList<>();

    String attribute(String key) {
      return attributes.getOrDefault(key, "");
    }
  }

  private final String namespace;
  private final Map<String, Node> fragments = new HashMap<>();
  private final Set<Node> including = new HashSet<>();
  private int includes;

  private MapperXml(Node mapper) {
    namespace = mapper.attribute("namespace");
    for (Node child : mapper.children) {
      if (child.name.equals("sql")) {
        fragments.put(child.attribute("id"), child);
        fragments.put(namespace + "." + child.attribute("id"), child);
      }
    }
  }

  static List<SqlStatement> read(String xml) {
    List<SqlStatement> statements = new ArrayList<>();
    try {
      for (Node mapper : parse(xml).children) {
        if (mapper.name.equals("mapper")) {
          MapperXml reader = new MapperXml(mapper);
          mapper.children.forEach(node -> reader.add(node, node.attribute("id"), statements));
        }
      }
      return statements;
    } catch (XMLStreamException notWellFormed) {
      return List.of();
    }
  }

  private void add(Node node, String id, List<SqlStatement> statements) {
    if (STATEMENTS.contains(node.name)) {
      String method = namespace + "." + id;
      statements.add(
          new SqlStatement(node.line, node.lastLine, sql(node, true), sql(node, false), method));
      node.children.forEach(child -> add(child, id, statements));
    }
  }

  private String sql(Node statement, boolean withOptionalParts) {
    includes = 0;
    StringBuilder sql = new StringBuilder();
    appendChildren(statement, withOptionalParts, sql);
    return sql.toString().strip();
  }

  private void appendChildren(Node parent, boolean withOptionalParts, StringBuilder sql) {
    for (Node node : parent.children) {
      switch (node.name) {
        case "" -> sql.append(node.text);
        case "selectKey", "bind" -> sql.append(' ');
        case "include" -> include(node.attribute("refid"), withOptionalParts, sql);
        default -> {
          // A line of its own, since the text before it may end in a comment.
          sql.append('\n');
          if (withOptionalParts) {
            sql.append(node.name.equals("where") || node.name.equals("set") ? node.name + " " : "");
            SENT_ATTRIBUTES.forEach(key -> sql.append(node.attribute(key)).append(' '));
            appendChildren(node, true, sql);
          } else {
            sql.append(GAP);
          }
          sql.append('\n');
        }
      }
    }
  }

  private void include(String id, boolean withOptionalParts, StringBuilder sql) {
    Node fragment = fragments.get(id);
    if (fragment == null || ++includes > MAX_INCLUDES || !including.add(fragment)) {
      sql.append(" ${fragment} "); // It is in another file.
      return;
    }
    appendChildren(fragment, withOptionalParts, sql.append(' '));
    sql.append(' ');
    including.remove(fragment);
  }

  private static Node parse(String xml) throws XMLStreamException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    // Every mapper names its DTD by a URL, which must not be fetched.
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty("jdk.xml.maxElementDepth", MAX_DEPTH);
    XMLStreamReader reader =
        factory.createXMLStreamReader(new StringReader(xml.replace("\uFEFF", "")));
    Deque<Node> open = new ArrayDeque<>(List.of(new Node()));
    while (reader.hasNext()) {
      int event = reader.next();
      Node node = new Node();
      if (event == XMLStreamConstants.START_ELEMENT) {
        node.name = reader.getLocalName();
        node.line = reader.getLocation().getLineNumber();
        for (int i = 0; i < reader.getAttributeCount(); i++) {
          node.attributes.put(reader.getAttributeLocalName(i), reader.getAttributeValue(i));
        }
        open.element().children.add(node);
        open.push(node);
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        open.pop().lastLine = reader.getLocation().getLineNumber();
      } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        node.text = reader.getText();
        open.element().children.add(node);
      }
    }
    return open.element();
  }
}
