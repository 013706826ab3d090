package com.example.bench;

import java.util.Map;
import org.springframework.scheduling.support.ScheduledMethodRunnable;

/** Units that send no SQL, under two hosts. */
public final class UnitWorker {
  private static long calls;

  private UnitWorker() {}

  public static void main(String[] args) throws Exception {
    Requests requests = new Requests();
    Runnable scheduled = new ScheduledMethodRunnable(new UnitWorker(), "refresh");
    Worker.serve(
        Map.of(
            "scheduled",
            count -> {
              for (int i = 0; i < count; i++) {
                scheduled.run();
              }
              return calls;
            },
            "request",
            count -> {
              for (int i = 0; i < count; i++) {
                requests.serve(exchange -> calls++);
              }
              return calls;
            }));
  }

  public void refresh() {
    calls++;
  }
}
