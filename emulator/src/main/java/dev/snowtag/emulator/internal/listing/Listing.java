package dev.snowtag.emulator.internal.listing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Item;
import dev.snowtag.emulator.internal.sql.catalog.ObjectKind;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a SHOW or a view, and the items that are its rows. {@code listings.properties}
 * explains how one is written.
 *
 * @param test the fact that must be true of an item, or empty
 */
public record Listing(String kind, String test, List<Cell> cells) {
  private static final Pattern CELL =
      Pattern.compile("([^:=|]+)(?::([^=|]+))?(?:=([^|]+))?(?:\\|(.*))?");
  private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?");
  private static final Map<String, String> OPPOSITES =
      Map.of("Y", "N", "YES", "NO", "true", "false");
  private static final Properties WRITTEN = Resources.properties(Listing.class, "listings");
  private static final Map<String, Listing> PARSED = new ConcurrentHashMap<>();

  /**
   * One column.
   *
   * @param yes the word for true, in a column that spells out a flag; else empty
   */
  record Cell(Column column, String fact, String yes, @Nullable String otherwise) {
    static Cell parse(String text) {
      MatchResult parts = CELL.matcher(text).results().findFirst().orElseThrow();
      String type = requireNonNullElse(parts.group(2), "VARCHAR");
      boolean flag = OPPOSITES.containsKey(type);
      return new Cell(
          new Column(
              parts.group(1).replace('~', ' '),
              flag
                  ? SqlType.VARCHAR
                  : SqlType.parse(type.equals("AT") ? "TIMESTAMP_LTZ(3)" : type)),
          requireNonNullElse(parts.group(3), parts.group(1).toLowerCase(Locale.ROOT)),
          flag ? type : "",
          parts.group(4));
    }

    @Nullable Object of(Item item, Execution execution) {
      Object found =
          fact.equals("owner") ? execution.account().privileges().ownerOf(item) : item.get(fact);
      Object value = found != null ? found : otherwise;
      if (!yes.isEmpty()) {
        return Boolean.parseBoolean(String.valueOf(value)) ? yes : OPPOSITES.get(yes);
      } else if (value == null) {
        return null;
      }
      return switch (column.type().kind()) {
        case BOOLEAN -> Boolean.valueOf(value.toString());
        case NUMBER ->
            !(value instanceof Number) && !NUMBER.matcher(value.toString()).matches()
                ? null
                : new BigDecimal(value.toString())
                    .setScale(column.type().scale(), RoundingMode.HALF_UP);
        default -> value;
      };
    }
  }

  /** The one with a name such as {@code SHOW.TABLES}, if there is one. */
  public static @Nullable Listing find(String name) {
    String text = WRITTEN.getProperty(name);
    return text == null ? null : parse(text);
  }

  public static Listing named(String name) {
    return requireNonNull(find(name));
  }

  /** What SHOW lists of a kind that is only kept. */
  public static Listing of(ObjectKind kind) {
    return parse(
        "%s created_on:AT name %s owner comment| %s"
            .formatted(kind, kind.parts == 3 ? "database_name schema_name" : "", kind.shown));
  }

  private static Listing parse(String text) {
    return PARSED.computeIfAbsent(
        text,
        unused -> {
          String[] words =
              Pattern.compile("@(\\S+)")
                  .matcher(text)
                  .replaceAll(it -> WRITTEN.getProperty(it.group(1)))
                  .strip()
                  .split("\\s+", -1);
          String[] source = (words[0] + "?").split("\\?", -1);
          return new Listing(
              source[0], source[1], Stream.of(words).skip(1).map(Cell::parse).toList());
        });
  }

  public List<Column> columns() {
    return cells.stream().map(Cell::column).toList();
  }

  /** Its items in the whole account. */
  public Stream<Item> items(Execution execution) {
    return items(List.of(), execution);
  }

  /** Its items in the database, schema or table with a name of these parts. */
  Stream<Item> items(List<String> scope, Execution execution) {
    ObjectName place = new ObjectName(scope);
    // Columns are many, so only those in the scope are made.
    Stream<Item> items =
        kind.equals("COLUMN")
            ? execution.session().catalog().tables().stream()
                .filter(it -> it.name().isIn(place))
                .flatMap(CatalogItems::columns)
            : execution.items(kind).orElseThrow().filter(it -> it.name().isIn(place));
    return items.filter(it -> test.isEmpty() || it.is(test));
  }

  public Stream<List<@Nullable Object>> rows(Stream<Item> items, Execution execution) {
    return items.map(
        item -> cells.stream().<@Nullable Object>map(it -> it.of(item, execution)).toList());
  }

  /** As a view or a table function has it, with the columns' names in upper case. */
  public Relation relation(Stream<Item> items, Execution execution) {
    return execution.listing(
        columns().stream()
            .map(it -> new Column(it.name().toUpperCase(Locale.ROOT), it.type()))
            .toList(),
        rows(items, execution).toList());
  }
}
