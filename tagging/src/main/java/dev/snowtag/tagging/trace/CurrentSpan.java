package dev.snowtag.tagging.trace;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The span under which a query is sent. */
public final class CurrentSpan {
  // OpenTelemetry drops a span's events after the 128th. These leave room for the job's own.
  private static final int MAX_EVENTS = 64;
  private static final int MAX_EVENTS_WITH_FAILURES = 96;

  private static final EventCounts EVENT_COUNTS = new EventCounts();

  private final String traceId;
  private final String spanId;
  private final boolean sampled;
  private final @Nullable SpanApi api;
  private final @Nullable Object span;
  private volatile boolean hasStoppedRecording;

  CurrentSpan(
      String traceId,
      String spanId,
      boolean sampled,
      @Nullable SpanApi api,
      @Nullable Object span) {
    this.traceId = traceId;
    this.spanId = spanId;
    this.sampled = sampled;
    this.api = api;
    this.span = span;
  }

  boolean is(Object tracersSpan) {
    return span == tracersSpan;
  }

  public String traceId() {
    return traceId;
  }

  /** Empty where the tracer gives none, or will not export it, so that it could be no parent. */
  public String spanId() {
    return sampled ? spanId : "";
  }

  @Nullable String attribute(String key) throws ReflectiveOperationException {
    return api == null ? null : api.attribute(span, key);
  }

  public boolean isRecording() throws ReflectiveOperationException {
    hasStoppedRecording =
        hasStoppedRecording || api == null || span == null || !api.isRecording(span);
    return !hasStoppedRecording;
  }

  /** Links the span to the query with an event. */
  public void recordQuery(String queryId, boolean failed) throws ReflectiveOperationException {
    int limit = failed ? MAX_EVENTS_WITH_FAILURES : MAX_EVENTS;
    if (api != null && span != null && EVENT_COUNTS.countIfBelow(spanId, limit)) {
      api.addQueryEvent(span, queryId);
    }
  }

  /** The events added to each of the spans that were last in use. */
  private static final class EventCounts extends LinkedHashMap<String, Integer> {
    private static final long serialVersionUID = 1;

    EventCounts() {
      super(16, 0.75f, true);
    }

    synchronized boolean countIfBelow(String spanId, int limit) {
      int count = getOrDefault(spanId, 0);
      if (count < limit) {
        put(spanId, count + 1);
      }
      return count < limit;
    }

    @Override
    protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) {
      return size() > 1024;
    }
  }
}
