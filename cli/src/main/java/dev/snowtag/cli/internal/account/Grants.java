package dev.snowtag.cli.internal.account;

import dev.snowtag.cli.internal.history.Sql;
import org.jspecify.annotations.Nullable;

/** The statements that a person should ask an administrator for. */
record Grants(@Nullable String role, @Nullable String warehouse) {
  static final String WAY_ROUND =
      "A job's journal needs no grant or warehouse: give the agent journal=DIR, and snowtag --journal DIR.";

  String forHistory() {
    return "GRANT DATABASE ROLE SNOWFLAKE.GOVERNANCE_VIEWER TO ROLE " + name(role, "role") + ";";
  }

  /** No database role has {@code LOCK_WAIT_HISTORY}. */
  String forAllViews() {
    return "GRANT IMPORTED PRIVILEGES ON DATABASE SNOWFLAKE TO ROLE " + name(role, "role") + ";";
  }

  String onWarehouse(String privilege) {
    return "GRANT %s ON WAREHOUSE %s TO ROLE %s;"
        .formatted(privilege, name(warehouse, "warehouse"), name(role, "role"));
  }

  private static String name(@Nullable String name, String kind) {
    if (name == null) {
      return "<" + kind + ">";
    }
    return name.matches("[A-Z_][A-Z0-9_$]*") ? name : Sql.quotedName(name);
  }
}
