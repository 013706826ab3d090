package dev.snowtag.tagging.limits;

import java.util.LinkedHashMap;
import java.util.Map;

/** One rule of a file of limits. A number is zero where the rule does not set it. */
public final class Rule {
  /** Stands in a condition for each frame of the path. */
  public static final String METHOD = "method";

  /** By the key of the tag that each is about. */
  final Map<String, Glob> conditions = new LinkedHashMap<>();

  int timeoutSeconds;
  int maxQueries;
  int maxConcurrent;
  boolean isPerRun;
  boolean blocks;
  boolean onlyWarns;

  private final String name;

  Rule(String name) {
    this.name = name;
  }

  public String name() {
    return name;
  }

  public int timeoutSeconds() {
    return timeoutSeconds;
  }

  public int maxConcurrent() {
    return maxConcurrent;
  }

  /** Whether it counts the statements of each {@code step_id}. */
  public boolean countsSteps() {
    return maxQueries > 0 && !isPerRun;
  }

  public boolean onlyWarns() {
    return onlyWarns;
  }

  /** Why it refuses a statement, as the end of a sentence. */
  public String whyRefused() {
    return blocks
        ? "it blocks these statements"
        : "one " + (isPerRun ? "run" : "execution of a step") + " may send " + maxQueries;
  }
}
