package dev.snowtag.emulator.internal.routine;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Query;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Keeps a procedure with owner's rights, and all that it calls, away from the caller's session. */
final class OwnersRights {
  private static final List<String> REFUSED =
      List.of("ALTER SESSION", "SHOW PARAMETERS", "SHOW VARIABLES", "USE", "SET", "UNSET");

  private final Set<Query> calls = ConcurrentHashMap.newKeySet();

  /**
   * From now on, the call's statements are restricted and resolve names in the procedure's schema.
   */
  void enter(Execution call, ObjectName procedure) {
    Query query = call.query();
    query.runChildrenIn(query.context().in(procedure.database(), procedure.schema()));
    calls.add(query);
    call.afterwards(() -> calls.remove(query));
  }

  void check(Query query) {
    if (Stream.iterate(query.parent(), Objects::nonNull, Query::parent).anyMatch(calls::contains)) {
      TokenCursor cursor = new TokenCursor(query.sql());
      for (String statement : REFUSED) {
        if (cursor.at(statement.split(" ", -1))) {
          throw unsupported(statement.replace(' ', '_'));
        }
      }
      // Only a handler in Java is kept from this, and it alone has a driver.
      if (query.request().fromClient() && acceptCreateTemporary(cursor)) {
        throw unsupported(
            "temporary " + (cursor.at("FILE", "FORMAT") ? "FILE_FORMAT" : cursor.identifier()));
      }
    }
  }

  private static boolean acceptCreateTemporary(TokenCursor cursor) {
    if (!cursor.accept("CREATE")) {
      return false;
    }
    cursor.accept("OR", "REPLACE");
    cursor.acceptAny("LOCAL", "GLOBAL");
    return cursor.acceptAny("TEMPORARY", "TEMP", "VOLATILE");
  }

  private static SqlError unsupported(String type) {
    return new SqlError(
        ErrorCode.REFUSED_IN_PROCEDURE,
        "Stored procedure execution error: Unsupported statement type '%s'.".formatted(type));
  }
}
