package com.example.telemetry;

import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.baggage.Baggage;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Scope;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** The part of {@link ObservedJob} that runs where the application has opentelemetry-api. */
final class OwnSpans {
  private OwnSpans() {}

  static void run(Connection connection) throws SQLException {
    Span span = GlobalOpenTelemetry.getTracer("orders").spanBuilder("own").startSpan();
    span.setAttribute("shard", 7);
    try (Scope current = span.makeCurrent();
        Scope carried = Baggage.builder().put("plan", "gold").build().makeCurrent();
        Statement statement = connection.createStatement()) {
      statement.execute("select 'own span'");
      System.out.println("trace " + span.getSpanContext().getTraceId());
    } finally {
      span.end();
    }
  }
}
