package dev.snowtag.core.internal.loading;

import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.jdbc.ReportRow;
import dev.snowtag.core.internal.stage.FileOptions;
import dev.snowtag.core.internal.stage.FileType;
import dev.snowtag.core.internal.stage.Load;
import dev.snowtag.core.internal.stage.StagePath;
import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.DataTypes;
import dev.snowtag.core.types.DecimalType;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import dev.snowtag.sqltext.SqlStrings;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Asks Snowflake's INFER_SCHEMA for the columns of staged files. */
public final class SchemaInference {
  private SchemaInference() {}

  /** The load with its schema, and with the separator that a CSV header shows. */
  public static Load complete(QueryRunner runner, Load load) {
    if (load.type() == FileType.XML) {
      throw new IllegalArgumentException(
          "Snowflake infers no schema for XML. Read the column $1 with xmlget.");
    }
    return runner.action("inferSchema", () -> infer(runner, load));
  }

  private static Load infer(QueryRunner runner, Load load) {
    if (load.options().has("PATTERN")) {
      // The files that a pattern leaves out must not shape the schema.
      throw new IllegalArgumentException(
          "Snowflake cannot infer a schema from a PATTERN. Use FILES or a narrower path.");
    }
    boolean headerShowsSeparator =
        load.options().isTrue("PARSE_HEADER")
            && !load.options().has("FIELD_DELIMITER")
            && !load.options().has("FILES")
            && !load.options().has("FORMAT_NAME");
    Load named = StageListing.narrow(runner, load);
    Map<String, ?> separator =
        headerShowsSeparator
            ? Map.of("FIELD_DELIMITER", separator(runner, named, load.path()))
            : Map.of();
    return load.with(separator).with(ask(runner, named.with(separator)));
  }

  /** The one separator that the first line has outside quotes. */
  private static String separator(QueryRunner runner, Load load, StagePath given) {
    FileOptions wholeLines =
        load.options()
            .only(Set.of("COMPRESSION", "ENCODING", "RECORD_DELIMITER")::contains)
            .with("FIELD_DELIMITER", "NONE")
            .with("FIELD_OPTIONALLY_ENCLOSED_BY", "NONE");
    String format =
        StagedFiles.fileFormat(runner, new Load(load.path(), FileType.CSV, wholeLines, null));
    // A query of a stage takes no FILES.
    String files =
        load.options().has("FILES")
            ? ", PATTERN => "
                + SqlStrings.quote(StagePath.pattern(StageListing.of(runner, given).namedFiles()))
            : "";
    List<ReportRow> first =
        runner.report(
            "SELECT $1 AS HEADER FROM %s (FILE_FORMAT => %s%s) WHERE METADATA$FILE_ROW_NUMBER = 1 LIMIT 1"
                .formatted((files.isEmpty() ? load.path() : given).sql(), format, files));
    String header = first.isEmpty() ? "" : first.get(0).text("header").replaceAll("\"[^\"]*\"", "");
    List<String> separators = Stream.of(",", ";", "\t", "|").filter(header::contains).toList();
    if (separators.size() > 1) {
      throw new IllegalArgumentException(
          "The header of "
              + load.path()
              + " has more than one kind of separator. Set the option FIELD_DELIMITER.");
    }
    return separators.isEmpty() ? "," : separators.get(0);
  }

  private static StructType ask(QueryRunner runner, Load load) {
    FileColumns files = new FileColumns(runner, load);
    List<ReportRow> columns = files.infer("");
    if (FileColumns.spellingsDiffer(columns)) {
      // Only Snowflake can say which type holds the values of both spellings.
      columns = files.infer(", IGNORE_CASE => TRUE");
    }
    if (columns.isEmpty()) {
      throw new IllegalArgumentException(
          "Cannot infer a schema: " + load.path() + " has no " + load.type() + " file with data.");
    }
    return new StructType(columns.stream().map(SchemaInference::field).toArray(StructField[]::new));
  }

  private static StructField field(ReportRow column) {
    return new StructField(
        Identifiers.quote(FileColumns.folded(column.text("column_name"))),
        type(column.text("type")));
  }

  /** Numbers get all 38 digits, so that a table made from this schema takes later files too. */
  private static DataType type(String sql) {
    String[] parts = sql.split("[(), ]+", -1);
    return switch (parts[0]) {
      case "NUMBER" ->
          parts.length < 4 || parts[2].equals("0")
              ? DataTypes.LongType
              : DataTypes.createDecimalType(DecimalType.MAX_PRECISION, Integer.parseInt(parts[2]));
      case "REAL", "FLOAT", "DOUBLE" -> DataTypes.DoubleType;
      case "TEXT", "VARCHAR" -> DataTypes.StringType;
      case "BOOLEAN" -> DataTypes.BooleanType;
      case "BINARY" -> DataTypes.BinaryType;
      case "DATE" -> DataTypes.DateType;
      case "TIME" -> DataTypes.TimeType;
      case "TIMESTAMP_NTZ" -> DataTypes.TimestampNtzType;
      case "TIMESTAMP_LTZ" -> DataTypes.TimestampLtzType;
      case "TIMESTAMP_TZ" -> DataTypes.TimestampTzType;
      case "ARRAY" -> DataTypes.createArrayType(DataTypes.VariantType);
      case "OBJECT" -> DataTypes.createMapType(DataTypes.StringType, DataTypes.VariantType);
      default -> DataTypes.VariantType;
    };
  }
}
