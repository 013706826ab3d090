package dev.snowtag.cli.advise.rules;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.advise.activity.Activity;
import dev.snowtag.cli.advise.activity.Cell;
import dev.snowtag.cli.advise.activity.Run;
import dev.snowtag.cli.advise.activity.Strain;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.HistorySource;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Applies every rule for which the source has the facts, and names the others. */
public final class Rules {
  private static final String LATER = " ACCOUNT_USAGE has those, up to 45 minutes after a query.";

  private final Activity activity;
  private final HistorySource source;
  private final Set<Run> judged;
  private final Map<Kind, HistoryColumn> lacking = new EnumMap<>(Kind.class);
  private final List<Sighting> sightings = new ArrayList<>();
  private final List<String> notChecked = new ArrayList<>();

  /**
   * Judges every run.
   *
   * @param judged the runs that the user asks about. The others show since when, and until when.
   */
  public Rules(Activity activity, Set<Run> judged, boolean aboutOneRun) {
    this.activity = activity;
    this.judged = judged;
    source = activity.facts().source();
    for (Kind kind : Kind.values()) {
      kind.lackedBy(source).ifPresent(column -> lacking.put(kind, column));
    }
    noteWhatIsLacking();

    List<Run> runs = activity.runs();
    Loops loops = new Loops(activity.repeats(), source.has(HistoryColumn.WAREHOUSE_SIZE));
    sightings.addAll(loops.find());
    noteMissingUnits(loops.withoutUnit());
    sightings.addAll(NeedlessTransactions.find(runs));
    sightings.addAll(MetadataStorms.find(runs));
    sightings.addAll(Connections.find(activity.logins()));
    sightings.addAll(new Regressions(aboutOneRun).find(runs));

    List<Strain> strains = activity.strains();
    sightings.addAll(HeavyQueries.spills(strains));
    sightings.addAll(HeavyQueries.fullScans(strains));
    Waits waits = new Waits(activity, strains, judged);
    sightings.addAll(waits.queueing());
    sightings.addAll(waits.locks());

    if (activity.warehouses().areKnown()) {
      sightings.addAll(KeepsAwake.find(activity, runs.stream().filter(judged::contains).toList()));
    } else {
      notChecked.add(
          "Not checked: keeps-awake. This source does not say when warehouses ran, and at what size.");
    }
    activity
        .insights()
        .ifPresentOrElse(
            insights -> sightings.addAll(Insights.find(insights)),
            () ->
                notChecked.add(
                    "Not checked: insight. This source has no QUERY_INSIGHTS, or the role may not read it."));
    sightings.removeIf(sighting -> lacking.containsKey(sighting.kind()));
  }

  /** With one for each cause, and no time saved twice. */
  public List<Sighting> sightings() {
    return Overlaps.settle(sightings);
  }

  /** What the source cannot show, a sentence each. */
  public List<String> notChecked() {
    return notChecked;
  }

  private void noteWhatIsLacking() {
    if (!lacking.isEmpty()) {
      notChecked.add(
          "Not checked: %s. This source has no %s."
              .formatted(
                  lacking.keySet().stream().map(Kind::label).collect(joining(", ")),
                  lacking.values().stream().distinct().map(Enum::name).collect(joining(", "))));
    }
    long rows = judged.stream().mapToLong(run -> activity.lacks(run).rows()).sum();
    if (rows > 0 && !lacking.containsKey(Kind.ROW_BY_ROW)) {
      notChecked.add(
          "Not checked: row-by-row and commit-per-row for %s with no count of rows.%s"
              .formatted(Words.count(rows, "change", "changes"), LATER));
    }
    long profiles = judged.stream().mapToLong(run -> activity.lacks(run).profiles()).sum();
    if (profiles > 0 && !lacking.containsKey(Kind.FULL_SCAN)) {
      notChecked.add(
          "Not checked: full-scan and spill for %s with no such figures.%s"
              .formatted(Words.queries(profiles), LATER));
    }
    if (source.has(HistoryColumn.QUERY_TEXT) && !source.has(HistoryColumn.VALUES_HASH)) {
      notChecked.add(
          "Not checked: repeated-query for statements with bind variables, whose values this source hides. A journal can tell.");
    }
  }

  private void noteMissingUnits(List<Cell> cells) {
    String apps =
        cells.stream()
            .filter(cell -> judged.contains(cell.run()))
            .map(cell -> String.valueOf(cell.run().sender().app()))
            .distinct()
            .sorted()
            .collect(joining(", "));
    if (!apps.isEmpty()) {
      notChecked.add(
          ("Not checked: loops on the other threads of %s, whose queries do not say which request they"
                  + " belong to. To give them a step_id, upgrade the agent, or put Tag.step around each"
                  + " piece of work. For a job's workers, add handoff=true.")
              .formatted(apps));
    }
  }
}
