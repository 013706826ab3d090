package dev.snowtag.tagging.trace;

import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.reflect.Foreign;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Asks the OpenTelemetry agent, then the application's own API, then other tracers, then {@code
 * TRACEPARENT}.
 */
public final class SpanFinder {
  private static final String API = "io.opentelemetry.api.";
  private static final OtherTracer[] OTHERS = OtherTracer.values();

  /** Kept with the class that sees the API, so that it goes when that class's loader does. */
  private static final ClassValue<Optional<SpanApi>> APPLICATION_APIS =
      new ClassValue<Optional<SpanApi>>() {
        @Override
        protected Optional<SpanApi> computeValue(Class<?> type) {
          return Optional.ofNullable(SpanApi.find(API, type.getClassLoader()));
        }
      };

  /** The entry class of each of the others that a class sees; empty if it sees none. */
  private static final ClassValue<@Nullable Class<?>[]> OTHER_ENTRIES =
      new ClassValue<@Nullable Class<?>[]>() {
        @Override
        protected @Nullable Class<?>[] computeValue(Class<?> type) {
          @Nullable Class<?>[] entries = new Class<?>[OTHERS.length];
          boolean any = false;
          for (int i = 0; i < OTHERS.length; i++) {
            entries[i] = (Class<?>) Foreign.classNamed(OTHERS[i].entryClass, type).value();
            any |= entries[i] != null;
          }
          return any ? entries : new Class<?>[0];
        }
      };

  private final @Nullable SpanApi agentApi = SpanApi.find(StatementSpan.AGENT + API, null);
  private final @Nullable CurrentSpan inherited;
  private final Diagnostics diagnostics;

  /** What to ask another tracer for. */
  private enum Question {
    SPAN,
    BAGGAGE,
    ATTRIBUTE
  }

  /** Make it once {@code main} runs: by then the other agent is there, whichever came first. */
  public SpanFinder(@Nullable String traceparent, Diagnostics diagnostics) {
    this.inherited = traceparent == null ? null : parse(traceparent);
    this.diagnostics = diagnostics;
  }

  /**
   * The current span, or null.
   *
   * @param apiWitness a class that may see the application's OpenTelemetry API; null while that API
   *     is to be left alone
   * @param caller the class that sends the query, whose loader may see any tracer
   */
  public @Nullable CurrentSpan find(@Nullable Class<?> apiWitness, @Nullable Class<?> caller)
      throws ReflectiveOperationException {
    for (SpanApi api : openTelemetry(apiWitness, caller)) {
      CurrentSpan span = api.currentSpan();
      if (span != null) {
        return span;
      }
    }
    CurrentSpan span = (CurrentSpan) askOthers(Question.SPAN, "", caller);
    return span != null ? span : inherited;
  }

  /** An entry of the current baggage, or null. */
  public @Nullable String baggage(
      String key, @Nullable Class<?> apiWitness, @Nullable Class<?> caller)
      throws ReflectiveOperationException {
    for (SpanApi api : openTelemetry(apiWitness, caller)) {
      String value = api.baggage(key);
      if (value != null) {
        return value;
      }
    }
    return (String) askOthers(Question.BAGGAGE, key, caller);
  }

  /** An attribute of the current span or, under a tracer's agent, of the request's; or null. */
  public @Nullable String attribute(
      String key, @Nullable CurrentSpan current, @Nullable Class<?> caller)
      throws ReflectiveOperationException {
    String value = current == null ? null : current.attribute(key);
    if (value == null && agentApi != null) {
      for (Object outer : StatementSpan.around()) {
        value = value != null ? value : agentApi.attribute(outer, key);
      }
    }
    return value != null ? value : (String) askOthers(Question.ATTRIBUTE, key, caller);
  }

  private List<SpanApi> openTelemetry(@Nullable Class<?> apiWitness, @Nullable Class<?> caller) {
    List<SpanApi> apis = new ArrayList<>(3);
    add(apis, agentApi);
    if (apiWitness != null) {
      add(apis, APPLICATION_APIS.get(apiWitness).orElse(null));
      if (caller != null && caller.getClassLoader() != apiWitness.getClassLoader()) {
        add(apis, APPLICATION_APIS.get(caller).orElse(null));
      }
    }
    return apis;
  }

  private static void add(List<SpanApi> apis, @Nullable SpanApi api) {
    if (api != null) {
      apis.add(api);
    }
  }

  private @Nullable Object askOthers(Question question, String key, @Nullable Class<?> caller) {
    @Nullable Class<?>[] entries = OTHER_ENTRIES.get(caller != null ? caller : SpanFinder.class);
    Object answer = null;
    for (int i = 0; answer == null && i < entries.length; i++) {
      Foreign entry = Foreign.of(entries[i]);
      try {
        if (question == Question.SPAN) {
          answer = OTHERS[i].span(entry);
        } else if (question == Question.BAGGAGE) {
          answer = OTHERS[i].baggage(entry, key);
        } else {
          answer = OTHERS[i].attribute(entry, key);
        }
      } catch (ReflectiveOperationException | RuntimeException | LinkageError changed) {
        diagnostics.fault("asking " + OTHERS[i].entryClass, "tags may lack its trace", changed);
      }
    }
    return answer;
  }

  /** W3C Trace Context: ids of zeros and version ff are invalid; later versions may add fields. */
  private static @Nullable CurrentSpan parse(String traceparent) {
    Matcher fields =
        Pattern.compile(
                "(?!ff)(\\p{XDigit}{2})-(?!0{32})([0-9a-f]{32})-(?!0{16})([0-9a-f]{16})"
                    + "-(\\p{XDigit}{2})(-.*)?")
            .matcher(traceparent);
    boolean valid = fields.matches() && (fields.group(5) == null || !fields.group(1).equals("00"));
    boolean sampled = valid && Integer.parseInt(fields.group(4), 16) % 2 == 1;
    return valid ? new CurrentSpan(fields.group(2), fields.group(3), sampled, null, null) : null;
  }
}
