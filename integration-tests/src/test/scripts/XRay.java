import com.amazonaws.xray.AWSXRayRecorderBuilder;
import com.amazonaws.xray.strategy.sampling.AllSamplingStrategy;
import com.example.tasks.Sql;

/** Sends one query under X-Ray's SDK, with the trace's id as its word. */
public class XRay {
  public static void main(String[] args) {
    var recorder =
        AWSXRayRecorderBuilder.standard().withSamplingStrategy(new AllSamplingStrategy()).build();
    var segment = recorder.beginSegment("job");
    recorder.beginSubsegment("load");
    Sql.select(segment.getTraceId().toString().substring(2).replace("-", ""));
  }
}
