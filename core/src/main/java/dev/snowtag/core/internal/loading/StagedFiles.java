package dev.snowtag.core.internal.loading;

import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.jdbc.RowReader;
import dev.snowtag.core.internal.jdbc.Scratch;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.plan.Step;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.stage.FileOptions;
import dev.snowtag.core.internal.stage.Load;
import dev.snowtag.core.types.DataTypes;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import dev.snowtag.sqltext.SqlStrings;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Makes staged files queryable. Nothing is sent before the first action. */
public final class StagedFiles {
  private static final StructType ONE_VARIANT =
      StructType.create(new StructField("RECORD", DataTypes.VariantType));

  private StagedFiles() {}

  public static Plan plan(QueryRunner runner, Load load, boolean inferred) {
    Supplier<Sql> query =
        Scratch.once(
            () -> {
              Load named = StageListing.narrow(runner, load);
              if (!inferred) {
                UnknownColumns.refuseInRead(runner, named);
              }
              return Sql.of(
                  named.needsCopy()
                      ? loaded(runner, named)
                      : named.select(fileFormat(runner, named)));
            });
    return Plan.of(new Step.Select(query, RowReader.asResult(load.columns())));
  }

  /**
   * The name, as a string constant, of a file format that reads these files. Outside COPY,
   * Snowflake takes a format only by name: the user's, or a temporary one.
   */
  static String fileFormat(QueryRunner runner, Load load) {
    Optional<String> named = load.options().sql("FORMAT_NAME");
    if (named.isPresent()) {
      return named.get();
    }
    Scratch.requireNoTransaction(runner, "Reading these files needs a file format");
    String name = runner.temporaryObjects().newName("FILE FORMAT");
    runner.execute(
        "CREATE TEMPORARY FILE FORMAT " + name + " TYPE = " + load.type() + load.format().sql());
    return SqlStrings.quote(name);
  }

  /** Loads the files into a temporary table, and gives a query of it. */
  private static String loaded(QueryRunner runner, Load load) {
    StructType schema = load.schema();
    // PURGE is for copyInto: here it would leave the only copy of the rows in a temporary table.
    FileOptions options = load.options().without("PURGE");
    if (schema == null) {
      // Matching by name would leave the one variant column empty.
      options = options.without("MATCH_BY_COLUMN_NAME");
    }
    Scratch.requireNoTransaction(runner, "Reading these files needs a temporary table");
    String table = runner.temporaryObjects().newName("TABLE");
    Sql copy =
        Sql.of(
            new Load(load.path(), load.type(), options, schema)
                .copyInto(table, List.of(), List.of()));
    Scratch.createAndFill(
        runner,
        table,
        schema == null ? ONE_VARIANT : schema,
        () -> CopyInto.report(runner.open(copy)));
    return "SELECT " + (schema == null ? "\"RECORD\" AS \"$1\"" : "*") + " FROM " + table;
  }
}
