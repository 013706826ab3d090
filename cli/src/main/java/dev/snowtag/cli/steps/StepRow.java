package dev.snowtag.cli.steps;

import dev.snowtag.cli.steps.StepFigures.Executions;
import dev.snowtag.cli.steps.StepFigures.Name;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A step now, beside what it was before.
 *
 * @param now with no queries, for a step that has gone
 * @param before null for a new step, or where nothing is compared
 */
record StepRow(StepFigures now, @Nullable StepFigures before) {
  private static final Executions NONE = new Executions(0, 0, 0, 0, 0, 0);

  /** The steps that have gone come last. */
  static List<StepRow> beside(List<StepFigures> now, List<StepFigures> before) {
    Map<Name, StepFigures> earlier = new LinkedHashMap<>();
    before.forEach(step -> earlier.put(step.name(), step));
    List<StepRow> rows = new ArrayList<>();
    now.forEach(step -> rows.add(new StepRow(step, earlier.remove(step.name()))));
    for (StepFigures gone : earlier.values()) {
      Double credits = gone.credits() == null ? null : 0.0;
      rows.add(new StepRow(new StepFigures(gone.name(), null, 0, 0, 0, NONE, credits, null), gone));
    }
    return rows;
  }

  /** Sets each application's newest version beside the one that first ran before it. */
  static List<StepRow> byVersion(List<StepFigures> all) {
    Map<String, List<@Nullable String>> versions = new HashMap<>();
    for (StepFigures step :
        all.stream().sorted(Comparator.comparingLong(StepFigures::firstMs)).toList()) {
      List<@Nullable String> newestFirst =
          versions.computeIfAbsent(app(step), first -> new ArrayList<>());
      if (!newestFirst.contains(step.version())) {
        newestFirst.add(0, step.version());
      }
    }
    return beside(ofAge(0, all, versions), ofAge(1, all, versions));
  }

  private static List<StepFigures> ofAge(
      int age, List<StepFigures> all, Map<String, List<@Nullable String>> versions) {
    return all.stream()
        .filter(
            step -> Objects.requireNonNull(versions.get(app(step))).indexOf(step.version()) == age)
        .toList();
  }

  private static String app(StepFigures step) {
    return String.valueOf(step.name().app());
  }
}
