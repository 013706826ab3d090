package dev.snowtag.cli.report;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.advise.Waste;
import dev.snowtag.cli.facts.Origin;
import dev.snowtag.sqltext.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The advice in a report, and which queries each finding counts. */
final class Findings {
  /** What the page shows of a finding. */
  record Card(
      String kind,
      @Nullable String app,
      @Nullable String site,
      long runs,
      long queries,
      long elapsedMs,
      @Nullable Double credits,
      @Nullable Long savingMs,
      @Nullable Double savingCredits,
      String evidence,
      String advice,
      @Nullable String sql) {}

  private record Cell(
      @Nullable String run, @Nullable String user, @Nullable String step, Origin origin) {}

  private final List<Waste> wastes;
  private final Map<Cell, String> indexesByCell = new HashMap<>();

  Findings(List<Waste> wastes) {
    this.wastes = wastes;
  }

  /** The indexes of the findings that count such a query, with spaces between; null for none. */
  @Nullable String indexesFor(
      @Nullable String run, @Nullable String user, @Nullable String step, Origin origin) {
    String indexes =
        indexesByCell.computeIfAbsent(new Cell(run, user, step, origin), this::indexesOf);
    return indexes.isEmpty() ? null : indexes;
  }

  private String indexesOf(Cell cell) {
    return IntStream.range(0, wastes.size())
        .filter(index -> wastes.get(index).covers(cell.run, cell.user, cell.step, cell.origin.id()))
        .mapToObj(Integer::toString)
        .collect(joining(" "));
  }

  List<Card> cards(Disclosure disclosure) {
    return wastes.stream()
        .map(
            waste ->
                new Card(
                    waste.kind().label(),
                    waste.app(),
                    waste.site(),
                    waste.runs(),
                    waste.queries(),
                    waste.queryMs(),
                    waste.credits(),
                    waste.savingMs(),
                    waste.savingCredits(),
                    waste.evidence(),
                    waste.advice(),
                    disclosure.sql(Shape.of(waste.exampleSql()), waste.exampleSql())))
        .toList();
  }
}
