package dev.snowtag.emulator.internal.routine;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.sql.catalog.ObjectKind;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.util.HashMap;
import java.util.Map;

/** Reads the clauses that give a routine secrets. Every integration exists, and allows them all. */
final class AccessOptions {
  private final Secrets known;
  private final Execution execution;
  private final Map<String, ObjectName> secrets = new HashMap<>();
  private boolean hasIntegration;

  AccessOptions(Secrets known, Execution execution) {
    this.known = known;
    this.execution = execution;
  }

  /** Takes one of them, if it comes next. */
  boolean accept(TokenCursor cursor) {
    if (cursor.accept("EXTERNAL_ACCESS_INTEGRATIONS", "=")) {
      hasIntegration = !cursor.parenthesized(cursor::identifier).isEmpty();
    } else if (cursor.accept("SECRETS", "=")) {
      cursor
          .parenthesized(() -> binding(cursor))
          .forEach(it -> secrets.put(it.getKey(), it.getValue()));
    } else {
      return false;
    }
    return true;
  }

  /** The secrets, by the names that the handler has for them. */
  Map<String, ObjectName> secrets() {
    if (!secrets.isEmpty() && !hasIntegration) {
      throw SqlError.compilation(
          ErrorCode.INVALID_DEFINITION, "SECRETS needs EXTERNAL_ACCESS_INTEGRATIONS.");
    }
    return Map.copyOf(secrets);
  }

  private Map.Entry<String, ObjectName> binding(TokenCursor cursor) {
    String alias = cursor.string();
    cursor.expect("=");
    ObjectName name = execution.qualifiedName(cursor);
    known.kept().require(ObjectKind.SECRET, name);
    return Map.entry(alias, name);
  }
}
