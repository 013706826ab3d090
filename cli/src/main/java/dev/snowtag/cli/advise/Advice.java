package dev.snowtag.cli.advise;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.snowtag.cli.advise.activity.Activity;
import dev.snowtag.cli.advise.activity.Cell;
import dev.snowtag.cli.advise.activity.Example;
import dev.snowtag.cli.advise.activity.Run;
import dev.snowtag.cli.advise.rules.Groups;
import dev.snowtag.cli.advise.rules.Kind;
import dev.snowtag.cli.advise.rules.Rules;
import dev.snowtag.cli.advise.rules.Sighting;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.Needs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The wastes in some runs.
 *
 * @param runs how many were judged
 * @param untaggedUsers how many users' untagged queries were judged besides
 * @param wastes the largest saving first, and the mended ones last
 * @param notes what the source cannot show, and what the savings assume, a sentence each
 */
public record Advice(long runs, long untaggedUsers, List<Waste> wastes, List<String> notes) {
  public static final Needs NEEDS = Activity.NEEDS;

  /** An idle warehouse costs far more than a slow query, and takes none of a job's time. */
  private static final Comparator<Waste> ORDER =
      Comparator.comparing((Waste waste) -> waste.mending() != null)
          .thenComparingDouble(
              waste -> waste.kind() == Kind.KEEPS_AWAKE ? -orZero(waste.savingCredits()) : 0)
          .thenComparingDouble(waste -> waste.savingMs() == null ? 1 : -orZero(waste.savingMs()))
          .thenComparingDouble(waste -> -orZero(waste.savingCredits()))
          .thenComparing(Waste::kind)
          .thenComparing(
              waste -> waste.app() + " " + waste.site() + " " + waste.step() + " " + waste.shape());

  /**
   * Judges the runs that were asked about.
   *
   * @param all with {@link #NEEDS}. Its runs are what the judged ones are set beside.
   * @param asked the same, or narrowed to a run or a trace: the runs that have a query of it are
   *     judged
   */
  public static Advice of(Facts all, Facts asked) {
    boolean narrowed = !asked.selection().equals(all.selection());
    Activity activity = new Activity(narrowed ? all.about(all.selection().onlyOurs()) : all);
    Set<Long> ids = narrowed ? Set.copyOf(Activity.runIds(asked)) : Set.of();
    List<Run> runs = activity.runs();
    Set<Run> judged =
        runs.stream().filter(run -> !narrowed || ids.contains(run.id())).collect(toSet());
    Rules rules = new Rules(activity, judged, narrowed);

    Map<Run.Sender, List<Run>> bySender = runs.stream().collect(groupingBy(Run::sender));
    List<Trail> trails = new ArrayList<>();
    for (List<Sighting> sightings : followed(rules.sightings())) {
      if (sightings.stream().anyMatch(sighting -> judged.contains(sighting.lead().run()))) {
        List<Run> ofSender = requireNonNull(bySender.get(sightings.get(0).lead().run().sender()));
        trails.add(new Trail(sightings, ofSender, judged));
      }
    }
    Map<Long, Example> examples = activity.examples(trails.stream().map(Trail::lead).toList());
    Savings savings = new Savings(activity);
    List<Waste> wastes =
        trails.stream()
            .map(trail -> trail.waste(requireNonNull(examples.get(trail.lead().id())), savings))
            .sorted(ORDER)
            .toList();
    List<String> notes = new ArrayList<>(rules.notChecked());
    notes.addAll(savings.notes());
    long tagged = judged.stream().filter(Run::isTagged).count();
    // The agent's look-up of the default tag is untagged too, and is nobody's work.
    Set<Run.Sender> users = new HashSet<>();
    for (Run run : judged) {
      if (!run.isTagged()
          && run.cells().stream().anyMatch(cell -> cell.effect() != Cell.Effect.SET_UP)) {
        users.add(run.sender());
      }
    }
    trails.stream()
        .map(trail -> trail.lead().run())
        .filter(run -> !run.isTagged())
        .forEach(run -> users.add(run.sender()));
    return new Advice(tagged, users.size(), wastes, notes);
  }

  /** Those that no later version has mended. */
  public List<Waste> open() {
    return wastes.stream().filter(waste -> waste.mending() == null).toList();
  }

  /** The sightings of each waste, the earliest first. */
  private static List<List<Sighting>> followed(List<Sighting> all) {
    List<Sighting> sorted =
        all.stream().sorted(Comparator.comparingLong(it -> it.lead().run().firstMs())).toList();
    return Groups.by(sorted, Advice::identity).stream()
        .flatMap(same -> Groups.bySiteOverTime(same, Sighting::lead).stream())
        .toList();
  }

  private static Object identity(Sighting sighting) {
    Cell lead = sighting.lead();
    Kind kind = sighting.kind();
    return Groups.key(
        kind,
        sighting.detail(),
        lead.run().sender(),
        lead.method(),
        kind.isLoop() ? lead.step() : null);
  }

  private static double orZero(@Nullable Number number) {
    return Objects.<Number>requireNonNullElse(number, 0).doubleValue();
  }
}
