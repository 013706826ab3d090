package dev.snowtag.emulator.internal.files.unload;

import dev.snowtag.emulator.internal.files.format.CsvDialect;
import dev.snowtag.emulator.internal.files.format.FormatContext;
import dev.snowtag.emulator.internal.sql.functions.VariantNumbers;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.SqlType.Kind;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The DuckDB expressions that turn a row into a line of CSV. */
final class CsvLine {
  private final FormatContext context;
  private final CsvDialect csv;
  private final String bareEscape;
  private final List<String> problems = new ArrayList<>();

  CsvLine(FormatContext context) {
    this.context = context;
    csv = CsvDialect.of(context.format().options());
    bareEscape = csv.escape().isEmpty() ? csv.bareEscape() : csv.escape();
  }

  /** The line, with its delimiter. */
  String of(List<Value> values) {
    String marker = Value.quote(context.format().nullIf().stream().findFirst().orElse(""));
    String nullField = escaped(marker);
    List<String> fields =
        values.stream().map(value -> "coalesce(" + field(value) + ", " + nullField + ")").toList();
    return "concat(%s, %s)"
        .formatted(
            String.join(", " + Value.quote(csv.fieldDelimiter()) + ", ", fields),
            Value.quote(csv.recordDelimiter()));
  }

  /** Why a row of the lines made so far could not be read back; NULL if it could. */
  String problem() {
    return problems.isEmpty() ? "NULL" : "CASE " + String.join(" ", problems) + " END";
  }

  private String field(Value value) {
    SqlType type = value.type();
    String text =
        switch (type.kind()) {
          case VARCHAR -> "CAST(" + value.sql() + " AS VARCHAR)";
          case VARIANT, OBJECT, ARRAY, GEOGRAPHY, GEOMETRY -> VariantNumbers.unmarked(value).sql();
          default -> context.text(value).sql();
        };
    if (type.isNumeric() || type.is(Kind.BOOLEAN)) {
      boolean clashes = (csv.fieldDelimiter() + csv.recordDelimiter()).matches("(?s).*[\\w.+-].*");
      return clashes ? bare(text) : text;
    } else if (csv.enclosure().isEmpty()) {
      if (context.format().options().flag("EMPTY_FIELD_AS_NULL", true)
          && (type.is(Kind.VARCHAR) || type.is(Kind.BINARY))) {
        refuse(
            text + " = ''",
            "Cannot unload empty string without file format option field_optionally_enclosed_by being specified.");
      }
      return bare(text);
    }
    String quote = csv.enclosure();
    String inside =
        csv.escape().isEmpty() || csv.escape().equals(quote)
            ? replace(text, quote, quote)
            : replace(replace(text, csv.escape(), csv.escape()), quote, csv.escape());
    return "%1$s || %2$s || %1$s".formatted(Value.quote(quote), inside);
  }

  private String bare(String text) {
    if (bareEscape.isEmpty()) {
      for (String delimiter : delimiters()) {
        refuse(
            "contains(" + text + ", " + Value.quote(delimiter) + ")",
            "Cannot unload a value that holds a delimiter without file format option escape or field_optionally_enclosed_by.");
      }
    }
    for (String delimiter : delimiters()) {
      if (delimiter.codePointCount(0, delimiter.length()) > 1) {
        // Before the delimiter ||, the value a| would be read as a, and no escape can prevent it.
        refuse(
            "contains(replace(%1$s, %2$s, chr(1)) || left(%2$s, -1), %2$s)"
                .formatted(text, Value.quote(delimiter)),
            "Cannot unload a value that ends with part of a delimiter without file format option field_optionally_enclosed_by.");
      }
    }
    return escaped(text);
  }

  private String escaped(String text) {
    if (bareEscape.isEmpty()) {
      return text;
    }
    String result = replace(text, bareEscape, bareEscape);
    for (String delimiter : delimiters()) {
      result = replace(result, delimiter, bareEscape);
    }
    return result;
  }

  /** A carriage return counts too where, at a line's end, it would be read as part of that end. */
  private List<String> delimiters() {
    return Stream.of(
            csv.fieldDelimiter(),
            csv.recordDelimiter(),
            csv.recordDelimiter().equals("\n") ? "\r" : "")
        .filter(delimiter -> !delimiter.isEmpty())
        .distinct()
        .toList();
  }

  private void refuse(String condition, String reason) {
    problems.add("WHEN " + condition + " THEN " + Value.quote(reason));
  }

  private static String replace(String text, String special, String prefix) {
    return "replace(%s, %s, %s)"
        .formatted(text, Value.quote(special), Value.quote(prefix + special));
  }
}
