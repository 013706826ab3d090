package dev.snowtag.cli.source.account;

import dev.snowtag.cli.source.Database;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How the warehouses that the role sees are set today. History does not say how they were.
 *
 * @param rateFactors how many times Gen1's rate each Gen2 warehouse has
 * @param autoSuspend zero for one that never suspends
 */
record Warehouses(Map<String, Double> rateFactors, Map<String, Duration> autoSuspend) {
  private static final double GEN2 = 1.35;
  private static final double GEN2_ON_AZURE = 1.25;

  static Warehouses of(Database database) {
    List<String> newer = new ArrayList<>();
    Map<String, Duration> autoSuspend = new TreeMap<>();
    database.forEach(
        "SHOW WAREHOUSES",
        row -> {
          if (row.has("generation") && "2".equals(row.optionalText("generation"))) {
            newer.add(row.text("name"));
          }
          String seconds = String.valueOf(row.optionalText("auto_suspend"));
          autoSuspend.put(
              row.text("name"),
              Duration.ofSeconds(seconds.matches("\\d+") ? Long.parseLong(seconds) : 0));
        });
    Map<String, Double> factors = new TreeMap<>();
    if (!newer.isEmpty()) {
      String region = database.one("SELECT CURRENT_REGION() AS name", row -> row.text("name"));
      newer.forEach(name -> factors.put(name, region.contains("AZURE") ? GEN2_ON_AZURE : GEN2));
    }
    return new Warehouses(factors, autoSuspend);
  }
}
