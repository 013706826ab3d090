package dev.snowtag.cli.source.account;

import dev.snowtag.cli.source.Sql;
import org.jspecify.annotations.Nullable;

/** The statements that a person should ask an administrator for. */
public record Grants(@Nullable String role, @Nullable String warehouse) {
  public static final String WAY_ROUND =
      "A job's journal needs no grant or warehouse: give the agent journal=DIR, and snowtag --journal DIR.";

  public String forHistory() {
    return databaseRole("GOVERNANCE_VIEWER");
  }

  public String databaseRole(String viewer) {
    return "GRANT DATABASE ROLE SNOWFLAKE.%s TO ROLE %s;".formatted(viewer, name(role, "role"));
  }

  /** No database role has {@code LOCK_WAIT_HISTORY}. */
  public String forAllViews() {
    return "GRANT IMPORTED PRIVILEGES ON DATABASE SNOWFLAKE TO ROLE " + name(role, "role") + ";";
  }

  public String onWarehouse(String privilege) {
    return "GRANT %s ON WAREHOUSE %s TO ROLE %s;"
        .formatted(privilege, name(warehouse, "warehouse"), name(role, "role"));
  }

  /** History does not name the task that ran a query. */
  public String onTask(String privilege) {
    return "GRANT %s ON TASK <task> TO ROLE %s;".formatted(privilege, name(role, "role"));
  }

  /** For a schema whose name is given as SQL. */
  public String onSchema(String privileges, String schema) {
    return "GRANT %s ON SCHEMA %s TO ROLE %s;".formatted(privileges, schema, name(role, "role"));
  }

  private static String name(@Nullable String name, String kind) {
    if (name == null) {
      return "<" + kind + ">";
    }
    return name.matches("[A-Z_][A-Z0-9_$]*") ? name : Sql.quotedName(name);
  }
}
