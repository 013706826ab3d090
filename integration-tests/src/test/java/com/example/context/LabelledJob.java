package com.example.context;

import brave.Span;
import brave.Tracing;
import brave.baggage.BaggageField;
import brave.baggage.BaggagePropagation;
import brave.baggage.BaggagePropagationConfig.SingleBaggageField;
import brave.propagation.B3Propagation;
import com.example.tasks.Sql;
import io.micrometer.tracing.ScopedSpan;
import io.micrometer.tracing.brave.bridge.BraveCurrentTraceContext;
import io.micrometer.tracing.brave.bridge.BraveTracer;
import io.opentelemetry.api.baggage.Baggage;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.testing.exporter.InMemorySpanExporter;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import java.util.List;
import org.apache.logging.log4j.ThreadContext;
import org.slf4j.MDC;

/** Keeps a tenant in each kind of context in turn, and a secret beside it. */
public final class LabelledJob {
  public static final List<String> HOSTILE =
      List.of("\",\"run\":\"forged", "a\\\n\0'$${mdc:token}", "😀\uD83D", "雪".repeat(1_000_000));

  private LabelledJob() {}

  public static void main(String[] args) {
    Sql.select("missing");
    MDC.put("token", "secret");
    MDC.put("tenant", "acme");
    Sql.select("slf4j");
    for (int i = 0; i < HOSTILE.size(); i++) {
      MDC.put("tenant", HOSTILE.get(i));
      Sql.select("hostile " + i);
    }
    MDC.remove("tenant");
    ThreadContext.put("tenant", "globex");
    Sql.select("log4j");
    ThreadContext.clearAll();
    brave();
  }

  private static void brave() {
    BaggageField plan = BaggageField.create("plan");
    try (Tracing tracing =
        Tracing.newBuilder()
            .addSpanHandler(new brave.handler.SpanHandler() {})
            .propagationFactory(
                BaggagePropagation.newFactoryBuilder(B3Propagation.FACTORY)
                    .add(SingleBaggageField.local(plan))
                    .build())
            .build()) {
      Span span = tracing.tracer().newTrace();
      try (var ignored = tracing.tracer().withSpanInScope(span)) {
        plan.updateValue("silver");
        Sql.select("brave " + span.context().traceIdString() + span.context().spanIdString());
        openTelemetry();
      }
      ScopedSpan observed =
          new BraveTracer(
                  tracing.tracer(), new BraveCurrentTraceContext(tracing.currentTraceContext()))
              .startScopedSpan("load");
      Sql.select("micrometer " + observed.context().traceId() + observed.context().spanId());
      observed.end();
    }
  }

  private static void openTelemetry() {
    var span =
        SdkTracerProvider.builder()
            .addSpanProcessor(SimpleSpanProcessor.create(InMemorySpanExporter.create()))
            .build()
            .get("job")
            .spanBuilder("load")
            .startSpan();
    span.setAttribute("shard", 7).setAttribute("token", "secret");
    try (Scope ignored = span.makeCurrent();
        Scope carried =
            Baggage.builder().put("plan", "gold").put("token", "secret").build().makeCurrent()) {
      Sql.select("both " + span.getSpanContext().getTraceId() + span.getSpanContext().getSpanId());
    }
  }
}
