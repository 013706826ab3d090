package dev.snowtag.core;

import static java.util.stream.Collectors.toSet;

import dev.snowtag.core.internal.compile.Catalog;
import dev.snowtag.core.internal.compile.Compiler;
import dev.snowtag.core.internal.expr.ExprSql;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.plan.Step;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.stage.FileOptions;
import dev.snowtag.core.internal.stage.FileType;
import dev.snowtag.core.internal.stage.StagePath;
import dev.snowtag.core.types.DataTypes;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A write of a DataFrame to staged files: its statement, and what must follow it. */
final class Unload {
  private static final Set<String> COPY_OPTIONS =
      Set.of("OVERWRITE", "SINGLE", "MAX_FILE_SIZE", "INCLUDE_QUERY_ID", "DETAILED_OUTPUT");
  private static final StructType SUMMARY =
      StructType.create(
          new StructField("\"rows_unloaded\"", DataTypes.LongType),
          new StructField("\"input_bytes\"", DataTypes.LongType),
          new StructField("\"output_bytes\"", DataTypes.LongType));

  private final DataFrame frame;
  private final FileType type;
  private final StagePath path;
  private final @Nullable Object partition;
  private final FileOptions options;
  private final boolean overwrites;
  private @Nullable OldFiles old;

  /** The options' keys are in upper case. */
  Unload(
      DataFrame frame,
      FileType type,
      String path,
      @Nullable SaveMode mode,
      Map<String, Object> all) {
    if (mode == SaveMode.Append || mode == SaveMode.Ignore) {
      throw new IllegalArgumentException(
          "Files are written in the mode ErrorIfExists or Overwrite, not " + mode + ".");
    }
    Map<String, Object> given = new LinkedHashMap<>(all);
    this.frame = frame;
    this.type = type;
    this.path = StagePath.parse(path);
    this.partition = given.remove("PARTITION BY");
    this.options = FileOptions.NONE.with(given);
    this.overwrites = mode == SaveMode.Overwrite || options.isTrue("OVERWRITE");
  }

  /** Call it in an action. */
  Sql statement() {
    FileOptions copy = options.only(COPY_OPTIONS::contains).without("OVERWRITE");
    if (overwrites && !hasUniqueNames()) {
      copy = copy.with("OVERWRITE", true);
    }
    StagePath target = path;
    if (!options.isTrue("SINGLE") && (overwrites || !path.isFolder())) {
      OldFiles found =
          new OldFiles(frame.session().runner(), path, options.isTrue(OldFiles.REMOVE_OPTION));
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
  WriteFileResult finish(RowCursor report) {
    Row[] rows = report.readAll();
    if (old == null) {
      return new WriteFileResult(report.schema(), rows);
    }
    old.settle(
        Arrays.stream(rows)
            .map(file -> Reports.text(file, "file_name").replaceFirst(".*/", ""))
            .collect(toSet()));
    if (options.isTrue("DETAILED_OUTPUT")) {
      return new WriteFileResult(report.schema(), rows);
    }
    @Nullable Object[] summary = {total(rows, "row_count"), null, total(rows, "file_size")};
    return new WriteFileResult(SUMMARY, new Row[] {new Row(summary, SUMMARY)});
  }

  private static long total(Row[] files, String column) {
    return Arrays.stream(files).mapToLong(file -> Reports.count(file, column)).sum();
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
    QueryRunner runner = frame.session().runner();
    Catalog catalog = runner.fresh();
    StructType schema =
        runner.describe(Compiler.forEmbedding(frame.plan(), catalog, Compiler.Commands.PRETEND));
    boolean oneValue =
        schema.size() == 1 && Cells.kind(schema.get(0).dataType()) == Cells.Kind.JSON;
    Plan plan = frame.plan();
    if (type != FileType.JSON || (partition == null && !oneValue)) {
      boolean marksNull = !options.has("NULL_IF") && !options.has("FORMAT_NAME");
      plan = Plan.of(new Step.Project(FileValues.of(schema, type, marksNull)), plan);
    }
    return Compiler.forEmbedding(plan, catalog, Compiler.Commands.RUN);
  }

  private String partitionClause() {
    if (partition == null) {
      return "";
    }
    Column key =
        partition instanceof Column column ? column : Functions.sqlExpr(partition.toString());
    return " PARTITION BY " + ExprSql.of(key.expr());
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
