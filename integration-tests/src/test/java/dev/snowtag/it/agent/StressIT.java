package dev.snowtag.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.steps.StressJob;
import com.fasterxml.jackson.databind.JsonNode;
import com.zaxxer.hikari.HikariDataSource;
import dev.snowtag.emulator.Emulator;
import dev.snowtag.emulator.QueryRequest;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.Query;
import dev.snowtag.tags.Tag;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;

class StressIT {
  private static final int STATEMENTS = Integer.getInteger("test.stress", 10_000);

  private final AtomicInteger right = new AtomicInteger();
  private final Queue<String> others = new ConcurrentLinkedQueue<>();

  @Test
  void noTagIsWrongOrMissingAndMemoryStaysFlat() throws Exception {
    try (Emulator emulator = Emulator.start();
        Emulator.Rule ignored = emulator.onRequest(this::check)) {
      Jvm.Finished job =
          new Jvm(Jdk.current())
              .driver(Built.NEWEST_DRIVER)
              .classPathOf(Tag.class, HikariDataSource.class, Logger.class)
              .url(emulator.jdbcUrl())
              .flags("-Xmx128m")
              .agent("")
              .run(StressJob.class, Integer.toString(STATEMENTS))
              .ok();

      assertThat(job.agentLines()).isEmpty();
      assertThat(right).hasValueGreaterThanOrEqualTo(STATEMENTS);
      assertThat(others).singleElement().asString().startsWith("SHOW PARAMETERS");
      List<Long> liveObjects = job.out().lines().map(Long::valueOf).toList();
      assertThat(liveObjects.get(0)).isBetween(1L, 500L);
      assertThat(liveObjects.get(1)).isLessThanOrEqualTo(liveObjects.get(0));
    }
  }

  private void check(QueryRequest request) {
    JsonNode tag = Query.parse(request.parameters().get("QUERY_TAG"));
    String method = tag.path("caller").asText().replace(StressJob.class.getName() + ".", "");
    if (request.sql().endsWith("-- " + method + " " + tag.path("scope").asText())) {
      right.incrementAndGet();
    } else {
      others.add(request.sql() + " " + tag);
    }
  }
}
