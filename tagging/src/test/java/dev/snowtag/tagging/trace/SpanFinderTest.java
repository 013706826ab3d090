package dev.snowtag.tagging.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.tagging.config.Lines;
import io.opentelemetry.api.baggage.Baggage;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.EventData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpanFinderTest {
  private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
  private static final String SPAN = "00f067aa0ba902b7";

  private final SpanFinder finder = new SpanFinder("00-" + TRACE + "-" + SPAN + "-01", new Lines());
  private final Span span =
      SdkTracerProvider.builder()
          .addSpanProcessor(SimpleSpanProcessor.create(InMemorySpanExporter.create()))
          .build()
          .get("t")
          .spanBuilder("s")
          .startSpan();

  @Test
  void theApplicationsSpanComesBeforeTraceparent() throws Exception {
    try (Scope ignored = span.makeCurrent()) {
      assertThat(finder.find(getClass(), null).spanId())
          .isEqualTo(span.getSpanContext().getSpanId());
      assertThat(finder.find(String.class, null).spanId()).isEqualTo(SPAN);
    }
    assertThat(finder.find(getClass(), null).traceId()).isEqualTo(TRACE);
  }

  @Test
  void anUnsampledSpanGivesOnlyItsTrace() throws Exception {
    CurrentSpan passedIn =
        new SpanFinder("00-" + TRACE + "-" + SPAN + "-00", new Lines()).find(null, null);
    assertThat(passedIn.traceId() + passedIn.spanId()).isEqualTo(TRACE);
    SpanContext unsampled =
        SpanContext.create(TRACE, SPAN, TraceFlags.getDefault(), TraceState.getDefault());
    try (Scope ignored = Span.wrap(unsampled).makeCurrent()) {
      assertThat(finder.find(getClass(), null).spanId()).isEmpty();
    }
  }

  @Test
  void readsTheBaggageAndAttributesThatItIsAskedFor() throws Exception {
    span.setAttribute("tenant", "acme").setAttribute("shard", 7);
    try (Scope ignored = span.makeCurrent();
        Scope carried = Baggage.builder().put("plan", "gold").build().makeCurrent()) {
      CurrentSpan current = finder.find(getClass(), null);
      assertThat(finder.attribute("tenant", current, null)).isEqualTo("acme");
      assertThat(finder.attribute("shard", current, null)).isEqualTo("7");
      assertThat(finder.attribute("plan", current, null)).isNull();
      assertThat(finder.baggage("plan", getClass(), null)).isEqualTo("gold");
      assertThat(finder.baggage("tenant", getClass(), null)).isNull();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "nonsense",
        "ff-" + TRACE + "-" + SPAN + "-01",
        "00-" + TRACE + "-" + SPAN + "-01-more",
        "00-" + TRACE + "-0000000000000000-01",
        "00-00000000000000000000000000000000-" + SPAN + "-01"
      })
  void anInvalidTraceparentGivesNoTrace(String traceparent) throws Exception {
    assertThat(new SpanFinder(traceparent, new Lines()).find(null, null)).isNull();
  }

  @Test
  void manyQueriesLeaveRoomForFailuresAndForTheJobsOwnEvents() throws Exception {
    try (Scope ignored = span.makeCurrent()) {
      for (int i = 0; i < 500; i++) {
        finder.find(getClass(), null).recordQuery("ok-" + i, false);
      }
      finder.find(getClass(), null).recordQuery("failed", true);
    }
    span.addEvent("the job's own");
    assertThat(((ReadableSpan) span).toSpanData().getEvents())
        .hasSize(66)
        .extracting(EventData::getName)
        .endsWith("snowflake.query", "the job's own");
  }
}
