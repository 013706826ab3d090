package dev.snowtag.cli.check;

import java.util.Map;

/** What one request, test or run sent, and how many times each. */
final class Unit {
  private final Map<Sent, Long> counts;

  Unit(Map<Sent, Long> counts) {
    this.counts = counts;
  }

  Map<Sent, Long> counts() {
    return counts;
  }

  long queries() {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  long queriesIn(String step) {
    return counts.entrySet().stream()
        .filter(count -> count.getKey().step().equals(step))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }
}
