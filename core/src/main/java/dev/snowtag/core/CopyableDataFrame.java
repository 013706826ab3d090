package dev.snowtag.core;

import dev.snowtag.core.internal.loading.CopyInto;
import dev.snowtag.core.internal.loading.StagedFiles;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.stage.Load;
import dev.snowtag.core.internal.text.Identifiers;
import java.util.Arrays;
import java.util.Map;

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
    super(session, StagedFiles.plan(session.runner(), load, inferred));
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
              return CopyResult.of(CopyInto.report(session().runner().open(copy)));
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
    return new CopyInto(session().runner(), load.with(options), inferred)
        .prepare(
            table,
            Arrays.stream(columns).map(Identifiers::exact).toList(),
            Column.exprs(transformations));
  }
}
