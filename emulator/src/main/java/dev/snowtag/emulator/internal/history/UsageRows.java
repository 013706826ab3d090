package dev.snowtag.emulator.internal.history;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.snowtag.emulator.internal.engine.Locks;
import dev.snowtag.emulator.internal.engine.Outcome;
import dev.snowtag.emulator.internal.engine.Query;
import dev.snowtag.emulator.internal.sql.catalog.Access;
import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The rows that an ended query has in LOCK_WAIT_HISTORY and ACCESS_HISTORY. */
final class UsageRows {
  private UsageRows() {}

  static Optional<Map<String, Object>> lockWait(Query query) {
    Locks.Wait wait = query.lockWait();
    if (wait == null) {
      return Optional.empty();
    }
    ObjectName table = wait.table().name();
    ArrayNode blockers = JsonNodeFactory.instance.arrayNode();
    blockers
        .addObject()
        .put("is_snowflake", false)
        .put("query_id", wait.blockerQuery())
        .put("transaction_id", wait.blockerTransaction());
    return Optional.of(
        Map.of(
            "LOCK_TYPE", "PARTITION",
            "OBJECT_NAME", table.name(),
            "SCHEMA_NAME", table.schema(),
            "DATABASE_NAME", table.database(),
            "QUERY_ID", query.id(),
            "TRANSACTION_ID", wait.transaction(),
            "REQUESTED_AT", wait.requested(),
            "ACQUIRED_AT", wait.blockerAcquired(),
            "BLOCKER_QUERIES", blockers));
  }

  /** Snowflake has none for a query that failed. */
  static Optional<Map<String, Object>> access(Query query) {
    Outcome outcome = query.outcome();
    if (outcome == null
        || outcome.error() != null
        || query.request().describeOnly()
        || query.accesses().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        Map.of(
            "QUERY_ID", query.id(),
            "QUERY_START_TIME", query.started(),
            "USER_NAME", query.session().user(),
            "DIRECT_OBJECTS_ACCESSED", objects(query, it -> it.kind() == Access.Kind.READ),
            "BASE_OBJECTS_ACCESSED",
                objects(query, it -> it.kind() != Access.Kind.WRITE && !it.table().isView()),
            "OBJECTS_MODIFIED", objects(query, it -> it.kind() == Access.Kind.WRITE)));
  }

  private static ArrayNode objects(Query query, Predicate<Access> wanted) {
    ArrayNode objects = JsonNodeFactory.instance.arrayNode();
    for (Table table :
        query.accesses().stream().filter(wanted).map(Access::table).distinct().toList()) {
      objects
          .addObject()
          .put("objectDomain", table.isView() ? "View" : "Table")
          .put("objectName", table.name().toString());
    }
    return objects;
  }
}
