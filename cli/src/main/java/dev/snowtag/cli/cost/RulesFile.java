package dev.snowtag.cli.cost;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.snowtag.cli.cost.Rules.Rule;
import dev.snowtag.cli.output.Failure;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads {@code --rules}: a table with a column for each key to look at, and one for the result. */
public final class RulesFile {
  private static final Set<String> OF_THE_SESSION =
      Set.of("user_name", "role_name", "warehouse_name");
  private static final Pattern FOR_PEOPLE =
      Pattern.compile("(note|comment|remark|reason|description|explanation)s?|why");

  private final Path file;

  /** The header's keys, with an empty one for each column that is not read. */
  private final List<String> columns;

  private final String key;

  private RulesFile(Path file, List<String> columns, String key) {
    this.file = file;
    this.columns = columns;
    this.key = key;
  }

  /** The header is the first row that names one of the keys asked for, beside another column. */
  public static Rules read(Path file, List<String> asked) {
    String text = text(file);
    String unreadable = "";
    for (char separator : ",;\t|".toCharArray()) {
      List<CsvRecord> rows;
      try {
        rows = rows(text, separator);
      } catch (CsvParseException e) {
        unreadable = " One of its quotes may be out of place.";
        continue;
      }
      for (int at = 0; at < rows.size(); at++) {
        List<String> columns = rows.get(at).getFields().stream().map(c -> key(c, asked)).toList();
        List<String> results =
            columns.stream().filter(c -> asked.contains(c) && !OF_THE_SESSION.contains(c)).toList();
        if (!results.isEmpty() && columns.stream().filter(c -> !c.isEmpty()).count() > 1) {
          return new RulesFile(file, columns, results.get(results.size() - 1))
              .rules(rows.get(at), rows.subList(at + 1, rows.size()));
        }
      }
    }
    throw Failure.badInput(
        "%s has no header that names a key of --by (%s) beside the keys to look at. With --by team, one is \"user_name,warehouse_name,team\".%s"
            .formatted(file, String.join(", ", asked), unreadable));
  }

  private Rules rules(CsvRecord header, List<CsvRecord> rows) {
    List<String> inputs = new ArrayList<>(columns);
    inputs.removeIf(String::isEmpty);
    if (Set.copyOf(inputs).size() < inputs.size()) {
      throw problem(header, "the header names a column twice");
    }
    inputs.remove(key);
    Map<Map<String, String>, Rule> byPatterns = new HashMap<>();
    List<Rule> rules = new ArrayList<>();
    for (CsvRecord row : rows) {
      Map<String, String> cells = cells(header, row);
      if (cells.isEmpty() || row.getFields().equals(header.getFields())) {
        continue;
      }
      String value = cells.remove(key);
      if (value == null) {
        throw problem(row, "the rule has no " + key);
      } else if (cells.isEmpty()) {
        throw problem(row, "the rule looks at nothing. To match all the rest, write * in a column");
      }
      Rule rule = new Rule(row.getStartingLineNumber(), cells, value);
      Rule same = byPatterns.putIfAbsent(cells, rule);
      if (same == null) {
        rules.add(rule);
      } else if (!same.value().equals(value)) {
        throw problem(row, "line " + same.line() + " gives the same work to " + same.value());
      }
    }
    if (rules.isEmpty()) {
      throw problem(header, "no rule follows the header");
    }
    inputs.removeIf(input -> rules.stream().noneMatch(rule -> rule.patterns().containsKey(input)));
    return new Rules(key, inputs, rules);
  }

  private Map<String, String> cells(CsvRecord header, CsvRecord row) {
    Map<String, String> cells = new HashMap<>();
    for (int i = 0; i < row.getFieldCount(); i++) {
      String cell = clean(row.getField(i));
      if (cell.isEmpty()) {
        continue;
      } else if (i >= columns.size() || header.getField(i).isBlank()) {
        throw problem(row, "\"" + cell + "\" stands under no column's name");
      } else if (cell.contains("\n") && (!columns.get(i).isEmpty() || swallowsARule(cell))) {
        throw problem(row, "a cell runs over several lines. Close its quote");
      }
      cells.put(columns.get(i), cell);
    }
    cells.remove("");
    return cells;
  }

  /** A remark may have several lines, but not one that has as many cells as the header. */
  private boolean swallowsARule(String remark) {
    return remark
        .lines()
        .skip(1)
        .anyMatch(line -> line.split("[,;\t|]", -1).length >= columns.size());
  }

  private static String key(String heading, List<String> asked) {
    String written = clean(heading);
    String plain = written.toLowerCase(Locale.ROOT).replace(' ', '_');
    for (String key : asked) {
      if (key.equalsIgnoreCase(plain)) {
        return key;
      }
    }
    if (OF_THE_SESSION.contains(plain + "_name")) {
      return plain + "_name";
    }
    // Keys are case-sensitive, but only one in camel case has capitals on purpose.
    return FOR_PEOPLE.matcher(plain).matches()
        ? ""
        : written.matches("\\p{Ll}\\S*") ? written : plain;
  }

  private static String clean(String cell) {
    return cell.replace('\u00a0', ' ').strip();
  }

  private static List<CsvRecord> rows(String text, char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .commentStrategy(CommentStrategy.SKIP)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .trimWhitespacesAroundQuotes(separator != '\t')
        .ofCsvRecord(text)
        .stream()
        .toList();
  }

  private static String text(Path file) {
    try {
      return Files.readString(file).replace("\uFEFF", "");
    } catch (NoSuchFileException e) {
      throw Failure.badInput("There is no file " + file + ".");
    } catch (CharacterCodingException e) {
      throw Failure.badInput(file + " is not UTF-8 text. Save it as CSV UTF-8.");
    } catch (IOException e) {
      throw Failure.failed("Cannot read " + file, e);
    }
  }

  private Failure problem(CsvRecord row, String what) {
    return Failure.badInput(file + ", line " + row.getStartingLineNumber() + ": " + what + ".");
  }
}
