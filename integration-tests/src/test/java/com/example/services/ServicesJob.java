package com.example.services;

import com.example.tasks.Sql;
import dev.snowtag.tags.Tag;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Has each host serve the same work twice. Each time, that work sends its word twice or more. */
public final class ServicesJob {
  private ServicesJob() {}

  public static void main(String[] args) throws Exception {
    Sql.select("no host");
    Servlets.inJetty();
    Servlets.inMockMvc();
    Resources.inHttpServer();
    Resources.inResteasy();
    Rpc.run();
    Listeners.run();
    ExecutorService pool = Tag.carry(Executors.newSingleThreadExecutor());
    for (int round = 0; round < 2; round++) {
      try (Tag poll = Tag.step("poll")) {
        Sql.select("by hand");
        pool.submit(() -> Sql.select("by hand")).get();
      }
    }
    System.exit(0);
  }

  static void twice(String word) {
    Sql.select(word);
    Sql.select(word);
  }

  static void getTwice(int port, String path) throws Exception {
    for (int round = 0; round < 2; round++) {
      HttpURLConnection http =
          (HttpURLConnection)
              URI.create("http://127.0.0.1:" + port + path).toURL().openConnection();
      http.getResponseCode();
      http.disconnect();
    }
  }
}
