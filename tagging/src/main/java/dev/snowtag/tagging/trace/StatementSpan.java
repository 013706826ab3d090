package dev.snowtag.tagging.trace;

import dev.snowtag.tagging.reflect.Foreign;
import org.jspecify.annotations.Nullable;

/**
 * The OpenTelemetry agent opens a span of its own for each statement, and its context does not lead
 * back to the job's. So our agent makes one of these before that happens, and closes it after.
 */
public final class StatementSpan implements AutoCloseable {
  static final String AGENT = "io.opentelemetry.javaagent.shaded.";

  private static final ThreadLocal<@Nullable StatementSpan> LAST = new ThreadLocal<>();

  private final @Nullable Object parent;
  private @Nullable Object opened;

  public StatementSpan() throws ReflectiveOperationException {
    parent = current();
  }

  /** The job's spans around the current one, innermost first: its parent, and the request's. */
  static @Nullable Object[] around() throws ReflectiveOperationException {
    StatementSpan last = LAST.get();
    Foreign root =
        Foreign.classNamed(AGENT + "instrumentation.api.instrumenter.LocalRootSpan", Object.class);
    return new Object[] {
      last != null && last.opened == current() ? last.parent : null, root.call("current").value()
    };
  }

  @Override
  public void close() throws ReflectiveOperationException {
    opened = current();
    // The driver's methods call each other, and only the outermost gets a span.
    if (opened != parent) {
      LAST.set(this);
    }
  }

  private static @Nullable Object current() throws ReflectiveOperationException {
    return Foreign.classNamed(AGENT + "io.opentelemetry.api.trace.Span", Object.class)
        .call("current")
        .value();
  }
}
