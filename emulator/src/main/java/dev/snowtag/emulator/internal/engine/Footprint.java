package dev.snowtag.emulator.internal.engine;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What some work has touched, as seen in the SQL that it sent to DuckDB. */
final class Footprint {
  private static final Pattern VOLATILE =
      Pattern.compile(
          "(?i)\\b(?:(?:nextval|random|uuid\\w*|gen_random_uuid|now|get_current_timestamp|udf_\\w+)\\("
              + "|current_timestamp\\b|using sample\\b|tablesample\\b)");

  /** The catalog's name for a DuckDB table, with the verb that changes it if it is the first. */
  private static final Pattern TABLE =
      Pattern.compile("(^(?:INSERT INTO|UPDATE|DELETE FROM|MERGE INTO) )?(stored_\\d+)");

  final Set<String> read = new HashSet<>();
  final Set<String> changed = new HashSet<>();

  /** Whether it used values that would be others the next time. */
  boolean drewValues;

  /** Whether it reached past the statement that was watched. */
  boolean unknown;

  /** The same work, which leaves its footprint here. */
  <T> Duck.Work<T> of(Duck.Work<T> work) {
    return duck -> work.run(watched(duck, this::note));
  }

  /** The same work, of which only the changed tables are noted: that needs no scan of long SQL. */
  <T> Duck.Work<T> changesOf(Duck.Work<T> work) {
    return duck -> work.run(watched(duck, this::noteChange));
  }

  void add(Footprint other) {
    read.addAll(other.read);
    changed.addAll(other.changed);
    drewValues |= other.drewValues;
    unknown |= other.unknown;
  }

  /** Whether a query could tell that the work was done. */
  boolean mayAffect(String sql) {
    return unknown
        || TABLE.matcher(sql).results().anyMatch(table -> changed.contains(table.group(2)));
  }

  private void note(String sql) {
    drewValues |= VOLATILE.matcher(sql).find();
    noteChange(sql);
    TABLE
        .matcher(sql)
        .results()
        .filter(table -> !"INSERT INTO ".equals(table.group(1)))
        .forEach(table -> read.add(table.group(2)));
  }

  private void noteChange(String sql) {
    Matcher table = TABLE.matcher(sql);
    if (table.lookingAt()) {
      changed.add(table.group(2));
    }
  }

  private Statement watched(Statement duck, Consumer<String> watcher) {
    return (Statement)
        Proxy.newProxyInstance(
            Footprint.class.getClassLoader(),
            new Class<?>[] {Statement.class},
            (proxy, method, arguments) -> {
              if (arguments != null && arguments[0] instanceof String sql) {
                watcher.accept(sql);
              }
              unknown |= method.getName().equals("getConnection");
              try {
                return method.invoke(duck, arguments);
              } catch (InvocationTargetException e) {
                throw requireNonNull(e.getCause());
              }
            });
  }
}
