package dev.snowtag.emulator.internal.engine;

import dev.snowtag.emulator.internal.sql.PartitionedCall;
import dev.snowtag.emulator.internal.sql.SqlContext;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Knows functions and views beyond the translator's. Each is asked in turn; null means "not mine".
 */
public non-sealed interface NameResolver extends Extension {
  /** See {@link SqlContext#function}. */
  default @Nullable Value function(ObjectName name, List<Value> arguments, Execution execution) {
    return null;
  }

  /** See {@link SqlContext#namedCall}. */
  default @Nullable Value namedCall(
      ObjectName name, List<Value> arguments, Map<String, Value> named, Execution execution) {
    return null;
  }

  /** See {@link SqlContext#aggregateFunction}. */
  default @Nullable Value aggregateFunction(
      ObjectName name, List<Value> arguments, Execution execution) {
    return null;
  }

  /** See {@link SqlContext#tableFunction}. */
  default @Nullable Relation tableFunction(
      ObjectName name, List<Value> arguments, Map<String, Value> named, Execution execution) {
    return null;
  }

  /** See {@link SqlContext#isUserTableFunction}. */
  default boolean isUserTableFunction(ObjectName name, Execution execution) {
    return false;
  }

  /** See {@link SqlContext#partitionedCall}. */
  default @Nullable Relation partitionedCall(PartitionedCall call, Execution execution) {
    return null;
  }

  /** See {@link SqlContext#systemView}. */
  default @Nullable Relation systemView(ObjectName name, Execution execution) {
    return null;
  }

  /** All of a kind, such as {@code STAGE}, that the session sees, in the order of their names. */
  default @Nullable Stream<Item> items(String kind, Execution execution) {
    return null;
  }

  /** See {@link SqlContext#stagedFiles}. */
  default @Nullable Relation stagedFiles(
      String location, Map<String, String> options, int highestPosition, Execution execution) {
    return null;
  }
}
