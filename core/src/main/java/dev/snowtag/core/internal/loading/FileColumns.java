package dev.snowtag.core.internal.loading;

import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.jdbc.ReportRow;
import dev.snowtag.core.internal.stage.Load;
import dev.snowtag.sqltext.SqlStrings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The columns that staged files have, as INFER_SCHEMA tells them. */
final class FileColumns {
  private final QueryRunner runner;
  private final Load load;
  private final String format;

  FileColumns(QueryRunner runner, Load load) {
    this.runner = runner;
    this.load = load;
    this.format = StagedFiles.fileFormat(runner, load);
  }

  /** Names are matched in any letter case. */
  static String folded(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  /** A row for each column. Each further argument starts with a comma. */
  List<ReportRow> infer(String moreArguments) {
    return infer(load, moreArguments);
  }

  private List<ReportRow> infer(Load files, String moreArguments) {
    return runner.report(
        "SELECT COLUMN_NAME, TYPE, FILENAMES FROM TABLE(INFER_SCHEMA(LOCATION => %s, FILE_FORMAT => %s%s%s)) ORDER BY ORDER_ID"
            .formatted(
                SqlStrings.quote(files.path().toString()),
                format,
                files.options().sql("FILES").map(names -> ", FILES => " + names).orElse(""),
                moreArguments));
  }

  /** Each CSV file's header, by the file's name. */
  Map<String, List<String>> headers() {
    List<ReportRow> columns = new ArrayList<>();
    for (Load files : StageListing.withoutPattern(runner, load)) {
      columns.addAll(infer(files, ", MAX_RECORDS_PER_FILE => 1"));
    }
    return byFile(columns);
  }

  /** Whether files spell one name in different letter case. Within one file, that is refused. */
  static boolean spellingsDiffer(List<ReportRow> columns) {
    byFile(columns).forEach(FileColumns::requireDistinct);
    return columns.stream().map(column -> folded(column.text("column_name"))).distinct().count()
        < columns.size();
  }

  static void requireDistinct(String file, List<String> names) {
    Map<String, String> spellings = new HashMap<>();
    for (String name : names) {
      String other = spellings.put(folded(name), name);
      if (other != null) {
        throw new IllegalArgumentException(
            ("%s has both %s and %s. Names are matched in any letter case, so one would be lost."
                    + " Read CSV by position, with a schema and SKIP_HEADER, and other formats"
                    + " as the variant $1.")
                .formatted(file, SqlStrings.quote(other), SqlStrings.quote(name)));
      }
    }
  }

  private static Map<String, List<String>> byFile(List<ReportRow> columns) {
    Map<String, List<String>> names = new LinkedHashMap<>();
    for (ReportRow column : columns) {
      for (String file : column.text("filenames").split(", ", -1)) {
        names.computeIfAbsent(file, unused -> new ArrayList<>()).add(column.text("column_name"));
      }
    }
    return names;
  }
}
