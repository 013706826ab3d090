import com.example.tasks.Sql;
import com.newrelic.api.agent.NewRelic;
import com.newrelic.api.agent.Trace;

/** Sends one query under New Relic's agent, with the trace's id as its word. */
public class Relic {
  public static void main(String[] args) {
    new Relic().load();
  }

  @Trace(dispatcher = true)
  void load() {
    Sql.select(NewRelic.getAgent().getTraceMetadata().getTraceId());
  }
}
