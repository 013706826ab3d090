package dev.snowtag.tagging.trace;

import dev.snowtag.tagging.reflect.Foreign;
import java.lang.reflect.Method;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One copy of the OpenTelemetry API, called through its public interfaces. */
final class SpanApi {
  private static final String[] KEY_TYPES = {"stringKey", "longKey", "booleanKey", "doubleKey"};

  private final Method current;
  private final Method getSpanContext;
  private final Method isValid;
  private final Method getTraceId;
  private final Method getSpanId;
  private final Method isSampled;
  private final Method isRecording;
  private final Method addEvent;
  private final Method attributesOf;
  private final Object queryIdKey;
  private final Class<?> attributeKey;
  private final Foreign baggage;

  /** Most statements are sent under the span of the one before. */
  private volatile @Nullable CurrentSpan last;

  private SpanApi(String root, @Nullable ClassLoader loader) throws ReflectiveOperationException {
    Class<?> span = Class.forName(root + "trace.Span", false, loader);
    Class<?> attributes = Class.forName(root + "common.Attributes", false, loader);
    Class<?> key = Class.forName(root + "common.AttributeKey", false, loader);
    current = span.getMethod("current");
    getSpanContext = span.getMethod("getSpanContext");
    isValid = getSpanContext.getReturnType().getMethod("isValid");
    getTraceId = getSpanContext.getReturnType().getMethod("getTraceId");
    getSpanId = getSpanContext.getReturnType().getMethod("getSpanId");
    isSampled = getSpanContext.getReturnType().getMethod("isSampled");
    isRecording = span.getMethod("isRecording");
    addEvent = span.getMethod("addEvent", String.class, attributes);
    attributesOf = attributes.getMethod("of", key, Object.class);
    attributeKey = key;
    baggage = Foreign.of(Foreign.load(root + "baggage.Baggage", loader));
    queryIdKey = key.getMethod("stringKey", String.class).invoke(null, "snowflake.query_id");
  }

  /** Null where the loader has no such API, or one from before version 1. */
  static @Nullable SpanApi find(String root, @Nullable ClassLoader loader) {
    try {
      return new SpanApi(root, loader);
    } catch (ReflectiveOperationException | LinkageError absent) {
      return null;
    }
  }

  @Nullable CurrentSpan currentSpan() throws ReflectiveOperationException {
    Object span = current.invoke(null);
    CurrentSpan known = last;
    if (known != null && known.is(span)) {
      return known;
    }
    Object context = getSpanContext.invoke(span);
    if (!(Boolean) isValid.invoke(context)) {
      return null;
    }
    known =
        new CurrentSpan(
            (String) getTraceId.invoke(context),
            (String) getSpanId.invoke(context),
            (Boolean) isSampled.invoke(context),
            this,
            span);
    last = known;
    return known;
  }

  @Nullable String baggage(String key) throws ReflectiveOperationException {
    return baggage.call("current").call("getEntryValue", key).text();
  }

  /** Only the SDK's spans can be read, and only those that are sampled keep attributes. */
  @Nullable String attribute(@Nullable Object span, String name)
      throws ReflectiveOperationException {
    Foreign readable = Foreign.of(span);
    String value = null;
    if (readable.is("io.opentelemetry.sdk.trace.ReadableSpan")) {
      for (int i = 0; value == null && i < KEY_TYPES.length; i++) {
        Object key = Foreign.of(attributeKey).call(KEY_TYPES[i], name).value();
        value = readable.call("getAttribute", Objects.requireNonNull(key)).text();
      }
    }
    return value;
  }

  boolean isRecording(Object span) throws ReflectiveOperationException {
    return (Boolean) isRecording.invoke(span);
  }

  void addQueryEvent(Object span, String queryId) throws ReflectiveOperationException {
    addEvent.invoke(span, "snowflake.query", attributesOf.invoke(null, queryIdKey, queryId));
  }
}
