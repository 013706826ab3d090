package dev.snowtag.cli.export;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Query;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The spans of a query: its own, and one for each phase. IDs are hashes, so that exporting a query
 * twice gives the same spans twice and not new ones.
 */
final class QuerySpans {
  private static final Pattern TRACE_ID = Pattern.compile("(?!0+$)[0-9a-f]{32}");
  private static final Pattern SPAN_ID = Pattern.compile("(?!0+$)[0-9a-f]{16}");

  /** Keys that have a place of their own in a span. */
  private static final Set<String> PLACED_KEYS =
      Set.of("app", "caller", "line", "trace_id", "span_id");

  private QuerySpans() {}

  /** The tag of an unsampled trace names no span, since the collector never gets one. */
  static boolean isTraced(Query query) {
    return TRACE_ID.matcher(query.tag().getOrDefault("trace_id", "")).matches()
        && SPAN_ID.matcher(query.tag().getOrDefault("span_id", "")).matches();
  }

  /** The root of the trace that gathers a run's queries that had no trace of their own. */
  static Span rootOfRun(Query query) {
    String run = query.tag().getOrDefault("run", "");
    String key = "run " + run + " of " + query.tag().get("app");
    return new Span(
        hash(key),
        spanId(key),
        null,
        "run " + run,
        false,
        query.startMs(),
        query.endMs(),
        Map.of("snowtag.run", run),
        null);
  }

  static List<Span> of(Query query, boolean withSql) {
    String traceId = query.tag().getOrDefault("trace_id", "");
    String parentId = query.tag().getOrDefault("span_id", "");
    if (!isTraced(query)) {
      Span root = rootOfRun(query);
      traceId = root.traceId();
      parentId = root.id();
    }
    if (query.parentId() != null) {
      parentId = spanId(query.parentId());
    }
    // An error message often quotes the statement or its data.
    String error = withSql ? requireNonNullElse(query.errorMessage(), "") : "";
    Span whole =
        new Span(
            traceId,
            spanId(query.id()),
            parentId,
            query.type() == null ? "snowflake query" : "snowflake " + query.type(),
            true,
            query.startMs(),
            query.endMs(),
            attributes(query, withSql),
            query.outcome() == Outcome.FAILED ? error : null);

    List<Span> spans = new ArrayList<>(List.of(whole));
    long compiled =
        Math.min(query.startMs() + requireNonNullElse(query.compileMs(), 0L), query.endMs());
    long dequeued = Math.min(compiled + requireNonNullElse(query.queueMs(), 0L), query.endMs());
    long running =
        query.executionMs() == null
            ? dequeued
            : Math.max(dequeued, query.endMs() - query.executionMs());
    addPhase(spans, whole, "compiling", query.startMs(), compiled);
    addPhase(spans, whole, "queueing", compiled, dequeued);
    addPhase(spans, whole, "running", running, query.endMs());
    return spans;
  }

  private static void addPhase(
      List<Span> spans, Span whole, String name, long startMs, long endMs) {
    if (startMs < endMs) {
      spans.add(
          new Span(
              whole.traceId(),
              spanId(whole.id() + name),
              whole.id(),
              name,
              false,
              startMs,
              endMs,
              Map.of(),
              null));
    }
  }

  private static Map<String, Object> attributes(Query query, boolean withSql) {
    Map<String, Object> attributes = new LinkedHashMap<>();
    put(attributes, "db.system.name", "snowflake");
    put(attributes, "db.operation.name", query.type());
    put(attributes, "db.query.text", withSql ? query.sql() : null);
    put(attributes, "db.response.returned_rows", query.rows());
    put(attributes, "db.response.status_code", query.errorCode());
    if (query.outcome() == Outcome.FAILED) {
      put(attributes, "error.type", requireNonNullElse(query.errorCode(), "_OTHER"));
    }
    put(attributes, "snowtag.trace_id", isTraced(query) ? null : query.tag().get("trace_id"));
    put(attributes, "code.function.name", query.place().caller());
    put(attributes, "code.line.number", query.place().lineNumber());
    put(attributes, "snowflake.query_id", query.id());
    put(attributes, "snowflake.warehouse", query.warehouse());
    put(attributes, "snowflake.bytes_scanned", query.bytesScanned());
    query.labels().forEach((key, value) -> put(attributes, "snowtag." + key, value));
    query
        .tag()
        .forEach(
            (key, value) ->
                put(attributes, "snowtag." + key, PLACED_KEYS.contains(key) ? null : value));
    return attributes;
  }

  private static void put(Map<String, Object> attributes, String key, @Nullable Object value) {
    if (value != null) {
      attributes.put(key, value);
    }
  }

  private static String spanId(String key) {
    return hash(key).substring(16);
  }

  private static String hash(String key) {
    return UUID.nameUUIDFromBytes(key.getBytes(StandardCharsets.UTF_8)).toString().replace("-", "");
  }
}
