package dev.snowtag.cli.export;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.cli.export.SpanJson.Kind;
import dev.snowtag.cli.facts.Fact;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.Needs;
import dev.snowtag.cli.facts.Origins;
import dev.snowtag.cli.facts.Place;
import dev.snowtag.cli.facts.Queries;
import dev.snowtag.cli.facts.TagReader;
import dev.snowtag.cli.source.Row;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns each finished query into a span, with one below it for each phase. */
final class SpanExport {
  static final Needs NEEDS =
      TagReader.NEEDS.and(
          Fact.ORIGIN_ID,
          Fact.SQL_TEXT,
          Fact.ERROR_MESSAGE,
          Fact.COMPILE_MS,
          Fact.QUEUE_MS,
          Fact.EXECUTION_MS,
          Fact.ROW_COUNT,
          Fact.BYTES_SCANNED,
          Fact.WAREHOUSE_NAME);

  /**
   * A span cannot be changed once it is sent, so a query that still runs is left out. The rows are
   * in no order, since an engine would sort them with all their text.
   */
  private static final String QUERIES =
      """
      SELECT query_id, parent_id, origin_id, query_type, status = 'failed' AS has_failed, error_code,
        start_ms, end_ms, compile_ms, queue_ms, execution_ms, row_count, bytes_scanned, warehouse_name,
        %s, %s
      FROM facts WHERE status IN ('ok', 'failed', 'unknown') AND (%s)""";

  /** An error message often quotes the statement or its data. */
  private static final String WITH_SQL = "sql_text, error_message";

  private static final String WITHOUT_SQL =
      "NULL::VARCHAR AS sql_text, NULL::VARCHAR AS error_message";

  /** Keys that have a place of their own in a span. */
  private static final Set<String> PLACED_KEYS =
      Set.of("app", "caller", "line", "trace_id", "span_id");

  /**
   * What the spans of one tag share.
   *
   * @param run set where the tag names no span, as that of an unsampled trace does not
   */
  private record Sender(
      String service, String traceId, String spanId, @Nullable RunTrace run, String attributes) {}

  private final Batches batches;
  private final Map<String, RunTrace> runs = new LinkedHashMap<>();
  private final TagReader<Sender> senders = new TagReader<>(this::senderOf);
  private long count;

  private SpanExport(Consumer<String> destination) {
    batches = new Batches(destination);
  }

  /** Gives each request, in JSON, to the destination. Returns the number of queries. */
  static long export(Facts facts, boolean withSql, Consumer<String> destination) {
    SpanExport export = new SpanExport(destination);
    Origins origins = facts.origins();
    facts.forEach(
        QUERIES.formatted(
            withSql ? WITH_SQL : WITHOUT_SQL, TagReader.COLUMNS, Queries.NOT_THE_CLIS),
        row -> export.add(row, origins.of(row).site()));
    export.runs.values().forEach(run -> export.batches.add(run.service, run::writeRoot));
    export.batches.send();
    return export.count;
  }

  private Sender senderOf(TagReader.Tag tag) {
    Map<String, String> keys = tag.keys();
    String app = keys.get("app");
    String service = requireNonNullElse(app, "unknown_service");
    String traceId = keys.getOrDefault("trace_id", "");
    String spanId = keys.getOrDefault("span_id", "");
    if (SpanIds.isValid(traceId, SpanIds.TRACE_DIGITS)
        && SpanIds.isValid(spanId, SpanIds.SPAN_DIGITS)) {
      return new Sender(service, traceId, spanId, null, attributesOf(tag).toString());
    }
    String name = keys.getOrDefault("run", "");
    RunTrace run =
        runs.computeIfAbsent(RunTrace.key(app, name), first -> new RunTrace(service, app, name));
    String attributes =
        attributesOf(tag).attribute("snowtag.trace_id", keys.get("trace_id")).toString();
    return new Sender(service, run.traceId, run.spanId, run, attributes);
  }

  private static SpanJson attributesOf(TagReader.Tag tag) {
    Map<String, String> keys = tag.keys();
    SpanJson attributes =
        new SpanJson()
            .attribute("db.system.name", "snowflake")
            .attribute("code.function.name", keys.get("caller"))
            .attribute(
                "code.line.number",
                new Place(null, null, null, keys.get("line"), null).lineNumber());
    Map<String, String> others = new LinkedHashMap<>(tag.labels());
    others.remove("site");
    keys.forEach(
        (key, value) -> {
          if (!PLACED_KEYS.contains(key)) {
            others.put(key, value);
          }
        });
    others.forEach((key, value) -> attributes.attribute("snowtag." + key, value));
    return attributes;
  }

  private void add(Row row, @Nullable String site) {
    count++;
    Sender sender = senders.read(row);
    batches.add(sender.service, spans -> write(row, sender, site, spans));
  }

  private static void write(Row row, Sender sender, @Nullable String site, SpanJson spans) {
    String queryId = row.text("query_id");
    String id = SpanIds.span(queryId);
    String inside = row.optionalText("parent_id");
    String type = row.optionalText("query_type");
    String errorCode = row.optionalText("error_code");
    long start = row.number("start_ms");
    long end = row.number("end_ms");
    if (sender.run != null) {
      sender.run.cover(start, end);
    }
    spans
        .begin(
            sender.traceId,
            id,
            inside == null ? sender.spanId : SpanIds.span(inside),
            "snowflake " + requireNonNullElse(type, "query"),
            Kind.CLIENT,
            start,
            end)
        .attributes(sender.attributes)
        .attribute("snowtag.site", site)
        .attribute("db.operation.name", type)
        .attribute("db.query.text", row.optionalText("sql_text"))
        .attribute("db.response.returned_rows", row.optionalNumber("row_count"))
        .attribute("db.response.status_code", errorCode)
        .attribute("snowflake.query_id", queryId)
        .attribute("snowflake.warehouse", row.optionalText("warehouse_name"))
        .attribute("snowflake.bytes_scanned", row.optionalNumber("bytes_scanned"));
    if (row.flag("has_failed")) {
      spans
          .attribute("error.type", requireNonNullElse(errorCode, "_OTHER"))
          .endWithError(requireNonNullElse(row.optionalText("error_message"), ""));
    } else {
      spans.end();
    }

    long compiled = Math.min(start + row.number("compile_ms"), end);
    long dequeued = Math.min(compiled + row.number("queue_ms"), end);
    Long execution = row.optionalNumber("execution_ms");
    writePhase(spans, sender.traceId, id, "compiling", start, compiled);
    writePhase(spans, sender.traceId, id, "queueing", compiled, dequeued);
    writePhase(
        spans,
        sender.traceId,
        id,
        "running",
        execution == null ? dequeued : Math.max(dequeued, end - execution),
        end);
  }

  private static void writePhase(
      SpanJson spans, String traceId, String parentId, String name, long startMs, long endMs) {
    if (startMs < endMs) {
      spans
          .begin(
              traceId, SpanIds.span(parentId + name), parentId, name, Kind.INTERNAL, startMs, endMs)
          .end();
    }
  }
}
