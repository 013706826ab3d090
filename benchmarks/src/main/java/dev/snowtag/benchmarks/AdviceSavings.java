package dev.snowtag.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.snowtag.emulator.Emulator;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What {@code advise} predicts for the demo's wasteful job, beside what its mended twin saves. */
final class AdviceSavings {
  /** A step of the job, the method in which it is found, and the kinds that are found there. */
  private record Step(String name, String method, String kinds) {}

  private static final List<Step> STEPS =
      List.of(
          new Step("load", "items", "`n-plus-one`"),
          new Step("addTax", "addTax", "`repeated-query`"),
          new Step("invoice", "invoice", "`row-by-row`"),
          new Step("close", "close", "`row-by-row` and `commit-per-row`"),
          new Step("cartsByHour", "cartsByHour", "`connection-per-query`"));

  private static final Pattern TIME = Pattern.compile("(\\w+) +(\\d+) ms");

  private record Trial(Map<String, Double> wasteful, Map<String, Double> mended, JsonNode advice) {
    double saved(Step step) {
      return wasteful.getOrDefault(step.name, Double.NaN)
          - mended.getOrDefault(step.name, Double.NaN);
    }

    double predicted(Step step) {
      return advice
          .valueStream()
          .filter(waste -> waste.path("site").asText().contains("." + step.method + ":"))
          .mapToDouble(waste -> waste.path("saving_ms").asDouble())
          .sum();
    }
  }

  private AdviceSavings() {}

  static void run(Table table) throws Exception {
    List<Trial> trials = new ArrayList<>();
    try (Emulator emulator = Emulator.builder().delay(Duration.ofMillis(20)).start()) {
      String url = emulator.jdbcUrl();
      for (int round = 0; round < 2; round++) {
        trials.add(
            new Trial(
                job(url, "wasteful", round),
                job(url, "mended", round),
                new ObjectMapper()
                    .readTree(
                        Run.of(Tools.cli("advise wasteful" + round + " -o json --url " + url))
                            .output())));
      }
    }
    for (Step step : STEPS) {
      table.add(
          "The predicted saving of " + step.kinds + ", at 20 ms a round trip",
          "ms",
          Series.of(trials, trial -> trial.predicted(step)),
          "saved by mending",
          Series.of(trials, trial -> trial.saved(step)),
          Table.NO_TARGET);
    }
  }

  private static Map<String, Double> job(String url, String twin, int round)
      throws IOException, InterruptedException {
    Jvm jvm =
        Jvm.plain()
            .alsoOn(Path.of("demo-app/target/classes"))
            .with(Jvm.AGENT + "=run=" + twin + round)
            .in("JDBC_URL", url);
    Map<String, Double> millis = new HashMap<>();
    TIME.matcher(Run.of(jvm.process("com.example.carts.CartJob", "PUBLIC", twin)).output())
        .results()
        .forEach(step -> millis.put(step.group(1), Double.valueOf(step.group(2))));
    return millis;
  }
}
