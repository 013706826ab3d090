package dev.snowtag.cli.review;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.facts.Frames;
import dev.snowtag.cli.traffic.Total;
import dev.snowtag.cli.traffic.Traffic;
import dev.snowtag.cli.traffic.Use;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds each site that still uses a name that a migration takes away. */
final class Breaks {
  private Breaks() {}

  /** One finding for all the sites, as people read it. */
  static Optional<Finding> of(Removal removal, Traffic traffic) {
    // A job that makes its table anew in each run may drop it too.
    if (removal.column() == null
        && Total.of(traffic.withShape(removal::isUndoneBy)).queries() > 1) {
      return Optional.empty();
    }
    List<Use> uses = traffic.withShape(removal::breaks);
    String sites =
        bySite(uses).stream()
            .map(
                some ->
                    site(some) == null
                        ? "an untagged client"
                        : Frames.brief(String.valueOf(site(some))))
            .collect(joining(", "));
    String detail =
        "This %s, which production still uses: %s. They come from %s."
            .formatted(removal.describe(), Senders.describe(uses), sites);
    return uses.isEmpty()
        ? Optional.empty()
        : Optional.of(Finding.of(Finding.Kind.BREAKS, removal.at(), null, uses, detail));
  }

  /** The same as a row for each site, as programs read it. */
  static List<Finding> rows(Finding finding) {
    return bySite(finding.uses()).stream()
        .map(some -> Finding.of(finding.kind(), finding.at(), site(some), some, finding.detail()))
        .toList();
  }

  /** The busiest first. */
  private static List<List<Use>> bySite(List<Use> uses) {
    return uses.stream()
        .collect(groupingBy(use -> Objects.toString(use.origin().latestSite(), "")))
        .values()
        .stream()
        .sorted(
            comparing((List<Use> some) -> -Total.of(some).queries())
                .thenComparing(some -> String.valueOf(site(some))))
        .toList();
  }

  private static @Nullable String site(List<Use> uses) {
    return uses.get(0).origin().latestSite();
  }
}
