package dev.snowtag.emulator.internal.sql.catalog;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one session sees of an account's databases, schemas, tables and views. Thread-safe.
 *
 * <p>Snowflake's names exist only here. DuckDB holds each table under a made-up name in its one
 * schema, so a transaction can span databases, names keep their case, and replacing, renaming and
 * swapping are single steps in memory.
 */
public final class Catalog {
  private static final class Account {
    final Map<String, Set<String>> schemas = new TreeMap<>();
    final Map<ObjectName, Table> tables = new HashMap<>();
    final Map<ObjectName, String> sequences = new HashMap<>();
    final KeptObjects kept = new KeptObjects();
    final Map<String, Tracking> tracked = new ConcurrentHashMap<>();
    final Map<Object, Map<String, String>> options = new ConcurrentHashMap<>();
    final Map<String, Map<String, String>> checks = new ConcurrentHashMap<>();
    final Map<String, String> heirs = new ConcurrentHashMap<>();
    long storageNames;
  }

  private final Account account;
  private final Map<ObjectName, Table> temporary = new HashMap<>();

  /** The catalog of a new, empty account. */
  public Catalog() {
    this(new Account());
  }

  private Catalog(Account account) {
    this.account = account;
  }

  /** The same account, with temporary tables of its own. */
  public Catalog forSession() {
    return new Catalog(account);
  }

  public KeptObjects kept() {
    return account.kept;
  }

  /** The options that were set on a table, schema or database; to read and to change. */
  public Map<String, String> optionsOf(ObjectName name) {
    Table table = name.parts().size() == 3 ? find(name) : null;
    return table != null
        ? optionsOf(table)
        : account.options.computeIfAbsent(name, unused -> new ConcurrentHashMap<>());
  }

  public Map<String, String> optionsOf(Table table) {
    return optionsOf(table.storage());
  }

  /** Those of the table or sequence with this storage. */
  public Map<String, String> optionsOf(String storage) {
    return account.options.computeIfAbsent(storage, unused -> new ConcurrentHashMap<>());
  }

  /** For a table that has kept the grants of those that it replaced, the first one's storage. */
  public Map<String, String> heirs() {
    return account.heirs;
  }

  /** Whether a schema is transient, by itself or by its database. Its tables then are too. */
  public boolean isTransient(String database, String schema) {
    return optionsOf(ObjectName.of(database)).containsKey(StorageOptions.TRANSIENT)
        || optionsOf(ObjectName.of(database, schema)).containsKey(StorageOptions.TRANSIENT);
  }

  /** The conditions of a table's CHECK constraints, by their names; to read and to change. */
  public Map<String, String> checksOf(Table table) {
    return account.checks.computeIfAbsent(table.storage(), unused -> new ConcurrentSkipListMap<>());
  }

  /** The tables that have had a stream, by their storage; to read and to change. */
  public Map<String, Tracking> tracked() {
    return account.tracked;
  }

  /** What DuckDB reads for a table's columns, in order. */
  public String rowsOf(Table table) {
    return account.tracked.containsKey(table.storage())
        ? "(SELECT * EXCLUDE (" + Tracking.ROW_ID + ") FROM " + table.storage() + ")"
        : table.storage();
  }

  /** Adds a database with its PUBLIC schema; false if it exists. */
  public boolean createDatabase(String database) {
    synchronized (account) {
      boolean isNew = account.schemas.putIfAbsent(database, new TreeSet<>()) == null;
      if (isNew) {
        optionsOf(ObjectName.of(database)).putAll(StorageOptions.origin(Table.USUAL_OWNER));
        createSchema(database, "PUBLIC");
      }
      return isNew;
    }
  }

  /** Adds a schema; false if it exists. */
  public boolean createSchema(String database, String schema) {
    synchronized (account) {
      boolean isNew = schemasOf(database).add(schema);
      if (isNew) {
        optionsOf(ObjectName.of(database, schema)).putAll(StorageOptions.origin(Table.USUAL_OWNER));
      }
      return isNew;
    }
  }

  /** Removes a database with its tables; false if there is none. */
  public boolean dropDatabase(String database, Statement duck) throws SQLException {
    dropAll(table -> table.name().database().equals(database), duck);
    synchronized (account) {
      account.sequences.keySet().removeIf(name -> name.database().equals(database));
      account
          .options
          .keySet()
          .removeIf(key -> key instanceof ObjectName name && name.database().equals(database));
      return account.schemas.remove(database) != null;
    }
  }

  /** Removes a schema with its tables; false if there is none. */
  public boolean dropSchema(String database, String schema, Statement duck) throws SQLException {
    Predicate<ObjectName> inside =
        name -> name.database().equals(database) && name.schema().equals(schema);
    dropAll(table -> inside.test(table.name()), duck);
    synchronized (account) {
      account.sequences.keySet().removeIf(inside);
      return schemasOf(database).remove(schema);
    }
  }

  /**
   * Gives databases and schemas, with their options, their new names; and sequences, unless they
   * are cloned.
   */
  public void relocate(Relocation relocation) {
    synchronized (account) {
      Map<ObjectName, Set<String>> contents = new HashMap<>();
      for (ObjectName from : relocation.places().keySet()) {
        boolean database = from.parts().size() == 1;
        contents.put(
            relocation.of(from),
            database
                ? new TreeSet<>(schemasOf(from.database()))
                : Set.of(relocation.of(from).schema()));
        if (!relocation.copies() && database) {
          account.schemas.remove(from.database());
        } else if (!relocation.copies()) {
          schemasOf(from.database()).remove(from.schema());
        }
      }
      contents.forEach(
          (to, schemas) ->
              account
                  .schemas
                  .computeIfAbsent(to.database(), unused -> new TreeSet<>())
                  .addAll(schemas));
      relocation.apply(
          account.options,
          key -> key instanceof ObjectName name && relocation.covers(name),
          (key, options) -> {
            Map<String, String> own = new ConcurrentHashMap<>(options);
            if (relocation.copies() && own.containsKey(StorageOptions.OWNER)) {
              own.putAll(StorageOptions.origin(own.get(StorageOptions.OWNER)));
            }
            return Map.entry(relocation.of((ObjectName) key), own);
          });
      if (!relocation.copies()) {
        relocation.apply(
            account.sequences,
            relocation::covers,
            (name, storage) -> Map.entry(relocation.of(name), storage));
      }
    }
  }

  /** Removes this session's temporary tables and views. */
  public void dropTemporaryTables(Statement duck) throws SQLException {
    dropAll(table -> table.lifetime() == Table.Lifetime.TEMPORARY, duck);
  }

  public List<String> databases() {
    synchronized (account) {
      return List.copyOf(account.schemas.keySet());
    }
  }

  /** The schemas of a database, which must exist. */
  public List<String> schemas(String database) {
    synchronized (account) {
      return List.copyOf(schemasOf(database));
    }
  }

  /** Fails as Snowflake does unless the schema of this qualified name exists. */
  public void requireSchemaOf(ObjectName name) {
    synchronized (account) {
      if (!schemasOf(name.database()).contains(name.schema())) {
        throw SqlError.doesNotExist("Schema", ObjectName.of(name.database(), name.schema()));
      }
    }
  }

  /** Every table and view that this session sees, by name. */
  public List<Table> tables() {
    synchronized (account) {
      return Stream.concat(temporary.values().stream(), account.tables.values().stream())
          .sorted(Comparator.comparing(table -> String.join("\0", table.name().parts())))
          .toList();
    }
  }

  /** The table or view of this qualified name; a temporary one hides any other. */
  public @Nullable Table find(ObjectName name) {
    synchronized (account) {
      return temporary.getOrDefault(name, account.tables.get(name));
    }
  }

  /** The table or view that a new one of this name and lifetime would clash with. */
  public @Nullable Table find(ObjectName name, Table.Lifetime lifetime) {
    synchronized (account) {
      return home(lifetime).get(name);
    }
  }

  /** Puts a table in unless its name is taken, and says whether it did. */
  public boolean addIfAbsent(Table table) {
    synchronized (account) {
      requireSchemaOf(table.name());
      return home(table.lifetime()).putIfAbsent(table.name(), table) == null;
    }
  }

  /** Takes some tables out and puts others in, in one step, and returns those overwritten. */
  public List<Table> change(List<Table> removed, List<Table> added) {
    synchronized (account) {
      added.forEach(table -> requireSchemaOf(table.name()));
      removed.forEach(table -> home(table.lifetime()).remove(table.name()));
      List<Table> overwritten = new ArrayList<>();
      for (Table table : added) {
        table.altered().set(Instant.now());
        Table old = home(table.lifetime()).put(table.name(), table);
        if (old != null) {
          overwritten.add(old);
        }
      }
      return overwritten;
    }
  }

  /** The DuckDB sequence behind the Snowflake sequence of this qualified name. */
  public @Nullable String sequence(ObjectName name) {
    synchronized (account) {
      return account.sequences.get(name);
    }
  }

  /** The qualified names of all sequences, in order. */
  public List<ObjectName> sequences() {
    synchronized (account) {
      return account.sequences.keySet().stream()
          .sorted(Comparator.comparing(ObjectName::toString))
          .toList();
    }
  }

  /** Gives a Snowflake sequence its DuckDB sequence, or with null removes it. */
  public void setSequence(ObjectName name, @Nullable String storage) {
    synchronized (account) {
      account.sequences.compute(name, (unused, old) -> storage);
    }
  }

  /** A name that no DuckDB table or sequence has had. */
  public String newStorageName() {
    synchronized (account) {
      return "stored_" + ++account.storageNames;
    }
  }

  /** Frees the rows of a table that has left the catalog. */
  public static void dropStorage(Table table, Statement duck) throws SQLException {
    if (!table.isView()) {
      duck.execute("DROP TABLE IF EXISTS " + table.storage());
    }
  }

  private void dropAll(Predicate<Table> doomed, Statement duck) throws SQLException {
    List<Table> tables = tables().stream().filter(doomed).toList();
    change(tables, List.of());
    for (Table table : tables) {
      dropStorage(table, duck);
    }
  }

  private Map<ObjectName, Table> home(Table.Lifetime lifetime) {
    return lifetime == Table.Lifetime.TEMPORARY ? temporary : account.tables;
  }

  private Set<String> schemasOf(String database) {
    Set<String> schemas = account.schemas.get(database);
    if (schemas == null) {
      throw SqlError.doesNotExist("Database", ObjectName.of(database));
    }
    return schemas;
  }
}
