package dev.snowtag.core.internal.jdbc;

import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Scope;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes an action a span. It has no SQL and no error text, since both may hold the user's data. */
final class Spans {
  private Spans() {}

  static <T extends @Nullable Object> T trace(String action, Supplier<T> work) {
    // Not get(), which would fix the no-op SDK before the application could set its own.
    Span span =
        GlobalOpenTelemetry.getOrNoop()
            .getTracer("dev.snowtag.core")
            .spanBuilder(action)
            .setAttribute("db.system.name", "snowflake")
            .setAttribute("db.operation.name", action)
            .startSpan();
    try (Scope ignored = span.makeCurrent()) {
      return work.get();
    } catch (RuntimeException | Error failure) {
      span.setStatus(StatusCode.ERROR).setAttribute("error.type", failure.getClass().getName());
      if (failure.getCause() instanceof SQLException cause) {
        Optional.ofNullable(DriverApi.queryId(cause))
            .ifPresent(id -> span.setAttribute("snowflake.query_id", id));
      }
      throw failure;
    } finally {
      span.end();
    }
  }
}
