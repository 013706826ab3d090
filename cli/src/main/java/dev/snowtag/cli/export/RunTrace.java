package dev.snowtag.cli.export;

import org.jspecify.annotations.Nullable;

/** The trace that gathers those of a run's queries that had no trace of their own. */
final class RunTrace {
  final String service;
  final String traceId;
  final String spanId;

  private final String run;
  private long startMs = Long.MAX_VALUE;
  private long endMs = Long.MIN_VALUE;

  RunTrace(String service, @Nullable String app, String run) {
    this.service = service;
    this.run = run;
    traceId = SpanIds.trace(key(app, run));
    spanId = SpanIds.span(key(app, run));
  }

  static String key(@Nullable String app, String run) {
    return "run " + run + " of " + app;
  }

  void cover(long fromMs, long toMs) {
    startMs = Math.min(startMs, fromMs);
    endMs = Math.max(endMs, toMs);
  }

  void writeRoot(SpanJson spans) {
    spans
        .begin(traceId, spanId, null, "run " + run, SpanJson.Kind.INTERNAL, startMs, endMs)
        .attribute("snowtag.run", run)
        .end();
  }
}
