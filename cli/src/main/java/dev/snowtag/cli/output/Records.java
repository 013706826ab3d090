package dev.snowtag.cli.output;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prints rows for programs: a JSON array of objects, or CSV with a header. */
public final class Records<T> {
  private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]");

  /** Snowflake reports credits to nine places; digits beyond them are floating-point noise. */
  private static final int DECIMALS = 9;

  private final Map<String, Function<T, @Nullable Object>> fields = new LinkedHashMap<>();

  /** Adds a field whose value is a number, a boolean, a map, null, or else printed as text. */
  public Records<T> field(String name, Function<T, @Nullable Object> value) {
    fields.put(name, value);
    return this;
  }

  /** Rows that are read as they are printed, so that there may be any number. */
  public interface Rows<T> {
    void forEach(Consumer<T> consumer);
  }

  public void print(List<T> rows, Format format, PrintWriter out) {
    stream(rows::forEach, format, out);
  }

  public void stream(Rows<T> rows, Format format, PrintWriter out) {
    try {
      if (format == Format.JSON) {
        printJson(rows, out);
      } else {
        printCsv(rows, out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void printJson(Rows<T> rows, PrintWriter out) throws IOException {
    JsonGenerator json = JsonOutput.to(out);
    json.setPrettyPrinter(
        new DefaultPrettyPrinter(
                Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                    .withArrayEmptySeparator(""))
            .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE));
    json.writeStartArray();
    rows.forEach(row -> printRow(row, json));
    json.writeEndArray();
    json.flush();
    out.println();
  }

  private void printRow(T row, JsonGenerator json) {
    try {
      json.writeStartObject();
      for (Map.Entry<String, Function<T, @Nullable Object>> field : fields.entrySet()) {
        json.writeFieldName(field.getKey());
        write(plain(field.getValue().apply(row)), json);
      }
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value instanceof Map<?, ?> members) {
      json.writeStartObject();
      for (Map.Entry<?, ?> member : members.entrySet()) {
        json.writeFieldName(String.valueOf(member.getKey()));
        write(plain(member.getValue()), json);
      }
      json.writeEndObject();
    } else if (value instanceof List<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(plain(item), json);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value);
    }
  }

  private void printCsv(Rows<T> rows, PrintWriter out) throws IOException {
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.PLATFORM).build(out);
    csv.writeRecord(fields.keySet().stream().map(Records::cell).toList());
    rows.forEach(
        row ->
            csv.writeRecord(
                fields.values().stream().map(value -> cell(plain(value.apply(row)))).toList()));
    csv.flush();
  }

  private static String compactJson(Object members) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JsonOutput.to(text)) {
      write(members, json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof Double number) {
      return BigDecimal.valueOf(number)
          .setScale(DECIMALS, RoundingMode.HALF_EVEN)
          .stripTrailingZeros();
    }
    return value == null
            || value instanceof Number
            || value instanceof Boolean
            || value instanceof Map
            || value instanceof List
        ? value
        : value.toString();
  }

  /** A spreadsheet would run text that starts like a formula, unless an apostrophe comes first. */
  private static String cell(@Nullable Object value) {
    if (value instanceof String text) {
      return Words.harmless(FORMULA.matcher(text).lookingAt() ? "'" + text : text);
    }
    if (value instanceof Map<?, ?> members) {
      return members.isEmpty() ? "" : compactJson(members);
    }
    if (value instanceof List<?> items) {
      return items.isEmpty() ? "" : compactJson(items);
    }
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    return value == null ? "" : value.toString();
  }
}
