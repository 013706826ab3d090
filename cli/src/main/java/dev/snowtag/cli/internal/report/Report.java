package dev.snowtag.cli.internal.report;

import dev.snowtag.cli.internal.Failure;
import dev.snowtag.cli.internal.analysis.Cost;
import dev.snowtag.cli.internal.analysis.Queries;
import dev.snowtag.cli.internal.analysis.Query;
import dev.snowtag.cli.internal.facts.History;
import dev.snowtag.cli.internal.facts.Selection;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the report page shows.
 *
 * @param labels the tags' keys beside the built-in ones
 * @param priced whether the queries have credits
 * @param coverage what period the queries are from, a sentence each
 */
public record Report(
    List<Query> queries,
    List<String> labels,
    ZoneId zone,
    boolean priced,
    @Nullable Double price,
    double idleCredits,
    List<String> costNotes,
    List<String> coverage) {

  /** The page says where it has cut a statement. */
  static final int SQL_CHARACTERS = 20_000;

  public static Report of(
      History history,
      Selection selection,
      ZoneId zone,
      @Nullable Double price,
      List<String> coverage) {
    Queries reader = new Queries(history, selection);
    reader.cutSqlAt(SQL_CHARACTERS);
    String noCostBecause = history.source().noCostBecause().orElse(null);
    if (noCostBecause == null) {
      reader.includeCredits();
    }
    List<Query> queries = reader.list();
    if (queries.isEmpty()) {
      throw Failure.notFound("No query matches, so there is nothing to report.");
    }
    List<String> labels =
        queries.stream()
            .flatMap(query -> query.labels().keySet().stream())
            .distinct()
            .limit(20)
            .toList();
    if (noCostBecause != null) {
      return new Report(queries, labels, zone, false, null, 0, List.of(noCostBecause), coverage);
    }
    Cost cost = Cost.by(List.of("warehouse_name"), history, selection);
    double idle =
        cost.rows().stream()
            .filter(row -> row.kind() == Cost.Kind.IDLE)
            .mapToDouble(Cost.Row::credits)
            .sum();
    return new Report(queries, labels, zone, true, price, idle, cost.notes(), coverage);
  }
}
