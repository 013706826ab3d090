package dev.snowtag.core;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Call;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.expr.Expr.RawSql;
import dev.snowtag.core.internal.expr.ExprSql;
import dev.snowtag.core.internal.expr.Exprs;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.stage.CopyFunctions;
import dev.snowtag.core.internal.stage.Load;
import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Staged files as a DataFrame, which can also be loaded straight into a table.
 *
 * <p>By default one bad row fails the whole load, with its file and line, and leaves the table as
 * it was. The table remembers the files that it has loaded, and passes over them the next time.
 */
public final class CopyableDataFrame extends DataFrame {
  private final Load load;
  private final boolean inferred;

  CopyableDataFrame(Session session, Load load, boolean inferred) {
    super(session, StagedFiles.plan(session, load));
    this.load = load;
    this.inferred = inferred;
  }

  /** Loads the files. If there is no such table, it is made from the files' schema. */
  public CopyResult copyInto(String tableName) {
    return copyInto(tableName, new Column[0]);
  }

  /**
   * Loads an expression for each column of an existing table. In them, {@code col("$1")} is a
   * record's first field; the columns of this DataFrame can be named too.
   */
  public CopyResult copyInto(String tableName, Column[] transformations) {
    return copyInto(tableName, transformations, Map.of());
  }

  /** Loads with options, such as {@code FORCE} and {@code ON_ERROR}, over those of the reader. */
  public CopyResult copyInto(String tableName, Column[] transformations, Map<String, ?> options) {
    return copyInto(tableName, new String[0], transformations, options);
  }

  /** Loads into these columns alone. The others get their defaults. */
  public CopyResult copyInto(
      String tableName,
      String[] targetColumnNames,
      Column[] transformations,
      Map<String, ?> options) {
    return session()
        .runner()
        .action(
            "copyInto",
            () -> {
              Sql copy = prepare(tableName, targetColumnNames, transformations, options);
              return CopyResult.of(session().runner().rows(copy));
            });
  }

  @Override
  public CopyableDataFrameAsyncActor async() {
    return new CopyableDataFrameAsyncActor(this);
  }

  @Override
  public CopyableDataFrame clone() {
    return new CopyableDataFrame(session(), load, inferred);
  }

  /** Creates the table if need be, and gives the COPY statement. */
  Sql prepare(
      String tableName, String[] columns, Column[] transformations, Map<String, ?> options) {
    String table = Identifiers.objectName(tableName);
    if (columns.length > 0
        && transformations.length > 0
        && columns.length != transformations.length) {
      throw new IllegalArgumentException(
          "copyInto got %d columns but %d transformations."
              .formatted(columns.length, transformations.length));
    }
    List<String> values =
        Arrays.stream(transformations).map(column -> overFields(column.expr())).toList();
    Load files = StageListing.narrow(session().runner(), load.with(options));
    StructType schema = load.schema();
    if (schema != null && transformations.length == 0) {
      prepareTable(table, schema, files.matchesByName(), columns.length == 0);
    }
    return Sql.of(
        files.copyInto(
            table,
            Arrays.stream(columns).map(Identifiers::exact).map(Identifiers::quote).toList(),
            values));
  }

  /** Creates the table, or checks that the files' columns fit it. */
  private void prepareTable(String table, StructType schema, boolean byName, boolean allColumns) {
    QueryRunner runner = session().runner();
    StructType stored = StoredTable.columns(runner, table).orElse(null);
    if (stored == null) {
      Scratch.requireNoTransaction(session(), "There is no table " + table);
      runner.execute(
          "CREATE TABLE IF NOT EXISTS "
              + table
              + " "
              + Scratch.columns(schema, true)
              + (inferred ? StoredTable.INFERRED_CLAUSE : ""));
    } else if (allColumns) {
      if (!byName) {
        TableSaves.requireSameOrder(schema, stored, table, "Give copyInto the columns' names.");
      }
      Optional<StructField> narrowed =
          TableSaves.narrowed(
              TableSaves.fields(schema), TableSaves.targets(schema, stored, byName));
      if (narrowed.isPresent() && StoredTable.hasInferredTypes(runner, table)) {
        throw new QueryException(Narrowing.reason(narrowed.get()), null);
      }
    }
  }

  private String overFields(Expr transformation) {
    return ExprSql.of(
        Exprs.transform(
            transformation,
            node -> {
              if (node instanceof ColumnRef column) {
                return new RawSql(load.field(column.name()));
              }
              return node instanceof Call call ? CopyFunctions.documented(call) : node;
            }));
  }
}
