package dev.snowtag.cli.traffic;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.snowtag.cli.checkout.SqlStatement;
import dev.snowtag.cli.credits.Credits;
import dev.snowtag.cli.facts.Fact;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.Frames;
import dev.snowtag.cli.facts.Needs;
import dev.snowtag.cli.facts.Origins;
import dev.snowtag.sqltext.Shape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The period's queries, added up by origin, and found again by a method or by a shape. */
public final class Traffic {
  public static final Needs NEEDS =
      Needs.of(Fact.ORIGIN_ID, Fact.COMMIT_ID, Fact.STEP).and(Credits.NEEDS);

  /** A statement inside a CALL takes time that the CALL has counted already. */
  private static final String SUMS =
      """
      SELECT origin_id, commit_id, step, COUNT(*) AS queries,
        SUM(IFF(parent_id IS NULL, elapsed_ms, 0)) AS elapsed_ms,
        SUM(c.credits)::NUMBER(38,12) AS credits
      FROM facts f LEFT JOIN %s c ON c.query_id = f.query_id
      GROUP BY 1, 2, 3 ORDER BY 1, 2, 3""";

  /** One frame of a use's path. A repository's or a mapper's method has no line. */
  public record Passage(Use use, String method, @Nullable Integer line) {}

  private final Map<Shape, List<Use>> byShape;
  private final Map<String, List<Passage>> byMethod = new TreeMap<>();

  private Traffic(List<Use> uses) {
    byShape =
        uses.stream()
            .collect(groupingBy(use -> use.origin().shape(), LinkedHashMap::new, toList()));
    for (Use use : uses) {
      for (String frame : use.origin().frames()) {
        String method = Frames.method(frame);
        Integer line =
            Frames.hasLine(frame) && frame.length() - method.length() <= 10
                ? Integer.valueOf(frame.substring(method.length() + 1))
                : null;
        byMethod
            .computeIfAbsent(method, it -> new ArrayList<>())
            .add(new Passage(use, method, line));
      }
    }
  }

  /**
   * Reads it.
   *
   * @param facts with {@link #NEEDS}
   * @param withUntagged whether untagged queries get their shapes, which on an account is dear
   */
  public static Traffic of(Facts facts, boolean withUntagged) {
    Origins origins = withUntagged ? facts.originsWithUntagged() : facts.origins();
    Facts wanted = withUntagged ? facts : facts.about(facts.selection().onlyOurs());
    return new Traffic(
        wanted.list(
            SUMS.formatted(Credits.of(facts).byQuery()),
            row ->
                new Use(
                    origins.of(row),
                    row.optionalText("commit_id"),
                    row.optionalText("step"),
                    new Total(
                        row.number("queries"),
                        row.number("elapsed_ms"),
                        row.optionalDecimal("credits")))));
  }

  /** Every method on any path, as {@code package.Class.method}. */
  public Set<String> methods() {
    return byMethod.keySet();
  }

  public List<Passage> through(String method) {
    return byMethod.getOrDefault(method, List.of());
  }

  public List<Use> sending(SqlStatement statement) {
    return withShape(statement::fits);
  }

  public List<Use> withShape(Predicate<Shape> test) {
    return byShape.entrySet().stream()
        .filter(entry -> test.test(entry.getKey()))
        .flatMap(entry -> entry.getValue().stream())
        .toList();
  }
}
