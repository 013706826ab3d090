package dev.snowtag.core.internal.jdbc;

import dev.snowtag.core.internal.sql.Guard;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.sql.SqlText;
import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.sqltext.SqlMask;
import java.sql.SQLException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Explains what went wrong, as the exception that users catch. */
public final class Errors {
  private static final int MAX_SQL_IN_MESSAGE = 2000;
  private static final Pattern UNKNOWN_NAME = Pattern.compile("invalid identifier '(.+)'");

  /** The constructor of that exception, which belongs to the API. */
  @FunctionalInterface
  public interface Factory {
    RuntimeException create(
        String message, @Nullable Throwable cause, @Nullable String queryId, @Nullable String sql);
  }

  private final Factory factory;

  public Errors(Factory factory) {
    this.factory = factory;
  }

  public RuntimeException of(String message, @Nullable Throwable cause) {
    return factory.create(message, cause, null, null);
  }

  public RuntimeException of(SQLException cause, Sql sql) {
    return of(cause, DriverApi.queryId(cause), sql);
  }

  public RuntimeException of(SQLException cause, @Nullable String queryId, Sql sql) {
    String reason = String.valueOf(cause.getMessage());
    StringBuilder message = new StringBuilder(Guard.reasonIn(reason).orElse(reason));
    Matcher unknown = UNKNOWN_NAME.matcher(reason);
    if (unknown.find()) {
      message.append(origin(unknown.group(1), sql.origins()));
    }
    if (queryId != null) {
      message.append("\nQuery ID: ").append(queryId);
    }
    // Messages end up in logs, and statements such as CREATE STAGE hold credentials.
    String text = SqlMask.withoutSecrets(SqlText.withoutRows(sql.text()));
    boolean cut = text.length() > MAX_SQL_IN_MESSAGE;
    String shown = cut ? text.substring(0, MAX_SQL_IN_MESSAGE) : text;
    message.append("\nSQL: ").append(shown);
    message.append(cut ? " ... (getSql() has the rest)" : "");
    return factory.create(message.toString(), cause, queryId, sql.text());
  }

  /** As Snowflake would report it, had the statement been sent. */
  public RuntimeException alreadyExists(String object) {
    String message = "Object '" + object + "' already exists.";
    return of(message, new SQLException(message, "42710", 2002));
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
}
