package dev.snowtag.core.internal.loading;

import static java.util.stream.Collectors.toSet;

import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.jdbc.Scratch;
import dev.snowtag.core.internal.stage.FileType;
import dev.snowtag.core.internal.stage.Load;
import dev.snowtag.core.internal.tables.TableSaves;
import dev.snowtag.core.types.StructType;
import dev.snowtag.sqltext.SqlStrings;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Guards a load by name, in which Snowflake drops a column that the table lacks without a word. */
final class UnknownColumns {
  private UnknownColumns() {}

  /** Refuses a column of the schema, or of a CSV header, that the table has no place for. */
  static void refuseInCopy(
      QueryRunner runner, Load load, boolean inferred, StructType stored, String table) {
    if (load.options().isTrue(Load.IGNORE_UNKNOWN_COLUMNS)) {
      return;
    }
    Set<String> places = folded(names(stored));
    refuse(load.path().toString(), names(load.columns()), places, table);
    if (!inferred) {
      headers(runner, load).forEach((file, names) -> refuse(file, names, places, table));
    }
  }

  /**
   * A schema may pick some of a file's columns. But a header that lacks one of them and has another
   * was probably renamed, and would read as NULL.
   */
  static void refuseInRead(QueryRunner runner, Load load) {
    if (load.options().isTrue(Load.IGNORE_UNKNOWN_COLUMNS)) {
      return;
    }
    Set<String> places = folded(names(load.columns()));
    headers(runner, load)
        .forEach(
            (file, names) -> {
              if (!folded(names).containsAll(places)) {
                refuse(file, names, places, "the schema");
              }
            });
  }

  private static Map<String, List<String>> headers(QueryRunner runner, Load load) {
    if (load.type() != FileType.CSV || !load.matchesByName()) {
      return Map.of();
    }
    Scratch.requireNoTransaction(
        runner,
        "Unless "
            + Load.IGNORE_UNKNOWN_COLUMNS
            + " is set, checking the headers needs a file format");
    Map<String, List<String>> headers = new FileColumns(runner, load).headers();
    headers.forEach(FileColumns::requireDistinct);
    return headers;
  }

  private static void refuse(String files, List<String> names, Set<String> places, String target) {
    for (String name : names) {
      if (!places.contains(FileColumns.folded(name))) {
        throw new IllegalArgumentException(
            ("The column %s of %s is not in %s, so its values would be dropped. Was it renamed? To"
                    + " leave such columns out, set the option %s.")
                .formatted(SqlStrings.quote(name), files, target, Load.IGNORE_UNKNOWN_COLUMNS));
      }
    }
  }

  private static List<String> names(StructType schema) {
    return TableSaves.fields(schema).stream()
        .map(field -> field.columnIdentifier().exactName())
        .toList();
  }

  private static Set<String> folded(List<String> names) {
    return names.stream().map(FileColumns::folded).collect(toSet());
  }
}
