package dev.snowtag.tagging.trace;

import dev.snowtag.tagging.reflect.Foreign;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The tracers beside OpenTelemetry, in the order in which they are asked. */
enum OtherTracer {
  /** Its agent's own API: the public one gives some ids in decimal. */
  DATADOG("datadog.trace.bootstrap.instrumentation.api.AgentTracer"),
  /** Also for Micrometer Tracing, which has no static accessor. */
  BRAVE("brave.Tracing"),
  ELASTIC("co.elastic.apm.api.ElasticApm"),
  NEW_RELIC("com.newrelic.api.agent.NewRelic"),
  /** Not {@code AWSXRay}, whose first use sets up a recorder. */
  X_RAY("com.amazonaws.xray.ThreadLocalStorage");

  final String entryClass;

  OtherTracer(String entryClass) {
    this.entryClass = entryClass;
  }

  @Nullable CurrentSpan span(Foreign entry) throws ReflectiveOperationException {
    switch (this) {
      case DATADOG:
        Foreign span = entry.call("activeSpan");
        Object id = span.call("getSpanId").value();
        return span(
            span.call("getTraceId").call("toHexString").text(),
            id == null ? null : Long.toHexString((Long) id));
      case BRAVE:
        Foreign context = braveContext(entry);
        return span(context.call("traceIdString").text(), context.call("spanIdString").text());
      case ELASTIC:
        Foreign current = entry.call("currentSpan");
        return span(current.call("getTraceId").text(), current.call("getId").text());
      case NEW_RELIC:
        Foreign trace = entry.call("getAgent").call("getTraceMetadata");
        return span(trace.call("getTraceId").text(), trace.call("getSpanId").text());
      case X_RAY:
        Foreign entity = entry.call("get");
        // Only a segment has the trace: a version, then the time and a random part in hex.
        String parts = entity.call("getParentSegment").call("getTraceId").text();
        return span(
            parts == null ? null : parts.substring(parts.indexOf('-') + 1).replace("-", ""),
            entity.call("getId").text());
    }
    return null;
  }

  @Nullable String baggage(Foreign entry, String key) throws ReflectiveOperationException {
    Object context = this == BRAVE ? braveContext(entry).value() : null;
    if (context != null) {
      return Foreign.classNamed("brave.baggage.BaggageField", context.getClass())
          .call("getByName", context, key)
          .call("getValue", context)
          .text();
    }
    return this == DATADOG ? entry.call("activeSpan").call("getBaggageItem", key).text() : null;
  }

  @Nullable String attribute(Foreign entry, String key) throws ReflectiveOperationException {
    if (this != DATADOG) {
      return null;
    }
    Foreign span = entry.call("activeSpan");
    String value = span.call("getTag", key).text();
    return value != null ? value : span.call("getLocalRootSpan").call("getTag", key).text();
  }

  private static Foreign braveContext(Foreign entry) throws ReflectiveOperationException {
    return entry.call("current").call("currentTraceContext").call("get");
  }

  private static @Nullable CurrentSpan span(@Nullable String traceId, @Nullable String spanId) {
    String trace = hex(traceId, 32);
    return trace.isEmpty() ? null : new CurrentSpan(trace, hex(spanId, 16), true, null, null);
  }

  /** The id in so many digits; empty if it is zero, or no id. */
  private static String hex(@Nullable String id, int digits) {
    if (id == null || id.length() > digits) {
      return "";
    }
    String lower = id.toLowerCase(Locale.ROOT);
    boolean isZero = true;
    for (int i = 0; i < lower.length(); i++) {
      if ("0123456789abcdef".indexOf(lower.charAt(i)) < 0) {
        return "";
      }
      isZero &= lower.charAt(i) == '0';
    }
    return isZero
        ? ""
        : "00000000000000000000000000000000".substring(0, digits - lower.length()).concat(lower);
  }
}
