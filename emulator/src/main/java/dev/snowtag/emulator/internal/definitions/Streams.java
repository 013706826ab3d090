package dev.snowtag.emulator.internal.definitions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.AccountListener;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Locks;
import dev.snowtag.emulator.internal.engine.NameResolver;
import dev.snowtag.emulator.internal.engine.Parameter;
import dev.snowtag.emulator.internal.engine.Query;
import dev.snowtag.emulator.internal.engine.Session;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.DuckErrors;
import dev.snowtag.emulator.internal.sql.catalog.Catalog;
import dev.snowtag.emulator.internal.sql.catalog.Kept;
import dev.snowtag.emulator.internal.sql.catalog.ObjectKind;
import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.catalog.TableColumn;
import dev.snowtag.emulator.internal.sql.catalog.Tracking;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Arguments;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Streams on tables. A stream's offset is a copy of its table's rows, and its changes are the
 * difference from the rows now. Both are worked out on committed rows, outside any transaction.
 */
public final class Streams implements NameResolver, AccountListener {
  private static final Set<String> CONSUMING_VERBS =
      Set.of("INSERT", "UPDATE", "DELETE", "MERGE", "CREATE", "COPY");
  private static final Set<String> CONSUMING_TYPES =
      Set.of(
          "INSERT",
          "MULTI_TABLE_INSERT",
          "UPDATE",
          "DELETE",
          "MERGE",
          "CREATE_TABLE_AS_SELECT",
          "UNLOAD");
  private static final String CHANGES =
      """
      WITH gone AS (FROM %2$s EXCEPT FROM %3$s), came AS (FROM %3$s EXCEPT FROM %2$s)
      SELECT %1$s, action, row_id IN (SELECT row_id FROM gone INTERSECT SELECT row_id FROM came) AS is_update, sha1('%4$s' || row_id) AS id
      FROM (SELECT *, 'INSERT' AS action FROM came UNION ALL SELECT *, 'DELETE' FROM gone) ORDER BY row_id, action DESC""";
  private static final List<Column> METADATA =
      Columns.of(
          "METADATA$ACTION:VARCHAR(6) METADATA$ISUPDATE:BOOLEAN METADATA$ROW_ID:VARCHAR(40)");

  /** Where a stream stands, in the table that has this storage. */
  private record Offset(String source, Tracking tracking, String rows) {}

  /** The rows up to which a session sees a stream until its statement or transaction ends. */
  private static final class Pin {
    final UUID stream;
    final Session session;
    final Offset offset;
    final Set<Query> consumers = new HashSet<>();
    Locks.@Nullable Owner transaction;
    boolean consumed;

    Pin(UUID stream, Session session, Offset offset) {
      this.stream = stream;
      this.session = session;
      this.offset = offset;
      this.transaction = session.transaction().owner();
    }
  }

  private final Account account;
  private final Map<UUID, Offset> offsets = new HashMap<>();
  private final List<Pin> pins = new CopyOnWriteArrayList<>();

  public Streams(Account account) {
    this.account = account;
  }

  /**
   * Keeps a new stream in place of any of its name, and frees the offsets of those that are gone.
   */
  synchronized void create(Kept stream, Execution execution) {
    open(stream, execution);
    account.catalog().kept().put(stream);
    Set<UUID> dropped = new HashSet<>(offsets.keySet());
    account
        .catalog()
        .kept()
        .all(it -> it.kind() == ObjectKind.STREAM)
        .forEach(it -> dropped.remove(it.id()));
    dropped.forEach(id -> drop(requireNonNull(offsets.remove(id))));
  }

  /** Gives a stream its offset. One that the emulator cannot follow gets none. */
  private void open(Kept stream, Execution execution) {
    Catalog catalog = execution.session().catalog();
    ObjectName name = stream.named("ON").get(0);
    Table table = catalog.find(name);
    if (lack(stream) != null || (table != null && table.isView())) {
      return;
    } else if (table == null) {
      throw SqlError.doesNotExist("Table", name);
    }
    if (!catalog.tracked().containsKey(table.storage())) {
      run(
          "CREATE SEQUENCE %1$s; ALTER TABLE %2$s ADD COLUMN row_id BIGINT DEFAULT nextval('%1$s')"
              .formatted(catalog.newStorageName(), table.storage()));
    }
    Tracking tracking =
        catalog.tracked().computeIfAbsent(table.storage(), unused -> new Tracking());
    if (stream.isTrue("APPEND_ONLY") && tracking.appended == null) {
      tracking.appended = copy(table.storage(), table, tracking).rows();
    }
    String rows = rowsNow(stream, table, tracking);
    // Its initial rows are those that the table has, and not all that it was ever given.
    String seen =
        stream.isTrue("SHOW_INITIAL_ROWS")
            ? "(FROM %s WHERE row_id NOT IN (SELECT row_id FROM %s))"
                .formatted(rows, table.storage())
            : rows;
    offsets.put(stream.id(), copy(seen, table, tracking));
  }

  @Override
  public @Nullable Relation systemView(ObjectName name, Execution execution) {
    Kept stream = execution.session().catalog().kept().find(ObjectKind.STREAM, name);
    Query query = execution.query();
    return stream == null
        ? null
        : changes(
            stream,
            !query.request().describeOnly()
                && CONSUMING_VERBS.contains(new TokenCursor(query.sql()).peek().value()),
            execution);
  }

  @Override
  public @Nullable Value function(ObjectName name, List<Value> arguments, Execution execution) {
    if (!name.equals(ObjectName.of("SYSTEM$STREAM_HAS_DATA"))) {
      return null;
    }
    new Arguments(name.name(), arguments).requireCount(1, 1);
    Object text = execution.storage().evaluate(arguments.get(0));
    Kept stream =
        execution
            .session()
            .catalog()
            .kept()
            .require(
                ObjectKind.STREAM, execution.qualifiedName(new TokenCursor(String.valueOf(text))));
    return new Value("(EXISTS (" + changes(stream, false, execution).sql() + "))", SqlType.BOOLEAN);
  }

  @Override
  public void queryEnded(Query query) {
    if (!pins.isEmpty()) {
      settle(query);
    }
  }

  @Override
  public void sessionClosed(Session session) {
    release(session);
  }

  private Relation changes(Kept stream, boolean consumes, Execution execution) {
    Session session = execution.session();
    Query query = execution.query();
    try {
      if (consumes && new TokenCursor(query.sql()).at("CREATE")) {
        // DDL commits before it reads.
        session.transaction().commit();
        release(session);
      }
      while (true) {
        Relation changes = changesUnlessLocked(stream, consumes, execution);
        if (changes != null) {
          return changes;
        } else if (Duration.between(query.started(), Instant.now()).toSeconds()
            >= query.parameters().getInt(Parameter.LOCK_TIMEOUT)) {
          throw Locks.timeout(query);
        }
        query.sleep(Duration.ofMillis(20));
      }
    } catch (SQLException e) {
      throw DuckErrors.translate(e);
    }
  }

  /** Null while another session is consuming the stream, and this one wants to. */
  private synchronized @Nullable Relation changesUnlessLocked(
      Kept stream, boolean consumes, Execution execution) {
    Session session = execution.session();
    Offset offset = offsets.get(stream.id());
    if (offset == null) {
      throw SqlError.unsupported(requireNonNullElse(lack(stream), "a stream on a dynamic table"));
    } else if (consumes
        && pins.stream()
            .anyMatch(
                it ->
                    it.stream.equals(stream.id())
                        && it.session != session
                        && (it.consumed || !it.consumers.isEmpty()))) {
      return null;
    }
    Table table =
        session.catalog().tables().stream()
            .filter(it -> it.storage().equals(offset.source()))
            .findFirst()
            .orElseThrow(
                () ->
                    SqlError.compilation(
                        ErrorCode.TABLE_NOT_FOUND,
                        "Base table '%s' dropped, cannot read from stream '%s'"
                            .formatted(stream.properties().get("ON"), stream.name())));
    session.catalog().kept().requireNoPolicyOn(table);
    String now = rowsNow(stream, table, offset.tracking());
    Pin pin =
        pins.stream()
            .filter(it -> it.stream.equals(stream.id()) && it.session == session)
            .findFirst()
            .orElse(null);
    if (pin == null && (consumes || session.transaction().owner() != null)) {
      pin = new Pin(stream.id(), session, copy(now, table, offset.tracking()));
      pins.add(pin);
    }
    if (pin != null && consumes) {
      pin.consumers.add(execution.query());
    }
    // A file, since an open transaction in DuckDB sees no table that is younger than itself.
    Path file = account.newFile();
    execution.afterwards(() -> file.toFile().delete());
    String columns = table.columns().stream().map(TableColumn::storage).collect(joining(", "));
    String path = Value.quote(file.toString());
    run(
        "COPY (%s) TO %s (FORMAT parquet)"
            .formatted(
                CHANGES.formatted(
                    columns, offset.rows(), pin == null ? now : pin.offset.rows(), table.storage()),
                path));
    return new Relation(
        "FROM read_parquet(" + path + ")",
        Stream.concat(table.columns().stream().map(TableColumn::column), METADATA.stream())
            .toList());
  }

  private synchronized void settle(Query query) {
    for (Pin pin : pins) {
      if (pin.consumers.remove(query)
          && requireNonNull(query.outcome()).error() == null
          && CONSUMING_TYPES.contains(query.queryType())) {
        pin.consumed = true;
        pin.transaction = pin.session.transaction().owner();
      }
    }
    release(query.session());
  }

  /** Ends the session's pins whose time is over, and advances the streams that it has consumed. */
  private synchronized void release(Session session) {
    for (Pin pin : List.copyOf(pins)) {
      Locks.Owner transaction = pin.transaction;
      if (pin.session == session
          && pin.consumers.isEmpty()
          && (transaction == null || transaction != session.transaction().owner())) {
        pins.remove(pin);
        boolean advances = pin.consumed && (transaction == null || transaction.isCommitted());
        drop(
            advances
                ? requireNonNullElse(offsets.replace(pin.stream, pin.offset), pin.offset)
                : pin.offset);
      }
    }
  }

  private static @Nullable String lack(Kept stream) {
    String source = requireNonNull(stream.properties().get(Clauses.SOURCE_TYPE));
    if (!source.equals("TABLE")) {
      return "a stream ON " + source;
    }
    return stream.properties().containsKey("AT")
        ? "Time Travel"
        : stream.properties().containsKey(Kept.CLONED) ? "a CLONE of a stream" : null;
  }

  private static String rowsNow(Kept stream, Table table, Tracking tracking) {
    return stream.isTrue("APPEND_ONLY")
        ? "(FROM %s UNION ALL %s)".formatted(tracking.appended, tracking.unlogged(table))
        : table.storage();
  }

  private Offset copy(String rows, Table table, Tracking tracking) {
    String copy = account.catalog().newStorageName();
    run("CREATE TABLE " + copy + " AS FROM " + rows);
    tracking.copies.add(copy);
    return new Offset(table.storage(), tracking, copy);
  }

  private void drop(Offset offset) {
    offset.tracking().copies.remove(offset.rows());
    run("DROP TABLE " + offset.rows());
  }

  private void run(String sql) {
    try {
      account.duck().run(duck -> duck.execute(sql));
    } catch (SQLException e) {
      throw DuckErrors.translate(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
