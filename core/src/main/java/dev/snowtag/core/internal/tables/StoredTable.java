package dev.snowtag.core.internal.tables;

import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.jdbc.ReportRow;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.types.StructType;
import dev.snowtag.sqltext.SqlStrings;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What Snowflake says of a table that is to be written.
 *
 * @param kind TABLE, TRANSIENT TABLE or TEMPORARY TABLE, as in CREATE
 * @param inferred whether this library took its types from some rows, and no user declared them
 */
public record StoredTable(String kind, boolean inferred) {
  private static final int NO_SUCH_OBJECT = 2003;
  private static final String INFERRED = "Types inferred by Snowtag";

  /** The clause of CREATE TABLE that makes later writes refuse to round. */
  public static final String INFERRED_CLAUSE = " COMMENT = " + SqlStrings.quote(INFERRED);

  boolean isTemporary() {
    return kind.startsWith("TEMPORARY");
  }

  /**
   * Empty if there is no such table or view. Unlike a CREATE that does nothing, it commits nothing.
   */
  public static Optional<StructType> columns(QueryRunner runner, String table) {
    try {
      return Optional.of(runner.describe(Sql.of("SELECT * FROM " + table)));
    } catch (RuntimeException failure) {
      if (failure.getCause() instanceof SQLException cause
          && cause.getErrorCode() == NO_SUCH_OBJECT) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  /** The table that the name means in this session, where a temporary one hides any other. */
  public static Optional<StoredTable> find(QueryRunner runner, String table) {
    return show(runner, "TABLES", table).stream()
        .map(row -> new StoredTable(kind(row.text("kind")), row.text("comment").equals(INFERRED)))
        .max(Comparator.comparing(StoredTable::isTemporary));
  }

  public static boolean hasInferredTypes(QueryRunner runner, String table) {
    return find(runner, table).filter(StoredTable::inferred).isPresent();
  }

  /** Only a temporary view can have the name of a table. */
  static boolean isHiddenByView(QueryRunner runner, String table) {
    return !show(runner, "VIEWS", table).isEmpty();
  }

  private static String kind(String shown) {
    return shown.equals("TEMPORARY") || shown.equals("TRANSIENT") ? shown + " TABLE" : "TABLE";
  }

  private static List<ReportRow> show(QueryRunner runner, String kinds, String table) {
    List<String> parts = Identifiers.objectNameParts(table);
    String name = Identifiers.exact(parts.remove(parts.size() - 1));
    parts.replaceAll(part -> part.isEmpty() ? "PUBLIC" : part);
    // LIKE ignores case and has wildcards, so the names are compared again.
    String show =
        "SHOW %s LIKE %s IN SCHEMA %s"
            .formatted(kinds, SqlStrings.quote(name.replace('\\', '_')), String.join(".", parts));
    return runner.report(show.strip()).stream()
        .filter(row -> row.text("name").equals(name))
        .toList();
  }
}
