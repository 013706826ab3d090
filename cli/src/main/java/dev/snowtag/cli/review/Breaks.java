package dev.snowtag.cli.review;

import dev.snowtag.cli.facts.Frames;
import dev.snowtag.cli.traffic.Total;
import dev.snowtag.cli.traffic.Traffic;
import dev.snowtag.cli.traffic.Use;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds each site that still uses a name that a migration takes away. */
final class Breaks {
  private Breaks() {}

  static List<Finding> of(Removal removal, Traffic traffic) {
    // A job that makes its table anew in each run may drop it too.
    if (removal.column() == null
        && Total.of(traffic.withShape(removal::isUndoneBy)).queries() > 1) {
      return List.of();
    }
    Map<Optional<String>, List<Use>> bySite = new LinkedHashMap<>();
    for (Use use : traffic.withShape(removal::breaks)) {
      bySite
          .computeIfAbsent(Optional.ofNullable(use.origin().latestSite()), it -> new ArrayList<>())
          .add(use);
    }
    List<Finding> findings = new ArrayList<>();
    bySite.forEach(
        (site, uses) ->
            findings.add(
                Finding.of(
                    Finding.Kind.BREAKS,
                    removal.at(),
                    site.orElse(null),
                    uses,
                    "This %s, which %s still uses: %s."
                        .formatted(
                            removal.describe(),
                            site.map(Frames::brief).orElse("an untagged client"),
                            Senders.describe(uses)))));
    return findings;
  }
}
