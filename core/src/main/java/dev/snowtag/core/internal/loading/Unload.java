package dev.snowtag.core.internal.loading;

import static java.util.stream.Collectors.toSet;

import dev.snowtag.core.internal.compile.Catalog;
import dev.snowtag.core.internal.compile.Compiler;
import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.ExprSql;
import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.jdbc.ReportRow;
import dev.snowtag.core.internal.jdbc.RowCursor;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.plan.Step;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.stage.FileOptions;
import dev.snowtag.core.internal.stage.FileType;
import dev.snowtag.core.internal.stage.StagePath;
import dev.snowtag.core.internal.values.Cells;
import dev.snowtag.core.types.DataTypes;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A write of a DataFrame to staged files: its statement, and what must follow it. */
public final class Unload {
  /** The option whose value is an expression. */
  public static final String PARTITION_BY = "PARTITION BY";

  private static final Set<String> COPY_OPTIONS =
      Set.of("OVERWRITE", "SINGLE", "MAX_FILE_SIZE", "INCLUDE_QUERY_ID", "DETAILED_OUTPUT");
  private static final StructType SUMMARY =
      StructType.create(
          new StructField("\"rows_unloaded\"", DataTypes.LongType),
          new StructField("\"input_bytes\"", DataTypes.LongType),
          new StructField("\"output_bytes\"", DataTypes.LongType));

  private final QueryRunner runner;
  private final Plan rows;
  private final FileType type;
  private final StagePath path;
  private final @Nullable Expr partition;
  private final FileOptions options;
  private final boolean overwrites;
  private @Nullable OldFiles old;

  /** The options' keys are in upper case. */
  public Unload(
      QueryRunner runner,
      Plan rows,
      FileType type,
      String path,
      boolean overwrite,
      Map<String, Object> all) {
    Map<String, Object> given = new LinkedHashMap<>(all);
    this.runner = runner;
    this.rows = rows;
    this.type = type;
    this.path = StagePath.parse(path);
    this.partition = (Expr) given.remove(PARTITION_BY);
    this.options = FileOptions.NONE.with(given);
    this.overwrites = overwrite || options.isTrue("OVERWRITE");
  }

  /** Call it in an action. */
  public Sql statement() {
    FileOptions copy = options.only(COPY_OPTIONS::contains).without("OVERWRITE");
    if (overwrites && !hasUniqueNames()) {
      copy = copy.with("OVERWRITE", true);
    }
    StagePath target = path;
    if (!options.isTrue("SINGLE") && (overwrites || !path.isFolder())) {
      OldFiles found = new OldFiles(runner, path, options.isTrue(OldFiles.REMOVE_OPTION));
      target = found.target();
      if (overwrites && found.exist()) {
        found.requireReplaceable(this::mayReplace);
        old = found;
        copy = copy.with("DETAILED_OUTPUT", true);
      }
    }
    // Without a header, Parquet's columns lose their names.
    boolean header = options.has("HEADER") ? options.isTrue("HEADER") : type == FileType.PARQUET;
    FileOptions format =
        options.without("HEADER", OldFiles.REMOVE_OPTION).only(key -> !COPY_OPTIONS.contains(key));
    return query()
        .between(
            "COPY INTO " + target.sql() + " FROM (",
            ")"
                + partitionClause()
                + withDefaults(format).formatClause(type)
                + copy.sql()
                + (header ? " HEADER = TRUE" : ""));
  }

  /** Reads the statement's report, and deals with the files that it did not replace. */
  public <T> T finish(
      RowCursor report, BiFunction<StructType, List<@Nullable Object[]>, T> result) {
    List<ReportRow> files = report.readReport();
    if (old != null) {
      old.settle(
          files.stream()
              .map(file -> file.text("file_name").replaceFirst(".*/", ""))
              .collect(toSet()));
    }
    if (old == null || options.isTrue("DETAILED_OUTPUT")) {
      return result.apply(report.schema(), files.stream().map(ReportRow::values).toList());
    }
    @Nullable Object[] summary = {total(files, "row_count"), null, total(files, "file_size")};
    return result.apply(SUMMARY, Collections.singletonList(summary));
  }

  private static long total(List<ReportRow> files, String column) {
    return files.stream().mapToLong(file -> file.count(column)).sum();
  }

  /** Such names hold the query's ID, so they replace nothing, and Snowflake refuses OVERWRITE. */
  private boolean hasUniqueNames() {
    return partition != null || options.isTrue("INCLUDE_QUERY_ID");
  }

  private boolean mayReplace(String name) {
    boolean ownExtension = options.has("FILE_EXTENSION") || options.has("FORMAT_NAME");
    String prefix = path.isFolder() ? "data" : "(data|" + Pattern.quote(path.fileName()) + ")";
    return !hasUniqueNames()
        && name.matches(prefix + "_?\\d+_\\d+_\\d+[^/]*")
        && (ownExtension || name.contains("." + type.action()));
  }

  /** A JSON file holds one value for each row, so ordinary columns become an object. */
  private Sql query() {
    Catalog catalog = runner.fresh();
    StructType schema =
        runner.describe(Compiler.forEmbedding(rows, catalog, Compiler.Commands.PRETEND));
    boolean oneValue =
        schema.size() == 1 && Cells.kind(schema.get(0).dataType()) == Cells.Kind.JSON;
    Plan plan = rows;
    if (type != FileType.JSON || (partition == null && !oneValue)) {
      boolean marksNull = !options.has("NULL_IF") && !options.has("FORMAT_NAME");
      plan = Plan.of(new Step.Project(FileValues.of(schema, type, marksNull)), plan);
    }
    return Compiler.forEmbedding(plan, catalog, Compiler.Commands.RUN);
  }

  private String partitionClause() {
    return partition == null ? "" : " PARTITION BY " + ExprSql.of(partition);
  }

  /** Snowflake's own defaults would mix up NULL and empty text, and cut fractions of a second. */
  private FileOptions withDefaults(FileOptions format) {
    if (type != FileType.CSV || format.has("FORMAT_NAME")) {
      return format;
    }
    return format
        .orDefault("FIELD_OPTIONALLY_ENCLOSED_BY", "\"")
        .orDefault("DATE_FORMAT", "YYYY-MM-DD")
        .orDefault("TIME_FORMAT", FileValues.TIME_FORMAT)
        .orDefault("TIMESTAMP_FORMAT", FileValues.TIMESTAMP_FORMAT);
  }
}
