package dev.snowtag.cli.advise;

import dev.snowtag.cli.advise.activity.Activity;
import dev.snowtag.cli.advise.activity.Cell;
import dev.snowtag.cli.advise.bill.Replay;
import dev.snowtag.cli.advise.rules.Sighting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** By how much the bill would have been lower, had one waste been mended and nothing else. */
final class Savings {
  private final Activity activity;

  /** Those whose bill some saving lowers. */
  private final SortedSet<String> lowered = new TreeSet<>();

  Savings(Activity activity) {
    this.activity = activity;
  }

  @Nullable Double credits(List<Sighting> sightings) {
    if (!activity.warehouses().areKnown()
        || sightings.stream().allMatch(it -> it.gain().ms() == null)) {
      return null;
    }
    Set<Cell> stopped = new HashSet<>();
    List<Replay.Shortening> shortenings = new ArrayList<>();
    double credits = 0;
    for (Sighting sighting : sightings) {
      List<Cell> cells = sighting.cells();
      double lessMs = sighting.gain().warehouseMs();
      if (sighting.lead().use().isPaidByQuery()) {
        double share = Math.min(1, lessMs / Math.max(1, Cell.sum(cells, Cell::workMs)));
        credits +=
            share
                * cells.stream()
                    .map(Cell::credits)
                    .filter(Objects::nonNull)
                    .mapToDouble(it -> it)
                    .sum();
      } else if (sighting.gain().stops()) {
        stopped.addAll(cells);
      } else if (lessMs > 0) {
        shortenings.add(
            new Replay.Shortening(
                Cell.busyOf(sighting.lead().run().cells()),
                Cell.startOf(cells),
                Cell.endOf(cells),
                lessMs,
                lessMs
                    / Math.max(
                        1,
                        sighting.gain().loops() > 0
                            ? sighting.gain().loops()
                            : Cell.requestsOf(cells))));
      }
    }
    Replay replay = activity.warehouses().replay();
    Replay.Saving saving =
        stopped.isEmpty() ? replay.shortened(shortenings) : replay.without(Cell.busyOf(stopped));
    if (saving.credits() > 0) {
      lowered.addAll(saving.warehouses());
    }
    return credits + saving.credits();
  }

  /** What the savings so far had to assume, a sentence each. */
  List<String> notes() {
    if (lowered.isEmpty()) {
      return List.of();
    }
    List<String> notes = new ArrayList<>();
    notes.add(
        "A saving in credits is what the bill would have fallen by. "
            + activity.warehouses().replay().habits(lowered));
    if (!activity.facts().source().hasAllUsers()) {
      notes.add(
          "This source may lack other users' queries. Each saving in credits assumes that there were none.");
    }
    return notes;
  }
}
