package dev.snowtag.core.internal.loading;

import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.jdbc.RowReader;
import dev.snowtag.core.internal.jdbc.Scratch;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.plan.Step;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.stage.FileOptions;
import dev.snowtag.core.internal.stage.FileType;
import dev.snowtag.core.internal.stage.StagePath;
import dev.snowtag.core.internal.values.Cells;
import dev.snowtag.core.internal.values.Records;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import dev.snowtag.sqltext.SqlStrings;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Makes a plan of local rows. Few rows travel in the SQL, which costs no request. More are uploaded
 * at once, through a stage to a temporary table, with little memory however many they are.
 */
public final class LocalData {
  private static final int INLINE_CHARS = 100_000;

  /** Inside a transaction no table can be created, so more rows travel in the SQL. */
  private static final int INLINE_CHARS_IN_TRANSACTION = 4_000_000;

  /** Snowflake takes 16,384 rows in one VALUES clause. */
  private static final int ROWS_PER_CLAUSE = 16_384;

  private final QueryRunner runner;
  private final StructType schema;
  private final Cells cells;
  private final Iterator<@Nullable Object[]> rest;
  private final List<@Nullable String[]> head = new ArrayList<>();
  private long headChars;

  /** Whether reading the rows runs the program's code, which may begin a transaction. */
  private final boolean runsProgram;

  private LocalData(
      QueryRunner runner,
      Iterator<@Nullable Object[]> rows,
      StructType schema,
      boolean runsProgram) {
    this.runsProgram = runsProgram;
    this.runner = runner;
    this.schema = schema;
    this.cells = new Cells(schema);
    this.rest = rows;
    Set<String> names = new HashSet<>();
    for (String name : schema.names()) {
      if (!names.add(name)) {
        throw new IllegalArgumentException("The schema has two columns named " + name + ".");
      }
    }
  }

  public static Plan plan(
      QueryRunner runner,
      Iterator<@Nullable Object[]> rows,
      StructType schema,
      boolean runsProgram) {
    Sql query = Sql.of(new LocalData(runner, rows, schema, runsProgram).query());
    return Plan.of(new Step.Select(() -> query, RowReader.asResult(schema)));
  }

  public static <R extends Record> Plan plan(
      QueryRunner runner, Collection<R> records, Class<R> type) {
    Records<R> mapping = new Records<>(type);
    return plan(
        runner, records.stream().map(mapping::toRow).iterator(), mapping.schema(records), false);
  }

  private String query() {
    if (fitsIn(INLINE_CHARS)) {
      return inline();
    }
    return runner.action(
        "createDataFrame",
        () -> {
          if (!Scratch.inTransaction(runner)) {
            return "SELECT * FROM " + upload();
          } else if (fitsIn(INLINE_CHARS_IN_TRANSACTION)) {
            return inline();
          }
          throw new IllegalStateException(
              "More than 4 MB of rows need a temporary table, and creating one would commit"
                  + " the open transaction. Call createDataFrame before it begins.");
        });
  }

  /** Reads rows until they end or pass the limit. */
  private boolean fitsIn(int maxChars) {
    while (headChars <= maxChars && rest.hasNext()) {
      @Nullable String[] texts = cells.next(rest.next());
      head.add(texts);
      for (String text : texts) {
        headChars += 4 + (text == null ? 0 : text.length());
      }
    }
    return headChars <= maxChars;
  }

  private String inline() {
    if (head.isEmpty()) {
      List<@Nullable String[]> nulls = new ArrayList<>();
      nulls.add(new String[schema.size()]);
      return select(nulls) + " WHERE FALSE";
    }
    StringJoiner union = new StringJoiner(" UNION ALL ");
    for (int start = 0; start < head.size(); start += ROWS_PER_CLAUSE) {
      union.add(select(head.subList(start, Math.min(start + ROWS_PER_CLAUSE, head.size()))));
    }
    return union.toString();
  }

  private String select(List<@Nullable String[]> rows) {
    StringBuilder sql = new StringBuilder("SELECT ");
    for (int i = 0; i < schema.size(); i++) {
      StructField field = schema.get(i);
      String text = "COLUMN" + (i + 1);
      String type = field.dataType().sql();
      String value =
          switch (cells.kind(i)) {
            case JSON -> "PARSE_JSON(" + text + ")::" + type;
            case BINARY -> "TO_BINARY(" + text + ", 'HEX')::" + type;
            case SHAPE -> "TO_" + type + "(" + text + ")";
            default -> text + "::" + type;
          };
      sql.append(i == 0 ? "" : ", ").append(value);
      sql.append(" AS ").append(field.columnIdentifier().quotedName());
    }
    String separator = " FROM VALUES (";
    for (@Nullable String[] row : rows) {
      for (int i = 0; i < row.length; i++) {
        sql.append(i == 0 ? separator : ", ").append(constant(row[i], cells.kind(i)));
      }
      sql.append(')');
      separator = ", (";
    }
    return sql.toString();
  }

  /**
   * Decimals and doubles go as text, because VALUES would first force them into one NUMBER type.
   */
  private static String constant(@Nullable String text, Cells.Kind kind) {
    if (text == null) {
      return "NULL";
    }
    return kind == Cells.Kind.WHOLE_NUMBER || kind == Cells.Kind.BOOLEAN
        ? text
        : SqlStrings.quote(text);
  }

  /** Uses the table's own stage, whose files go with the table. Gives the table's name. */
  private String upload() {
    try (TempDirectory directory = TempDirectory.create()) {
      try (CsvFiles files = new CsvFiles(directory.path(), cells)) {
        for (@Nullable String[] texts : head) {
          files.write(texts);
        }
        while (rest.hasNext()) {
          files.write(cells.next(rest.next()));
        }
      }
      if (runsProgram) {
        Scratch.requireNoTransaction(runner, "These rows need a temporary table");
      }
      String table = runner.temporaryObjects().newName("TABLE");
      StagePath stage = StagePath.ofTable(table);
      Scratch.createAndFill(
          runner,
          table,
          schema,
          () -> {
            FileOptions gzipped = FileOptions.NONE.with("AUTO_COMPRESS", false);
            new Transfers(runner)
                .put(directory.path() + File.separator + "*.csv.gz", stage, gzipped);
            runner.execute(
                "COPY INTO %s FROM %s%s PURGE = TRUE"
                    .formatted(table, stage.sql(), CsvFiles.FORMAT.formatClause(FileType.CSV)));
          });
      return table;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write the rows to a temporary file: " + e, e);
    }
  }
}
