import com.example.tasks.Sql;
import datadog.trace.api.CorrelationIdentifier;
import datadog.trace.bootstrap.instrumentation.api.AgentTracer;

/** Sends one query under Datadog's agent, with the trace's id as its word. */
public class Datadog {
  public static void main(String[] args) {
    var span = AgentTracer.startSpan("job", "load");
    try (var scope = AgentTracer.activateSpan(span)) {
      span.setTag("tenant", "acme");
      Sql.select(CorrelationIdentifier.getTraceId());
    }
  }
}
