package dev.snowtag.cli.report;

import dev.snowtag.cli.advise.Waste;
import dev.snowtag.cli.facts.Origin;
import dev.snowtag.sqltext.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The advice in a report, and which queries each finding counts. */
final class Findings {
  /**
   * What the page shows of a finding.
   *
   * @param source the file and line to open
   */
  record Card(
      String kind,
      @Nullable String app,
      @Nullable String user,
      @Nullable String step,
      @Nullable String site,
      @Nullable String source,
      long sinceMs,
      long runs,
      long queries,
      long queryMs,
      @Nullable Double credits,
      @Nullable Long savingMs,
      @Nullable Double savingCredits,
      String evidence,
      String advice,
      @Nullable String sql) {}

  private final List<Card> cards;
  private final Map<Waste.Source, String> indexes = new HashMap<>();

  Findings(List<Waste> wastes, Disclosure disclosure, Sources sources) {
    cards = wastes.stream().map(waste -> cardOf(waste, disclosure, sources)).toList();
    for (int index = 0; index < wastes.size(); index++) {
      String name = Integer.toString(index);
      for (Waste.Source source : wastes.get(index).sources()) {
        indexes.merge(source, name, (earlier, next) -> earlier + " " + next);
      }
    }
  }

  List<Card> cards() {
    return cards;
  }

  /**
   * The indexes of the findings that count a finished query of the period, with spaces between;
   * null for none.
   */
  @Nullable String indexesFor(
      @Nullable String run, @Nullable String user, @Nullable String step, Origin origin) {
    return indexes.get(new Waste.Source(run, run == null ? user : null, step, origin.id()));
  }

  private static Card cardOf(Waste waste, Disclosure disclosure, Sources sources) {
    Sources.Source source = sources.of(waste);
    return new Card(
        waste.kind().label(),
        waste.app(),
        waste.user(),
        waste.step(),
        waste.site(),
        source == null ? null : source.file(),
        waste.sinceMs(),
        waste.runs(),
        waste.queries(),
        waste.queryMs(),
        waste.credits(),
        waste.savingMs(),
        waste.savingCredits(),
        waste.evidence(),
        waste.advice(),
        disclosure.sql(Shape.of(waste.exampleSql()), waste.exampleSql()));
  }
}
