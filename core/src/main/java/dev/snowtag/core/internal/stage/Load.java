package dev.snowtag.core.internal.stage;

import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.DataTypes;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import dev.snowtag.sqltext.SqlStrings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Staged files and how to read them, and the SQL that does so.
 *
 * @param options those of the format, of COPY and of the choice of files, together
 * @param schema null where each record is one variant
 */
public record Load(
    StagePath path, FileType type, FileOptions options, @Nullable StructType schema) {
  /** An option of ours, which Snowflake never sees. */
  public static final String IGNORE_UNKNOWN_COLUMNS = "IGNORE_UNKNOWN_COLUMNS";

  private static final Set<String> CHOICES = Set.of("FILES", "PATTERN", IGNORE_UNKNOWN_COLUMNS);
  private static final Set<String> COPY_OPTIONS =
      Set.of(
          "ON_ERROR",
          "SIZE_LIMIT",
          "PURGE",
          "RETURN_FAILED_ONLY",
          "MATCH_BY_COLUMN_NAME",
          "ENFORCE_LENGTH",
          "TRUNCATECOLUMNS",
          "FORCE",
          "LOAD_UNCERTAIN_FILES",
          "LOAD_MODE");

  private static final int MAX_SPELLINGS = 3;

  public Load with(Map<String, ?> moreOptions) {
    return new Load(path, type, options.with(moreOptions), schema);
  }

  public Load with(StagePath newPath) {
    return new Load(newPath, type, options, schema);
  }

  public Load with(StructType newSchema) {
    return new Load(path, type, options, newSchema);
  }

  /** The columns of the DataFrame. */
  public StructType columns() {
    return schema != null
        ? schema
        : StructType.create(new StructField("$1", DataTypes.VariantType));
  }

  /** Whether fields go to the columns of their names, and not by position. */
  public boolean matchesByName() {
    return type == FileType.CSV ? options.isTrue("PARSE_HEADER") : schema != null;
  }

  public boolean saysWhetherThereIsAHeader() {
    return options.has("PARSE_HEADER") || options.has("SKIP_HEADER") || options.has("FORMAT_NAME");
  }

  /**
   * Whether the files must be loaded to be read. A query of a stage takes no options of COPY, and
   * in CSV it ignores date formats, does not count fields and does not say where a bad value is.
   */
  public boolean needsCopy() {
    return type == FileType.CSV
        || options.has("FILES")
        || !options.only(COPY_OPTIONS::contains).isEmpty();
  }

  /** The format's options, with defaults under which files read as they were meant. */
  public FileOptions format() {
    FileOptions format = options.only(key -> !COPY_OPTIONS.contains(key) && !CHOICES.contains(key));
    if (format.has("FORMAT_NAME")) {
      return format;
    }
    return switch (type) {
      case CSV ->
          format
              .orDefault("FIELD_OPTIONALLY_ENCLOSED_BY", "\"")
              // With one column, a blank line may be a NULL.
              .orDefault("SKIP_BLANK_LINES", schema == null || schema.size() > 1);
      case PARQUET ->
          (has(DataTypes.BinaryType::equals) ? format.orDefault("BINARY_AS_TEXT", false) : format)
              .orDefault("USE_LOGICAL_TYPE", true)
              .orDefault("NULL_IF", List.of());
      case XML -> format;
      // These formats have a null of their own, so no text stands for it.
      default -> format.orDefault("NULL_IF", List.of());
    };
  }

  /** A query of the files themselves. The format's name is a string constant. */
  public String select(String formatName) {
    StringJoiner values = new StringJoiner(", ");
    for (StructField column : columns()) {
      String value =
          schema == null
              ? "$1::VARIANT"
              : typed("GET_IGNORE_CASE($1, " + key(column) + ")", column);
      values.add(value + " AS " + column.columnIdentifier().quotedName());
    }
    String pattern = options.sql("PATTERN").map(sql -> ", PATTERN => " + sql).orElse("");
    return "SELECT %s FROM %s (FILE_FORMAT => %s%s)"
        .formatted(values, path.sql(), formatName, pattern);
  }

  /** The SQL for a column that a transformation names: a field by number, or one of the schema. */
  public String field(String exactName) {
    if (exactName.matches("\\$\\d+|METADATA\\$\\w+")) {
      return exactName;
    }
    // Under a parsed header, the schema says nothing of the fields' order.
    if (schema == null || options.isTrue("PARSE_HEADER")) {
      throw new IllegalArgumentException(
          "A transformation of these files names fields by number, as $1, and not as "
              + exactName
              + ".");
    }
    int index = schema.fieldIndex(Identifiers.quote(exactName));
    StructField column = schema.get(index);
    return type == FileType.CSV
        ? "$" + (index + 1) + "::" + column.dataType().sql()
        : typed(member(column), column);
  }

  /**
   * A member by its name in any case. COPY has no GET_IGNORE_CASE, so other spellings are found in
   * the record's text, where the first few may belong to inner objects.
   */
  private static String member(StructField column) {
    String name = column.columnIdentifier().exactName();
    String spelling =
        SqlStrings.quote("\"(" + name.replaceAll("[\\p{Punct}&&[^_]]", "\\\\$0") + ")\":");
    String value = "NULL";
    for (int occurrence = MAX_SPELLINGS; occurrence > 0; occurrence--) {
      value =
          "NVL(GET($1, REGEXP_SUBSTR(TO_VARCHAR($1), %s, 1, %d, 'ie')), %s)"
              .formatted(spelling, occurrence, value);
    }
    return "NVL(GET($1, %s), NVL(GET($1, %s), %s))"
        .formatted(key(column), SqlStrings.quote(name.toLowerCase(Locale.ROOT)), value);
  }

  private static String key(StructField column) {
    return SqlStrings.quote(column.columnIdentifier().exactName());
  }

  /** Snowflake writes a semi-structured value to Parquet as JSON text. */
  private String typed(String member, StructField column) {
    if (column.dataType().sql().startsWith("GEO")) {
      return "TO_" + column.dataType().sql() + "(" + member + "::STRING)";
    }
    String value =
        type == FileType.PARQUET && isSemiStructured(column.dataType())
            ? "IFF(IS_ARRAY(%1$s) OR IS_OBJECT(%1$s) OR CHECK_JSON(%1$s::STRING) IS NOT NULL, %1$s, PARSE_JSON(IFF(CHECK_JSON(%1$s::STRING) IS NULL, %1$s::STRING, NULL)))"
                .formatted(member)
            : member;
    return value + "::" + column.dataType().sql();
  }

  private boolean has(Predicate<DataType> test) {
    return StreamSupport.stream(columns().spliterator(), false)
        .map(StructField::dataType)
        .anyMatch(test);
  }

  private static boolean isSemiStructured(DataType type) {
    return Set.of("VARIANT", "ARRAY", "OBJECT").contains(type.sql());
  }

  /**
   * The COPY statement.
   *
   * @param columns quoted names of the table's columns, or none for all
   * @param transformations SQL for each column, or none to load the fields as they are
   */
  public String copyInto(String table, List<String> columns, List<String> transformations) {
    FileOptions copy = options.only(COPY_OPTIONS::contains);
    FileOptions format = format();
    boolean plain = columns.isEmpty() && transformations.isEmpty();

    if (plain
        && schema != null
        && type == FileType.PARQUET
        && has(Load::isSemiStructured)
        && !copy.has("MATCH_BY_COLUMN_NAME")) {
      List<String> names = new ArrayList<>();
      schema.forEach(column -> names.add(column.columnIdentifier().exactName()));
      return copyInto(
          table,
          names.stream().map(Identifiers::quote).toList(),
          names.stream().map(this::field).toList());
    } else if (matchesByName() && plain) {
      copy = copy.orDefault("MATCH_BY_COLUMN_NAME", "CASE_INSENSITIVE");
    } else if (format.isTrue("PARSE_HEADER")) {
      // Snowflake parses a header only to match by name.
      format = format.without("PARSE_HEADER").with("SKIP_HEADER", 1);
    }
    String source =
        transformations.isEmpty()
            ? path.sql()
            : "(SELECT " + String.join(", ", transformations) + " FROM " + path.sql() + ")";
    return "COPY INTO "
        + table
        + (columns.isEmpty() ? "" : " (" + String.join(", ", columns) + ")")
        + " FROM "
        + source
        + options.only("FILES"::equals).sql()
        + options.only("PATTERN"::equals).sql()
        + format.formatClause(type)
        + copy.sql();
  }
}
