package dev.snowtag.cli.queries;

import static dev.snowtag.cli.source.Sql.literal;

import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.source.HistorySource;
import dev.snowtag.cli.tables.TableFilter;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that pick queries by their SQL. */
public final class TextFilters {
  @Option(
      names = "--table",
      paramLabel = "NAME",
      order = 2,
      description = "It read or wrote this table, named as in SQL.")
  private @Nullable String table;

  @Option(
      names = "--sql",
      paramLabel = "TEXT",
      order = 3,
      description = "Its SQL has this text, in any case and spacing.")
  private @Nullable String sql;

  /** Refuses a bad name, before any history is read. */
  public void check() {
    if (table != null) {
      TableFilter.parse(table);
    }
  }

  public boolean isGiven() {
    return table != null || sql != null;
  }

  public boolean isBlank() {
    return sql != null && sql.isBlank();
  }

  boolean hasText() {
    return sql != null;
  }

  public Optional<TableFilter> table(HistorySource source) {
    return Optional.ofNullable(table).map(name -> new TableFilter(TableFilter.parse(name), source));
  }

  /** What SQL can test. The table's filter must still be asked about each query. */
  public Selection narrow(Selection selection, Optional<TableFilter> filter) {
    Selection candidates = selection.where(filter.map(TableFilter::candidates).orElse("TRUE"));
    if (sql == null) {
      return candidates;
    }
    String text = sql.strip().replaceAll("\\s+", " ").toLowerCase(Locale.ROOT);
    return candidates.where(
        "CONTAINS(LOWER(REGEXP_REPLACE(sql_text, '\\\\s+', ' ')), " + literal(text) + ")");
  }
}
