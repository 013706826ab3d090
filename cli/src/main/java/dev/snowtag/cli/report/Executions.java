package dev.snowtag.cli.report;

import dev.snowtag.cli.advise.rules.Phrases;
import dev.snowtag.cli.report.QueryColumns.Field;
import dev.snowtag.cli.report.QueryColumns.Figure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the page which execution of which step each query is part of, as {@code steps} counts. */
final class Executions {
  private record Step(@Nullable String app, String name) {}

  private record Execution(Step step, long unit) {}

  private record Member(int row, Step step, long unit) {}

  private final Map<Step, Step> steps = new HashMap<>();
  private final List<Member> members = new ArrayList<>();
  private final Map<Long, String> routesByUnit = new HashMap<>();

  /** A run may be one execution of a batch step, but never of an endpoint. */
  private final Set<Step> uncounted = new HashSet<>();

  /**
   * @param isWholeRun whether its unit is the run, for want of a {@code step_id} or a trace
   */
  void add(int row, @Nullable String app, String name, long unit, boolean isWholeRun) {
    Step step = steps.computeIfAbsent(new Step(app, name), first -> first);
    members.add(new Member(row, step, unit));
    if (!isWholeRun && !isPattern(name)) {
      routesByUnit.merge(unit, step.name, (a, b) -> a.compareTo(b) > 0 ? a : b);
    }
    if (isWholeRun && !uncounted.contains(step) && Phrases.isRoute(name)) {
      uncounted.add(step);
    }
  }

  /** A filter's query has only the servlet's pattern, and counts toward its request's route. */
  private static boolean isPattern(String step) {
    return step.endsWith("*");
  }

  /** Fills the columns, whose rows must still be in the order in which they were read. */
  void write(QueryColumns queries) {
    Map<Execution, Integer> numbers = new HashMap<>();
    for (Member member : members) {
      Step step = member.step;
      if (isPattern(step.name)) {
        step = new Step(step.app, routesByUnit.getOrDefault(member.unit, step.name));
      }
      if (!uncounted.contains(step)) {
        queries.field(Field.STEP).set(member.row, step.name);
        queries
            .figure(Figure.UNIT)
            .set(
                member.row,
                numbers.computeIfAbsent(new Execution(step, member.unit), first -> numbers.size()));
      }
    }
  }

  List<String> gaps() {
    return uncounted.isEmpty()
        ? List.of()
        : List.of(
            "The view of steps leaves out routes whose requests cannot be told apart. Upgrade their agent, or add a tracer.");
  }
}
