package dev.snowtag.emulator.internal.history;

import static java.util.stream.Collectors.joining;

import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.AccountListener;
import dev.snowtag.emulator.internal.engine.Driver;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.NameResolver;
import dev.snowtag.emulator.internal.engine.Query;
import dev.snowtag.emulator.internal.engine.Session;
import dev.snowtag.emulator.internal.listing.Listing;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Records every query, and answers for history's functions and views. */
public final class QueryHistory implements NameResolver, AccountListener {
  private static final String DATABASE = "SNOWFLAKE";
  private static final String SCHEMA = "ACCOUNT_USAGE";

  private final HistoryStore store;
  private final Map<UsageTable, Duration> lags = new ConcurrentHashMap<>();
  private volatile boolean usageAllowed = true;

  public QueryHistory(Account account) {
    store = new HistoryStore(account.duck());
    account.catalog().createDatabase(DATABASE);
    account.catalog().createSchema(DATABASE, SCHEMA);
  }

  public void setLag(UsageTable table, Duration lag) {
    lags.put(table, lag);
  }

  public void allowAccountUsage(boolean allowed) {
    usageAllowed = allowed;
  }

  /** Adds made-up rows, all or none, whose keys are column names in any case. */
  public void add(UsageTable table, List<? extends Map<String, ?>> rows) {
    Map<String, SqlType> types =
        table.columns().stream().collect(Collectors.toMap(Column::name, Column::type));
    Iterable<Map<String, ?>> complete =
        () -> rows.stream().<Map<String, ?>>map(row -> complete(row, table, types)).iterator();
    store.change(duck -> table.append(duck, complete));
  }

  /** Forgets every query that has ended, and every row that was added. */
  public void clear() {
    store.flush();
    store.change(
        duck -> {
          for (UsageTable table : UsageTable.values()) {
            duck.execute("DELETE FROM " + table);
          }
        });
  }

  @Override
  public void sessionOpened(Session session, Driver driver) {
    store.add(
        UsageTable.SESSIONS,
        Map.of(
            "SESSION_ID", session.id(),
            "CREATED_ON", Instant.now(),
            "USER_NAME", session.user(),
            "AUTHENTICATION_METHOD", "Password",
            "CLIENT_APPLICATION_VERSION", driver.version(),
            "CLIENT_APPLICATION_ID", driver.name() + " " + driver.version(),
            "CLIENT_ENVIRONMENT", driver.environment()));
  }

  @Override
  public void queryStarted(Query query) {
    store.started(query);
  }

  @Override
  public void queryEnded(Query query) {
    store.ended(query);
  }

  @Override
  public @Nullable Relation tableFunction(
      ObjectName name, List<Value> arguments, Map<String, Value> named, Execution execution) {
    String selector = HistoryFunction.SELECTORS.get(name.name());
    if (selector == null) {
      return null;
    }
    ObjectName qualified =
        name.qualify(execution.context().database(), execution.context().schema());
    if (!qualified.schema().equals(Account.INFORMATION_SCHEMA)) {
      return null;
    }
    execution.session().catalog().schemas(qualified.database());
    Relation rows = HistoryFunction.call(selector, arguments, named, execution);
    store.flush();
    return current(rows, execution);
  }

  @Override
  public @Nullable Relation systemView(ObjectName name, Execution execution) {
    if (!name.database().equals(DATABASE) || !name.schema().equals(SCHEMA)) {
      return null;
    } else if (!usageAllowed) {
      throw SqlError.doesNotExist("Schema", ObjectName.of(DATABASE, SCHEMA));
    }
    UsageTable table =
        Arrays.stream(UsageTable.values())
            .filter(it -> it.name().equals(name.name()))
            .findAny()
            .orElse(null);
    execution.noteListing();
    Instant now = Instant.now();
    Listing listing = Listing.find(SCHEMA + "." + name.name());
    Relation objects =
        listing == null ? null : listing.relation(listing.items(execution), execution);
    if (table == null) {
      return objects != null ? objects : LateViews.read(name, Duration.between(store.opened, now));
    }
    Instant newest = now.minus(lags.getOrDefault(table, table.lag()));
    String sql =
        "SELECT * FROM %s WHERE %s BETWEEN %s AND %s"
            .formatted(
                table,
                table.timeColumn(),
                Value.of(now.minus(Duration.ofDays(365))).sql(),
                Value.of(newest).sql());
    if (table == UsageTable.QUERY_HISTORY) {
      sql += " AND NOT " + HistoryRow.IS_UNFINISHED;
    }
    store.bringUpTo(newest);
    Relation rows = current(new Relation(sql, table.columns()), execution);
    if (objects == null) {
      return rows;
    }
    String added =
        objects.columns().stream()
            .map(Column::name)
            .map(
                it -> table.columns().stream().anyMatch(own -> own.name().equals(it)) ? it : "NULL")
            .collect(joining(", "));
    return new Relation(
        "(%s) UNION ALL SELECT %s FROM (%s)".formatted(objects.sql(), added, rows.sql()),
        objects.columns());
  }

  /** A transaction with changes sees history as it was, so it gets a fresh copy in a file. */
  private Relation current(Relation relation, Execution execution) {
    if (!execution.session().transaction().hasChanges()) {
      return relation;
    }
    Path copy = execution.account().newFile();
    String file = Value.quote(copy.toString());
    execution.afterwards(() -> copy.toFile().delete());
    store.change(
        duck -> duck.execute("COPY (" + relation.sql() + ") TO " + file + " (FORMAT parquet)"));
    return new Relation("SELECT * FROM read_parquet(" + file + ")", relation.columns());
  }

  private static Map<String, ?> complete(
      Map<String, ?> given, UsageTable table, Map<String, SqlType> types) {
    Map<String, @Nullable Object> row =
        new HashMap<>(table == UsageTable.QUERY_HISTORY ? HistoryRow.DEFAULTS : Map.of());
    given.forEach(
        (key, value) -> {
          String column = key.toUpperCase(Locale.ROOT);
          SqlType type = types.get(column);
          if (type == null) {
            throw new IllegalArgumentException(table + " has no column " + column);
          } else if (column.equals("ERROR_CODE") && value instanceof String code) {
            // Messages spell it with zeros before it, and so do tests.
            row.put(column, Long.valueOf(code));
            return;
          } else if (!UsageTable.fits(type, value)) {
            throw new IllegalArgumentException(
                column + " is " + type + " and cannot hold " + value);
          }
          row.put(column, value);
        });
    if (!types.containsKey("END_TIME")) {
      if (row.get(table.timeColumn()) == null) {
        throw new IllegalArgumentException("A row needs " + table.timeColumn() + ": " + given);
      }
      return row;
    }
    if (!(row.get("START_TIME") instanceof Instant start
        && row.get("END_TIME") instanceof Instant end)) {
      throw new IllegalArgumentException("A row needs START_TIME and END_TIME: " + given);
    }
    row.computeIfAbsent("QUERY_ID", unused -> UUID.randomUUID().toString());
    row.putIfAbsent("TOTAL_ELAPSED_TIME", Duration.between(start, end).toMillis());
    row.putIfAbsent("EXECUTION_TIME", row.get("TOTAL_ELAPSED_TIME"));
    return row;
  }
}
