package dev.snowtag.core.internal.tables;

import static java.util.stream.Collectors.joining;

import dev.snowtag.core.internal.compile.Compiler;
import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.jdbc.Scratch;
import dev.snowtag.core.internal.jdbc.TemporaryObjects;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.text.ColumnOrder;
import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Saves rows as a table or a view. */
public final class TableSaves {

  /** What to do if the table exists. */
  public enum Mode {
    APPEND,
    OVERWRITE,
    ERRORIFEXISTS,
    IGNORE
  }

  private final QueryRunner runner;
  private final String table;
  private final SaveOptions options;
  private final Sql query;

  private TableSaves(QueryRunner runner, Plan rows, String table, SaveOptions options) {
    this.options = options;
    this.runner = runner;
    this.table = table;
    this.query = query(runner, rows, Compiler.Commands.RUN);
  }

  /** Call it in an action: for an append, it creates the table if there is none. */
  public static Sql prepare(
      QueryRunner runner, Plan rows, String name, Mode mode, Map<String, Object> options) {
    TableSaves save =
        new TableSaves(runner, rows, Identifiers.objectName(name), SaveOptions.of(options));
    return switch (mode) {
      case OVERWRITE -> save.overwrite();
      case ERRORIFEXISTS -> save.createUnlessExists(false);
      case IGNORE -> save.createUnlessExists(true);
      case APPEND -> save.append();
    };
  }

  /** Fills a temporary table, and gives its name. */
  public static String cache(QueryRunner runner, Plan rows) {
    Sql query = query(runner, rows, Compiler.Commands.RUN);
    Scratch.requireNoTransaction(runner, "Caching needs a temporary table");
    String table = runner.temporaryObjects().newName("TABLE");
    runner.execute(query.between("CREATE TEMPORARY TABLE " + table + " AS ", ""));
    return table;
  }

  public static void createView(QueryRunner runner, Plan rows, String view, boolean temporary) {
    Sql query = query(runner, rows, Compiler.Commands.REFUSE);
    if (!temporary && TemporaryObjects.areUsedBy(query)) {
      throw new IllegalArgumentException(
          "The view would break when this session ends, as it reads cached or uploaded rows,"
              + " or a temporary function or file format. Use saveAsTable or"
              + " createOrReplaceTempView.");
    }
    Scratch.requireNoTransaction(runner, "This makes a view");
    runner.execute(
        query.between(
            "CREATE OR REPLACE " + (temporary ? "TEMPORARY VIEW " : "VIEW ") + view + " AS ", ""));
  }

  private static Sql query(QueryRunner runner, Plan rows, Compiler.Commands commands) {
    return Compiler.forEmbedding(rows, runner.fresh(), commands);
  }

  private Sql overwrite() {
    if (Scratch.inTransaction(runner)) {
      String columns = Scratch.columns(runner.describe(query), false);
      if (options.tableKind().isPresent()
          || StoredTable.columns(runner, table)
              .filter(old -> Scratch.columns(old, false).equals(columns))
              .isEmpty()) {
        throw Scratch.wouldCommit("Overwriting " + table + " with these columns needs a new table");
      }
      return query.between("INSERT OVERWRITE INTO " + table + " ", "");
    }
    Optional<StoredTable> old = StoredTable.find(runner, table);
    String kind = options.tableKind().or(() -> old.map(StoredTable::kind)).orElse("TABLE");
    if (old.isPresent()
        && !kind.startsWith("TEMPORARY")
        && (old.get().isTemporary() || StoredTable.isHiddenByView(runner, table))) {
      throw new IllegalStateException(
          table
              + " is a temporary view or table here, and hides any table that would be replaced. Drop it first.");
    }
    return create("OR REPLACE " + kind);
  }

  /**
   * It asks first, since CREATE overlooks a temporary table and commits even if it does nothing.
   */
  private Sql createUnlessExists(boolean ignore) {
    if (StoredTable.columns(runner, table).isEmpty()) {
      Scratch.requireNoTransaction(runner, "There is no table " + table);
      return create(options.tableKind().orElse("TABLE") + (ignore ? " IF NOT EXISTS" : ""));
    } else if (ignore) {
      return Sql.of("SELECT 1");
    }
    throw runner.errors().alreadyExists(table);
  }

  private Sql create(String what) {
    return query.between("CREATE " + what + " " + table + StoredTable.INFERRED_CLAUSE + " AS ", "");
  }

  private Sql append() {
    StructType given = runner.describe(query);
    StructType stored = StoredTable.columns(runner, table).orElse(null);
    if (stored == null) {
      Scratch.requireNoTransaction(runner, "The append needs a table " + table);
      // Not AS SELECT, which would make text columns only as wide as the first rows need.
      runner.execute(
          "CREATE "
              + options.tableKind().orElse("TABLE")
              + " IF NOT EXISTS "
              + table
              + " "
              + Scratch.columns(given, false)
              + StoredTable.INFERRED_CLAUSE);
      stored = given;
    } else if (options.columnOrder().isEmpty()) {
      requireSameOrder(
          given,
          stored,
          table,
          "Set the option columnOrder to name, or to index if that is meant.");
    }
    boolean byName = options.columnOrder().equals("name");
    List<StructField> values = fields(given);
    List<StructField> targets = targets(given, stored, byName);
    boolean guarded =
        narrowed(
                    values,
                    targets,
                    (value, column) ->
                        Narrowing.mayBend(value, column) || Narrowing.mayNotReturn(value, column))
                .isPresent()
            && StoredTable.hasInferredTypes(runner, table);
    String columns =
        byName
            ? values.stream()
                .map(field -> field.columnIdentifier().quotedName())
                .collect(joining(", ", " (", ")"))
            : "";
    return (guarded ? Narrowing.guard(query, values, targets) : query)
        .between("INSERT INTO " + table + columns + " ", "");
  }

  /** Refuses to fill a column, by position, from one that has another column's name. */
  public static void requireSameOrder(
      StructType given, StructType stored, String table, String wayOut) {
    OptionalInt moved = ColumnOrder.firstMoved(List.of(given.names()), List.of(stored.names()));
    if (moved.isPresent()) {
      throw new IllegalArgumentException(
          "By position, %s would go into the column %s of %s: the rows have (%s), and the table has (%s). %s"
              .formatted(
                  given.get(moved.getAsInt()).name(),
                  stored.get(moved.getAsInt()).name(),
                  table,
                  String.join(", ", given.names()),
                  String.join(", ", stored.names()),
                  wayOut));
    }
  }

  /** The column that takes each value. A value that has none stands for itself. */
  public static List<StructField> targets(StructType given, StructType stored, boolean byName) {
    if (byName) {
      return fields(given).stream()
          .map(field -> stored.nameToField(field.name()).orElse(field))
          .toList();
    }
    return fields(given.size() == stored.size() ? stored : given);
  }

  /** The first column that may not hold all its values. */
  public static Optional<StructField> narrowed(
      List<StructField> values, List<StructField> targets, BiPredicate<DataType, DataType> bends) {
    return IntStream.range(0, values.size())
        .filter(i -> bends.test(values.get(i).dataType(), targets.get(i).dataType()))
        .mapToObj(targets::get)
        .findFirst();
  }

  public static List<StructField> fields(StructType schema) {
    return IntStream.range(0, schema.size()).mapToObj(schema::get).toList();
  }
}
