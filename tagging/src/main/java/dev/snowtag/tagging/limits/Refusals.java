package dev.snowtag.tagging.limits;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Judges statements by {@code block} and {@code max_queries}. It counts by a rule's name, so an
 * edit of the file starts no count again. Thread-safe.
 */
public final class Refusals {
  private final Map<Object, Map<String, int[]>> sentByUnit;
  private final Map<Object, Map<String, int[]>> sentByRun;

  /** Takes two empty maps, which decide for how long a count is kept. */
  public Refusals(
      Map<Object, Map<String, int[]>> sentByUnit, Map<Object, Map<String, int[]>> sentByRun) {
    this.sentByUnit = sentByUnit;
    this.sentByRun = sentByRun;
  }

  /**
   * The first rule that refuses a statement. Where there is none, the statement is counted as sent.
   *
   * @param unit stands for its {@code step_id}; null where it has none
   * @param warning gains each rule that would refuse it, but only warns
   */
  public synchronized @Nullable Rule judge(
      List<Rule> fitting, @Nullable Object unit, Object run, List<Rule> warning) {
    for (Rule rule : fitting) {
      int[] sent = counter(rule, unit, run);
      if (rule.blocks || (sent != null && sent[0] >= rule.maxQueries)) {
        if (!rule.onlyWarns) {
          return rule;
        }
        warning.add(rule);
      }
    }
    for (Rule rule : fitting) {
      int[] sent = counter(rule, unit, run);
      if (sent != null && sent[0] < Integer.MAX_VALUE) {
        sent[0]++;
      }
    }
    return null;
  }

  private int @Nullable [] counter(Rule rule, @Nullable Object unit, Object run) {
    Object owner = rule.isPerRun ? run : unit;
    if (rule.maxQueries == 0 || owner == null) {
      return null;
    }
    return (rule.isPerRun ? sentByRun : sentByUnit)
        .computeIfAbsent(owner, any -> new HashMap<>(4))
        .computeIfAbsent(rule.name(), any -> new int[1]);
  }
}
