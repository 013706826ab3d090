import co.elastic.apm.api.ElasticApm;
import com.example.tasks.Sql;

/** Sends one query under Elastic's agent, with the trace's id as its word. */
public class Elastic {
  public static void main(String[] args) {
    var transaction = ElasticApm.startTransaction();
    try (var scope = transaction.activate()) {
      Sql.select(transaction.getTraceId());
    }
  }
}
