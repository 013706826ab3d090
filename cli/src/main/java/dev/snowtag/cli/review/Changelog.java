package dev.snowtag.cli.review;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.sqltext.Statements;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads the changes of a Liquibase XML changelog that give or take a name, as SQL. */
final class Changelog {
  /** One statement of a migration. */
  record Step(int line, String sql) {}

  private final XMLStreamReader xml;
  private final List<Step> steps = new ArrayList<>();

  /** How the SQL starts for each {@code <column>} of the open change, if any. */
  private String beforeColumn = "";

  private Changelog(XMLStreamReader xml) {
    this.xml = xml;
  }

  static List<Step> read(String path, String text) {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    try {
      return new Changelog(
              factory.createXMLStreamReader(new StringReader(text.replace("\uFEFF", ""))))
          .readAll();
    } catch (XMLStreamException e) {
      throw Failure.badInput(path + " is no well-formed XML: " + e.getMessage());
    }
  }

  private List<Step> readAll() throws XMLStreamException {
    boolean inRollback = false;
    while (xml.hasNext()) {
      int event = xml.next();
      if (xml.hasName() && xml.getLocalName().equals("rollback")) {
        inRollback = event == XMLStreamConstants.START_ELEMENT;
      } else if (event == XMLStreamConstants.START_ELEMENT && !inRollback) {
        readElement();
      }
    }
    return steps;
  }

  private void readElement() throws XMLStreamException {
    String element = xml.getLocalName();
    String alter = "alter table " + table("tableName");
    if (!element.equals("column") && !element.equals("constraints")) {
      beforeColumn = "";
    }
    switch (element) {
      case "createTable" -> add("create table " + table("tableName"));
      case "createView" -> add("create view " + table("viewName"));
      case "dropTable" -> add("drop table " + table("tableName"));
      case "dropView" -> add("drop view " + table("viewName"));
      case "renameTable" -> rename("oldTableName", "newTableName");
      case "renameView" -> rename("oldViewName", "newViewName");
      case "renameColumn" ->
          add(alter + " rename column " + value("oldColumnName") + " to " + value("newColumnName"));
      case "addColumn" -> beforeColumn = alter + " add column ";
      case "dropColumn" -> {
        beforeColumn = alter + " drop column ";
        add(beforeColumn + value("columnName"));
      }
      case "column" -> add(beforeColumn.isEmpty() ? "" : beforeColumn + value("name"));
      case "sql" -> readSql();
      default -> {}
    }
  }

  private void readSql() throws XMLStreamException {
    int line = xml.getLocation().getLineNumber();
    StringBuilder script = new StringBuilder();
    boolean inComment = false;
    while (xml.next() != XMLStreamConstants.END_ELEMENT || inComment) {
      if (xml.hasName()) {
        inComment = xml.isStartElement();
      } else if (xml.isCharacters() && !inComment) {
        script.append(xml.getText());
      }
    }
    Statements.split(script.toString()).forEach(span -> steps.add(new Step(line, span.text())));
  }

  private void rename(String from, String to) {
    add("alter table " + table(from) + " rename to " + table(to));
  }

  private void add(String sql) {
    steps.add(new Step(xml.getLocation().getLineNumber(), sql));
  }

  /** A schema such as {@code ${schema}} could be any. */
  private String table(String attribute) {
    String schema = value("schemaName");
    return (schema.isEmpty() || schema.contains("${") ? "" : schema + ".") + value(attribute);
  }

  private String value(String attribute) {
    return Objects.requireNonNullElse(xml.getAttributeValue(null, attribute), "");
  }
}
