package dev.snowtag.cli.report;

import dev.snowtag.cli.advise.Advice;
import dev.snowtag.cli.advise.Waste;
import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.cost.LocalDays;
import dev.snowtag.cli.cost.Payers;
import dev.snowtag.cli.credits.Credits;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Question;
import dev.snowtag.cli.facts.Runs;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.facts.TagKeys;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.report.QueryColumns.Field;
import dev.snowtag.cli.report.QueryColumns.Figure;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the report's page shows, from the relations that the other commands read. */
public final class Report {

  /**
   * What the user asked for.
   *
   * @param price of a credit
   */
  public record Options(ZoneId zone, @Nullable Double price, @Nullable Checkout checkout) {}

  private final Options options;
  private final QueryColumns queries = new QueryColumns();
  private final Charges charges = new Charges(queries);
  private final List<String> costNotes = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final Map<String, SiteSource> sources = new LinkedHashMap<>();
  private final List<Waste> findings;
  private final Set<String> labels;
  private final Periods periods;

  /**
   * @param wantedRun as the user named it
   */
  public Report(History history, Selection all, @Nullable String wantedRun, Options options) {
    this.options = options;
    long cell = new LocalDays(options.zone(), history.source().period()).cellMillis();
    history.expect(
        QueryReader.question(all, List.of()), Charges.question(all, cell), Runs.matching(all, ""));
    Advice.expect(history, all);
    Selection selection = Runs.narrow(history, all, wantedRun);

    Advice advice = Advice.of(history, selection);
    findings = advice.wastes();
    List<String> shapedSites =
        findings.stream()
            .filter(waste -> waste.shape() != null)
            .map(Waste::site)
            .distinct()
            .toList();
    QueryReader reader =
        new QueryReader(queries, options.checkout() == null ? Set.of() : Set.of(Payers.OWNER));
    history.forEach(QueryReader.question(selection, shapedSites), reader::add);
    queries.sort();
    if (count() == 0) {
      throw Failure.notFound("No query matches, so there is nothing to report.");
    }
    notes.addAll(reader.gaps());
    notes.addAll(advice.notChecked());
    labels = reader.labels();
    addRunOutcomes(history, selection);
    addCost(history, selection, Charges.question(selection, cell));
    periods = charges.periods(history.coverage().period(), options.zone());
    if (options.checkout() != null) {
      addSources(options.checkout());
    }
  }

  /** How many queries began in the period. */
  public int count() {
    return queries.count() - queries.earlier();
  }

  /** What a reader should know of this report, besides what its source covers. */
  public List<String> notes() {
    return notes;
  }

  private void addRunOutcomes(History history, Selection selection) {
    Map<List<@Nullable String>, String> outcomes = new HashMap<>();
    for (Runs.Run run : Runs.list(history, selection, false, queries.count())) {
      outcomes.put(Arrays.asList(run.id(), run.app()), run.outcome().word());
    }
    for (int row = 0; row < queries.count(); row++) {
      List<@Nullable String> run =
          Arrays.asList(queries.key("run").get(row), queries.key("app").get(row));
      queries.field(Field.OUTCOME).set(row, outcomes.get(run));
    }
  }

  private void addCost(History history, Selection selection, Question question) {
    String noCostBecause = history.source().noCostBecause().orElse(null);
    if (noCostBecause != null) {
      notes.add("The report has no cost. " + noCostBecause);
      return;
    }
    history.forEach(question, charges::add);
    List<String> method =
        Credits.of(history.facts(selection, Credits.NEEDS)).notes(selection.isEverything());
    (charges.isEmpty() ? notes : costNotes).addAll(method);
  }

  private void addSources(Checkout checkout) {
    TextColumn sites = queries.key(TagKeys.SITE);
    for (String site : sites.values()) {
      SiteSource.find(checkout, site).ifPresent(source -> sources.put(site, source));
    }
    if (sources.isEmpty()) {
      notes.add("No site of these queries is in the checkout that --source names.");
    }
    for (int row = 0; row < queries.count(); row++) {
      SiteSource source = sources.get(sites.get(row));
      queries.key(Payers.OWNER).set(row, source == null ? null : source.owner());
    }
    queries.key("commit").values().stream()
        .sorted()
        .flatMap(commit -> checkout.mismatch(commit).stream())
        .findFirst()
        .ifPresent(notes::add);
  }

  /**
   * @param footnotes a sentence each
   */
  void write(Blocks blocks, List<String> footnotes) throws IOException {
    Map<String, @Nullable Object> report = new LinkedHashMap<>();
    // Browsers know regions and plain offsets, but not Java's "Z" or "GMT+02:00".
    report.put("zone", options.zone().normalized().getId().replaceFirst("^Z$", "UTC"));
    report.put("notes", footnotes);
    report.put("count", queries.count());
    report.put("earlier", queries.earlier());
    report.put("sqlLimit", QueryReader.SQL_CHARACTERS);
    report.put("figures", Stream.of(Figure.values()).map(QueryColumns::nameOf).toList());
    report.put("fields", Stream.of(Field.values()).map(QueryColumns::nameOf).toList());
    report.put("keys", queries.keyNames());
    report.put("labels", labels);
    report.put("priced", !charges.isEmpty());
    report.put("price", options.price());
    report.put("estimated", charges.estimated());
    report.put("hasIdle", charges.hasIdle());
    report.put("costNotes", costNotes);
    report.put("periods", periods);
    report.put("findings", findings);
    report.put("hasCheckout", options.checkout() != null);
    report.put("sources", sources.values());
    blocks.json("report", report);
    queries.write(blocks);
    charges.write(blocks, periods);
  }
}
