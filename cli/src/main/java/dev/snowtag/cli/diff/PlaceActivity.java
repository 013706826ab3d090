package dev.snowtag.cli.diff;

import dev.snowtag.cli.facts.Labels;
import dev.snowtag.cli.facts.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one place in the code did in one run. */
public record PlaceActivity(List<Tally> tallies) {
  public long queries() {
    return tallies.stream().mapToLong(Tally::queries).sum();
  }

  public long count(Outcome outcome) {
    return tallies.stream()
        .filter(tally -> tally.outcome() == outcome)
        .mapToLong(Tally::queries)
        .sum();
  }

  public long failed() {
    return count(Outcome.FAILED);
  }

  /** The first error. */
  public @Nullable String error() {
    return tallies.stream().map(Tally::error).filter(Objects::nonNull).findFirst().orElse(null);
  }

  public @Nullable Long rows() {
    return tallies.stream()
        .map(Tally::rows)
        .filter(Objects::nonNull)
        .reduce(Long::sum)
        .orElse(null);
  }

  public Map<String, String> labels() {
    return tallies.stream().map(Tally::labels).reduce(Labels::common).orElse(Map.of());
  }

  public long elapsedMs() {
    return tallies.stream().mapToLong(Tally::elapsedMs).sum();
  }
}
