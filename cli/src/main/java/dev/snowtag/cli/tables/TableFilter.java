package dev.snowtag.cli.tables;

import static dev.snowtag.cli.source.Sql.literal;

import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.source.HistorySource;
import dev.snowtag.sqltext.TableName;
import dev.snowtag.sqltext.TableUse;
import dev.snowtag.sqltext.Tables;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Picks the queries that used a table: by their text, and by {@code ACCESS_HISTORY}, which sees
 * through views but lags and lacks failed queries.
 */
public final class TableFilter {
  private final TableName table;
  private final Map<String, Access> recorded = new HashMap<>();
  private final String candidates;
  private final String note;

  public TableFilter(TableName table, HistorySource source) {
    this.table = table;
    // In a quoted name, a quote is written twice.
    String text = table.table().split("\"", -1)[0];
    String inText = "CONTAINS(UPPER(sql_text), " + literal(text.toUpperCase(Locale.ROOT)) + ")";
    HistorySource account = source.remote();
    Optional<String> accesses = account.accesses(text);
    if (accesses.isEmpty()) {
      candidates = inText;
      note =
          "The table is found in each query's text, so not behind a view."
              + account.whyNoAccesses().map(why -> " " + why).orElse("");
      return;
    }
    account
        .database()
        .forEach(
            accesses.get(),
            row -> {
              TableName object = TableName.parse(row.text("object_name"));
              if (object != null && table.mayBe(object)) {
                Access access = new Access(!row.flag("wrote"), row.flag("wrote"));
                recorded.merge(row.text("query_id"), access, Access::and);
              }
            });
    // A local engine cannot read the view, but has few queries.
    candidates =
        source.equals(source.remote())
            ? inText + " OR query_id IN (SELECT query_id FROM (" + accesses.get() + ") used)"
            : "TRUE";
    note =
        "ACCESS_HISTORY sees through views, three hours late. Later queries are found by their text.";
  }

  /** Reads a name that a user typed. */
  public static TableName parse(String text) {
    TableName name = TableName.parse(text);
    if (name == null) {
      throw Failure.badInput(
          text + " is no table's name. Write it as in SQL: orders, sales.orders or '\"Orders\"'.");
    }
    return name;
  }

  /** A condition on {@code facts} that each such query meets. */
  public String candidates() {
    return candidates;
  }

  public boolean matches(Query query) {
    return !accessBy(query).equals(Access.NONE);
  }

  public Access accessBy(Query query) {
    String sql = query.sql();
    Access access = recorded.getOrDefault(query.id(), Access.NONE);
    for (TableUse use : Tables.in(sql == null ? "" : sql)) {
      if (table.mayBe(use.name().in(query.database(), query.schema()))) {
        access = access.and(new Access(!use.writes(), use.writes()));
      }
    }
    return access;
  }

  /** How the queries were found. */
  public String note() {
    return note;
  }
}
