package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.catalog.Access;
import dev.snowtag.emulator.internal.sql.catalog.Catalog;
import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the translator needs to know of the session and the request. Null means "no such thing". */
public interface SqlContext {
  /** The catalog as this session sees it. */
  Catalog catalog();

  @Nullable String database();

  @Nullable String schema();

  /** The role that owns what the statement creates. */
  default String role() {
    return "SYSADMIN";
  }

  /** The time that the whole statement takes for now. */
  default Instant now() {
    return Instant.now();
  }

  /** Hears of each table or view that the statement uses. */
  default void accessed(Table table, Access.Kind kind) {}

  /** Whether Snowflake may have this column in a listing that the statement reads. */
  default boolean mayLack(String column) {
    return false;
  }

  /** Runs a DuckDB query of one column of text now. */
  default List<@Nullable String> texts(String sql) {
    throw SqlError.unsupported("PIVOT without a list of values");
  }

  /** A session parameter, such as {@code TIMESTAMP_OUTPUT_FORMAT}. */
  default @Nullable String parameter(String name) {
    return null;
  }

  /** The value of {@code $name}. */
  default @Nullable Value variable(String name) {
    return null;
  }

  /** The value for {@code ?} or {@code :1}, whose names count from "1", or for {@code :name}. */
  default @Nullable Value bind(String name) {
    return null;
  }

  /** A call of a function that the translator lacks: a session's, a system's or a user's. */
  default @Nullable Value function(ObjectName name, List<Value> arguments) {
    return null;
  }

  /** A call of a user's function that gives some arguments by name. */
  default @Nullable Value namedCall(
      ObjectName name, List<Value> arguments, Map<String, Value> named) {
    return null;
  }

  /** A call of a user's aggregate function. */
  default @Nullable Value aggregateFunction(ObjectName name, List<Value> arguments) {
    return null;
  }

  /**
   * A call of a table function other than FLATTEN, GENERATOR and SPLIT_TO_TABLE. Arguments may
   * refer to columns on its left.
   */
  default @Nullable Relation tableFunction(
      ObjectName name, List<Value> arguments, Map<String, Value> namedArguments) {
    return null;
  }

  /** Whether a user has defined a table function of this name in Java. */
  default boolean isUserTableFunction(ObjectName name) {
    return false;
  }

  /** The rows on the left of a user's table function, joined to the function's own. */
  default Relation partitionedCall(PartitionedCall call) {
    throw SqlError.unsupported("user-defined table functions");
  }

  /** A view outside the catalog, such as those of ACCOUNT_USAGE, by its qualified name. */
  default @Nullable Relation systemView(ObjectName name) {
    return null;
  }

  /**
   * The rows of {@code FROM @stage/path (FILE_FORMAT => …)}. Columns named {@code METADATA$…} come
   * last, and {@code *} leaves them out.
   *
   * @param highestPosition the highest {@code $n} in the statement
   */
  default Relation stagedFiles(String location, Map<String, String> options, int highestPosition) {
    throw SqlError.unsupported("queries on staged files");
  }
}
