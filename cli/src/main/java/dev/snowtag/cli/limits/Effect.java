package dev.snowtag.cli.limits;

import dev.snowtag.tagging.limits.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one rule would have done. */
final class Effect {
  final Rule rule;

  /** The queries that it fits. */
  long queries;

  long refused;
  long timedOut;
  long delayed;

  /** Those that its {@code max_queries} cannot count, as they have no {@code step_id}. */
  long uncounted;

  /** How many queries of each site it would have refused, timed out or delayed. */
  final Map<String, Long> hits = new HashMap<>();

  Effect(Rule rule) {
    this.rule = rule;
  }

  /** The most hit first. */
  List<String> sites() {
    return hits.entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .toList();
  }
}
