package dev.snowtag.core;

/** The {@link Functions} that tell of the session and the clock. */
final class ContextFunctions {
  public static Column current_account() {
    return scalar("current_account");
  }

  public static Column current_available_roles() {
    return scalar("current_available_roles");
  }

  public static Column current_database() {
    return scalar("current_database");
  }

  public static Column current_date() {
    return scalar("current_date");
  }

  public static Column current_region() {
    return scalar("current_region");
  }

  public static Column current_role() {
    return scalar("current_role");
  }

  public static Column current_schema() {
    return scalar("current_schema");
  }

  /** The schemas of the search path. */
  public static Column current_schemas() {
    return scalar("current_schemas");
  }

  public static Column current_session() {
    return scalar("current_session");
  }

  public static Column current_statement() {
    return scalar("current_statement");
  }

  public static Column current_time() {
    return varying("current_time");
  }

  public static Column current_timestamp() {
    return varying("current_timestamp");
  }

  public static Column current_user() {
    return scalar("current_user");
  }

  /** Snowflake's version. */
  public static Column current_version() {
    return scalar("current_version");
  }

  public static Column current_warehouse() {
    return scalar("current_warehouse");
  }

  /** The time now in UTC, as TIMESTAMP_NTZ. */
  public static Column sysdate() {
    return varying("sysdate");
  }
}
