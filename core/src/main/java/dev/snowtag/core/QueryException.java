package dev.snowtag.core;

import dev.snowtag.core.internal.sql.Guard;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.sql.SqlText;
import dev.snowtag.core.internal.text.Identifiers;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A statement failed, or could not be built or sent. The driver's exception is the cause. */
public final class QueryException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int MAX_SQL_IN_MESSAGE = 2000;
  private static final Pattern UNKNOWN_NAME = Pattern.compile("invalid identifier '(.+)'");

  /** Messages end up in logs, and statements such as CREATE STAGE hold credentials. */
  private static final Pattern SECRET =
      Pattern.compile(
          "(?is)((?:password|passphrase|secret|secret_string|_key|token)\\s*+=>?\\s*+)"
              + "(?:'(?:[^'\\\\]++|\\\\.|'')*+'?|\"(?:[^\"]++|\"\")*+\"?|\\$\\$.*?(?:\\$\\$|\\z))");

  private final @Nullable String queryId;
  private final @Nullable String sql;

  QueryException(String message, @Nullable Throwable cause) {
    this(message, cause, null, null);
  }

  private QueryException(
      String message, @Nullable Throwable cause, @Nullable String queryId, @Nullable String sql) {
    super(message, cause);
    this.queryId = queryId;
    this.sql = sql;
  }

  static QueryException of(SQLException cause, Sql sql) {
    return of(cause, DriverApi.queryId(cause), sql);
  }

  static QueryException of(SQLException cause, @Nullable String queryId, Sql sql) {
    String reason = String.valueOf(cause.getMessage());
    StringBuilder message = new StringBuilder(Guard.reasonIn(reason).orElse(reason));
    Matcher unknown = UNKNOWN_NAME.matcher(reason);
    if (unknown.find()) {
      message.append(origin(unknown.group(1), sql.origins()));
    }
    if (queryId != null) {
      message.append("\nQuery ID: ").append(queryId);
    }
    String text = SqlText.withoutRows(sql.text());
    boolean cut = text.length() > MAX_SQL_IN_MESSAGE;
    String shown = cut ? text.substring(0, MAX_SQL_IN_MESSAGE) : text;
    message.append("\nSQL: ").append(SECRET.matcher(shown).replaceAll("$1'***'"));
    message.append(cut ? " ... (getSql() has the rest)" : "");
    return new QueryException(message.toString(), cause, queryId, sql.text());
  }

  /** As Snowflake would report it, had the statement been sent. */
  static QueryException alreadyExists(String object) {
    String message = "Object '" + object + "' already exists.";
    return new QueryException(message, new SQLException(message, "42710", 2002));
  }

  private static String origin(String identifier, Map<String, String> origins) {
    String qualified = "." + identifier;
    for (Map.Entry<String, String> origin : origins.entrySet()) {
      String name = Identifiers.display(origin.getKey());
      if (qualified.endsWith("." + name)
          || qualified.endsWith("." + Identifiers.quote(origin.getKey()))) {
        return "\nUnknown column " + name + ", named at " + origin.getValue();
      }
    }
    return "";
  }

  /** Snowflake's ID of the query, if it got that far. */
  public Optional<String> getQueryId() {
    return Optional.ofNullable(queryId);
  }

  /** The whole statement, if one was built. */
  public Optional<String> getSql() {
    return Optional.ofNullable(sql);
  }

  /** The code from Snowflake or the driver, such as 2003 for a missing object; else 0. */
  public int getErrorCode() {
    return getCause() instanceof SQLException cause ? cause.getErrorCode() : 0;
  }
}
