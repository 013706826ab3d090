package dev.snowtag.emulator.internal.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.Bindings;
import dev.snowtag.emulator.internal.engine.Locks;
import dev.snowtag.emulator.internal.engine.Outcome;
import dev.snowtag.emulator.internal.engine.Query;
import dev.snowtag.emulator.internal.engine.Session;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns a query into its row of QUERY_HISTORY. */
final class HistoryRow {
  static final String IS_UNFINISHED =
      "(upper(EXECUTION_STATUS) IN ('RUNNING', 'BLOCKED', 'QUEUED', 'RESUMING_WAREHOUSE'))";

  /** What every row has unless it says otherwise. The emulator has no queues and no bills. */
  static final Map<String, Object> DEFAULTS =
      Map.ofEntries(
          Map.entry("QUERY_TAG", ""),
          Map.entry("EXECUTION_STATUS", "SUCCESS"),
          Map.entry("BYTES_SCANNED", 0),
          Map.entry("COMPILATION_TIME", 0),
          Map.entry("QUEUED_PROVISIONING_TIME", 0),
          Map.entry("QUEUED_REPAIR_TIME", 0),
          Map.entry("QUEUED_OVERLOAD_TIME", 0),
          Map.entry("TRANSACTION_BLOCKED_TIME", 0),
          Map.entry("LIST_EXTERNAL_FILES_TIME", 0),
          Map.entry("CREDITS_USED_CLOUD_SERVICES", 0),
          Map.entry("RELEASE_VERSION", Account.VERSION),
          Map.entry("IS_CLIENT_GENERATED_STATEMENT", false));

  private static final int MAX_TEXT = 100_000;
  private static final Set<String> ON_A_WAREHOUSE =
      Set.of(
          "SELECT",
          "INSERT",
          "UPDATE",
          "DELETE",
          "MERGE",
          "COPY",
          "UNLOAD",
          "CALL",
          "CREATE_TABLE_AS_SELECT");
  private static final Map<String, String> ROWS_CHANGED =
      Map.of(
          "INSERT",
          "ROWS_INSERTED",
          "COPY",
          "ROWS_INSERTED",
          "UPDATE",
          "ROWS_UPDATED",
          "DELETE",
          "ROWS_DELETED",
          "UNLOAD",
          "ROWS_UNLOADED");
  private static final Set<Token.Kind> LITERALS =
      Set.of(Token.Kind.STRING, Token.Kind.NUMBER, Token.Kind.BINARY, Token.Kind.BIND);

  private static final Pattern SECRET =
      Pattern.compile("(?is)(\\bCREATE\\s+(?:OR\\s+REPLACE\\s+)?SECRET\\s+[^=]*=).*");

  private HistoryRow() {}

  static Map<String, @Nullable Object> of(Query query) {
    Map<String, @Nullable Object> row = new HashMap<>(DEFAULTS);
    Session.Context context = query.context();
    row.put("QUERY_ID", query.id());
    row.put("QUERY_TYPE", query.queryType());
    row.put("QUERY_TAG", query.tag());
    row.put("SESSION_ID", query.session().id());
    row.put("TRANSACTION_ID", query.transactionId());
    row.put("USER_NAME", query.session().user());
    row.put("ROLE_NAME", context.role());
    row.put("DATABASE_NAME", context.database());
    row.put("SCHEMA_NAME", context.schema());
    row.put("IS_CLIENT_GENERATED_STATEMENT", query.request().internal());
    if (context.warehouse() != null) {
      row.put("WAREHOUSE_ID", context.warehouse().hashCode() & Integer.MAX_VALUE);
      row.put("WAREHOUSE_NAME", context.warehouse());
      row.put("WAREHOUSE_TYPE", "STANDARD");
      if (ON_A_WAREHOUSE.contains(query.queryType()) && !query.request().describeOnly()) {
        row.put("WAREHOUSE_SIZE", query.warehouseSize());
        row.put("CLUSTER_NUMBER", 1);
      }
    }
    addText(withoutSecret(query.request().sql()), row);
    row.put("BIND_VALUES", bindValues(query.request().bindings()));
    addOutcome(query, row);
    return row;
  }

  /** Snowflake documents neither the form of the items, nor the size at which it drops them. */
  private static @Nullable String bindValues(Bindings bindings) {
    ArrayNode items = JsonNodeFactory.instance.arrayNode();
    long size = 0;
    for (Map.Entry<String, Bindings.Binding> bind : new TreeMap<>(bindings.byName()).entrySet()) {
      for (String value : bind.getValue().values()) {
        size += 1 + String.valueOf(value).length();
        if (size > MAX_TEXT) {
          return null;
        }
        items
            .addObject()
            .put("name", bind.getKey())
            .put("type", bind.getValue().type())
            .put("value", value);
      }
    }
    return bindings.stage() == null ? items.toString() : null;
  }

  static String statusWhileRunning(Query query) {
    Locks.Wait wait = query.lockWait();
    return wait != null && wait.ended() == null ? "BLOCKED" : "RUNNING";
  }

  private static long blockedMillis(Locks.@Nullable Wait wait, Instant now) {
    return wait == null
        ? 0
        : Math.max(
            0,
            Duration.between(wait.requested(), requireNonNullElse(wait.ended(), now)).toMillis());
  }

  private static void addOutcome(Query query, Map<String, @Nullable Object> row) {
    Outcome outcome = query.outcome();
    long start = query.started().toEpochMilli();
    Instant last = outcome == null ? Instant.now() : outcome.ended();
    long compiled = requireNonNullElse(query.compiled(), last).toEpochMilli();
    long end = Math.max(compiled, last.toEpochMilli());
    row.put("START_TIME", Instant.ofEpochMilli(start));
    row.put("END_TIME", Instant.ofEpochMilli(outcome == null ? 0 : end));
    row.put("TOTAL_ELAPSED_TIME", end - start);
    row.put("COMPILATION_TIME", compiled - start);
    long blocked = Math.min(blockedMillis(query.lockWait(), last), end - compiled);
    row.put("TRANSACTION_BLOCKED_TIME", blocked);
    row.put("EXECUTION_TIME", end - compiled - blocked);
    if (outcome == null) {
      row.put("EXECUTION_STATUS", statusWhileRunning(query));
    } else if (outcome.error() != null) {
      row.put("EXECUTION_STATUS", "FAIL");
      row.put("ERROR_CODE", outcome.error().number());
      row.put("ERROR_MESSAGE", cut(String.valueOf(outcome.error().getMessage())));
    } else {
      row.put("ROWS_PRODUCED", query.rowsProduced());
      row.put(ROWS_CHANGED.getOrDefault(query.queryType(), "ROWS_PRODUCED"), query.rowsProduced());
    }
  }

  /** Snowflake drops the comments before a statement, and hashes it with and without literals. */
  private static void addText(String sql, Map<String, @Nullable Object> row) {
    String text = sql;
    String shape = sql;
    try {
      List<Token> tokens = Lexer.tokenize(sql);
      text = sql.substring(tokens.get(0).start());
      shape =
          tokens.stream()
              .map(token -> LITERALS.contains(token.kind()) ? "?" : token.value())
              .collect(Collectors.joining(" "));
    } catch (SqlError unreadable) {
      // The query has failed for that reason, and its text stays as it came.
    }
    row.put("QUERY_TEXT", cut(text));
    row.put("QUERY_HASH", hash(text));
    row.put("QUERY_HASH_VERSION", 2);
    row.put("QUERY_PARAMETERIZED_HASH", hash(shape));
    row.put("QUERY_PARAMETERIZED_HASH_VERSION", 1);
  }

  private static String cut(String text) {
    if (text.length() <= MAX_TEXT) {
      return text;
    }
    return text.substring(
        0, Character.isLowSurrogate(text.charAt(MAX_TEXT)) ? MAX_TEXT - 1 : MAX_TEXT);
  }

  private static String hash(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().replace("-", "");
  }

  private static String withoutSecret(String sql) {
    return SECRET.matcher(sql).replaceFirst("$1 <redacted>");
  }
}
