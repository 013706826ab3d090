package dev.snowtag.emulator.internal.engine;

import dev.snowtag.emulator.internal.sql.PartitionedCall;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A family of statements, functions or views. One instance serves a whole account, on many threads.
 * Handlers are asked in turn, and null means "not mine".
 */
public interface CommandHandler {
  /** Reads a statement from its first token. It must change nothing: its action does that. */
  default @Nullable Command parse(TokenCursor cursor, Execution execution) {
    return null;
  }

  /** See {@link SqlContext#function}. */
  default @Nullable Value function(ObjectName name, List<Value> arguments, Execution execution) {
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

  /** See {@link SqlContext#stagedFiles}. */
  default @Nullable Relation stagedFiles(
      String location, Map<String, String> options, int highestPosition, Execution execution) {
    return null;
  }

  /** A query is about to be parsed. Throwing a {@link SqlError} refuses it. */
  default void queryStarted(Query query) {}

  /** A query has its outcome, which its client is yet to see. */
  default void queryEnded(Query query) {}

  /** A schema or database is gone, and with it the objects whose qualified names match. */
  default void dropped(Predicate<ObjectName> inside) {}

  /** A driver has logged in to a new session. */
  default void sessionOpened(Session session, Driver driver) {}

  /** A session has ended, and with it its temporary objects. */
  default void sessionClosed(Session session) {}

  /** The emulator has stopped. */
  default void close() {}
}
