package dev.snowtag.emulator.internal.sql.catalog;

import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of object whose definitions change no data, so that keeping them is all there is to do.
 */
public enum ObjectKind {
  ROLE(1, "is_current:Y"),
  USER(
      1,
      "login_name display_name first_name last_name email disabled:true default_warehouse"
          + " default_namespace default_role default_secondary_roles has_password:true has_rsa_public_key:true type"),
  STORAGE_INTEGRATION(1, "type category enabled:true"),
  API_INTEGRATION(1, "type category enabled:true"),
  CATALOG_INTEGRATION(1, "type category enabled:true"),
  EXTERNAL_ACCESS_INTEGRATION(1, "type category enabled:true"),
  NOTIFICATION_INTEGRATION(1, "type category enabled:true"),
  SECURITY_INTEGRATION(1, "type category enabled:true"),
  RESOURCE_MONITOR(
      1, "credit_quota:NUMBER(38,2) frequency|MONTHLY notify_at suspend_at suspend_immediately_at"),
  NETWORK_POLICY(1, ""),
  EXTERNAL_VOLUME(1, ""),
  COMPUTE_POOL(1, "instance_family min_nodes max_nodes"),
  SHARE(1, ""),
  FAILOVER_GROUP(1, ""),
  REPLICATION_GROUP(1, ""),
  DATABASE_ROLE(2, ""),
  TASK(3, "warehouse schedule predecessors state definition condition"),
  ALERT(3, "warehouse schedule state condition action=definition"),
  PIPE(3, "definition"),
  STREAM(3, "table_name source_type type|DELTA stale|false mode=stream_mode"),
  TAG(3, "allowed_values"),
  MASKING_POLICY(3, "kind"),
  ROW_ACCESS_POLICY(3, "kind"),
  AGGREGATION_POLICY(3, "kind"),
  PROJECTION_POLICY(3, "kind"),
  JOIN_POLICY(3, "kind"),
  AUTHENTICATION_POLICY(3, "kind"),
  PASSWORD_POLICY(3, "kind"),
  SESSION_POLICY(3, "kind"),
  NETWORK_RULE(3, "type mode"),
  CONTACT(3, ""),
  SECRET(3, "secret_type=type"),
  DATA_METRIC_FUNCTION(3, ""),
  EXTERNAL_FUNCTION(3, ""),
  EXTERNAL_TABLE(3, "location"),
  EVENT_TABLE(3, ""),
  SEMANTIC_VIEW(3, ""),
  GIT_REPOSITORY(3, "origin api_integration git_credentials"),
  IMAGE_REPOSITORY(3, ""),
  CORTEX_SEARCH_SERVICE(3, "warehouse target_lag"),
  SERVICE(3, ""),
  AGENT(3, ""),
  MCP_SERVER(3, ""),
  STREAMLIT(3, "title query_warehouse"),
  NOTEBOOK(3, "query_warehouse"),
  DBT_PROJECT(3, "");

  /** The parts of a qualified name: 1 in the account, 2 in a database, 3 in a schema. */
  public final int parts;

  /**
   * What SHOW lists beside the name, owner and comment, written as in {@code listings.properties}.
   */
  public final String shown;

  ObjectKind(int parts, String shown) {
    this.parts = parts;
    this.shown = shown;
  }

  /** Takes a kind's keywords, if they come next. */
  public static @Nullable ObjectKind accept(TokenCursor cursor) {
    return Arrays.stream(values())
        .filter(kind -> cursor.accept(kind.name().split("_", -1)))
        .findFirst()
        .orElse(null);
  }

  /** Takes the plural that SHOW has for a kind, if it comes next. */
  public static @Nullable ObjectKind acceptPlural(TokenCursor cursor) {
    return Arrays.stream(values())
        .filter(kind -> cursor.accept((kind.name().replaceFirst("Y$", "IE") + "S").split("_", -1)))
        .findFirst()
        .orElse(null);
  }

  /** As messages have it, such as {@code Masking policy}. */
  public String label() {
    return label(name());
  }

  /** The label of any kind, from a name such as {@code FILE_FORMAT}. */
  public static String label(String kind) {
    return kind.charAt(0) + kind.substring(1).replace('_', ' ').toLowerCase(Locale.ROOT);
  }

  public static Optional<ObjectKind> named(String name) {
    return Arrays.stream(values()).filter(it -> it.name().equals(name)).findFirst();
  }
}
