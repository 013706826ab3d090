package dev.snowtag.tagging.contributors;

import dev.snowtag.tagging.trace.CurrentSpan;
import dev.snowtag.tagging.trace.SpanFinder;
import dev.snowtag.tags.internal.format.Keys;

/** The current trace and span. The caller's class loader is one place to look for them. */
public final class TraceKeys implements Contributor {
  private final SpanFinder spans;

  public TraceKeys(SpanFinder spans) {
    this.spans = spans;
  }

  @Override
  public void contribute(Draft draft) throws ReflectiveOperationException {
    CurrentSpan span = spans.find(draft.tracingWitness, draft.callerType());
    draft.span = span;
    if (span != null) {
      draft.put(Keys.TRACE_ID, span.traceId());
      draft.put(Keys.SPAN_ID, span.spanId());
    }
  }

  @Override
  public String activity() {
    return "reading the current span";
  }
}
