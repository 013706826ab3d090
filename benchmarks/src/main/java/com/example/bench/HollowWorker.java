package com.example.bench;

import com.example.hollow.core.SFStatement;
import dev.snowtag.tags.Tag;
import java.util.Map;

/** Requests of ten statements, for fifty tenants, on a driver that sends nothing. */
public final class HollowWorker {
  private static final SFStatement STATEMENT = new SFStatement();

  private HollowWorker() {}

  public static void main(String[] args) throws Exception {
    Worker.serve(Map.of("requests", HollowWorker::requests, "heap", any -> liveHeap()));
  }

  /** Returns how many statements had a timeout. */
  private static long requests(int statements) {
    long timed = 0;
    for (int request = 0; request < statements / 10; request++) {
      try (Tag step = Tag.step("GET /exports/{id}");
          Tag tenant = Tag.named("load").label("tenant", "t" + request % 50).open()) {
        for (int i = 0; i < 10; i++) {
          timed += STATEMENT.execute("select id, name from orders where id = " + i) ? 1 : 0;
        }
      }
    }
    return timed;
  }

  private static long liveHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
