package dev.snowtag.core.internal.loading;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Call;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.expr.Expr.RawSql;
import dev.snowtag.core.internal.expr.ExprSql;
import dev.snowtag.core.internal.expr.Exprs;
import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.jdbc.ReportRow;
import dev.snowtag.core.internal.jdbc.RowCursor;
import dev.snowtag.core.internal.jdbc.Scratch;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.stage.CopyFunctions;
import dev.snowtag.core.internal.stage.Load;
import dev.snowtag.core.internal.tables.Narrowing;
import dev.snowtag.core.internal.tables.StoredTable;
import dev.snowtag.core.internal.tables.TableSaves;
import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.types.DataTypes;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import dev.snowtag.sqltext.SqlStrings;
import java.util.List;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** Loads staged files straight into a table. Call it in an action. */
public final class CopyInto {
  private final QueryRunner runner;
  private final Load load;
  private final boolean inferred;

  /**
   * For some files.
   *
   * @param inferred whether their schema was inferred, and not declared
   */
  public CopyInto(QueryRunner runner, Load load, boolean inferred) {
    this.runner = runner;
    this.load = load;
    this.inferred = inferred;
  }

  /** Creates the table if need be, and gives the COPY statement. The columns' names are exact. */
  public Sql prepare(String table, List<String> columns, List<Expr> transformations) {
    List<String> values = transformations.stream().map(this::overFields).toList();
    Load files = StageListing.narrow(runner, load);
    StructType schema = load.schema();
    if (schema != null && values.isEmpty()) {
      prepareTable(table, schema, files, columns.isEmpty());
    }
    return Sql.of(files.copyInto(table, columns.stream().map(Identifiers::quote).toList(), values));
  }

  /** Reads COPY's report, and logs a warning for each file with rejected rows. */
  public static List<ReportRow> report(RowCursor cursor) {
    List<ReportRow> files = cursor.readReport();
    for (ReportRow file : files) {
      long rejected = file.count("rows_parsed") - file.count("rows_loaded");
      if (rejected > 0 || file.text("status").equals("LOAD_FAILED")) {
        // The error's text quotes the data, so it stays out of the log.
        LoggerFactory.getLogger("dev.snowtag.core.CopyResult")
            .warn(
                "COPY rejected {} of the {} rows of {}, the first in line {}",
                rejected,
                file.count("rows_parsed"),
                SqlStrings.quote(file.text("file")),
                file.count("first_error_line"));
      }
    }
    return files;
  }

  /** Creates the table, or checks that the files' columns fit it. */
  private void prepareTable(String table, StructType schema, Load files, boolean allColumns) {
    StructType stored = StoredTable.columns(runner, table).orElse(null);
    boolean byName = files.matchesByName();
    if (byName && allColumns) {
      UnknownColumns.refuseInCopy(runner, files, inferred, stored == null ? schema : stored, table);
    }
    if (stored == null) {
      Scratch.requireNoTransaction(runner, "There is no table " + table);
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
              TableSaves.fields(schema),
              TableSaves.targets(schema, stored, byName),
              // A column is inferred as text if it is empty, or else holds what COPY refuses.
              (value, column) ->
                  !(inferred && value.equals(DataTypes.StringType))
                      && Narrowing.mayBend(value, column));
      if (narrowed.isPresent() && StoredTable.hasInferredTypes(runner, table)) {
        throw runner.errors().of(Narrowing.reason(narrowed.get()), null);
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
