package dev.snowtag.cli.internal.analysis;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one place in the code did in one run. */
public record PlaceActivity(List<Step> steps) {
  public long queries() {
    return steps.stream().mapToLong(Step::queries).sum();
  }

  public long count(Outcome outcome) {
    return steps.stream().filter(step -> step.outcome() == outcome).mapToLong(Step::queries).sum();
  }

  public long failed() {
    return count(Outcome.FAILED);
  }

  /** The first error. */
  public @Nullable String error() {
    return steps.stream().map(Step::error).filter(Objects::nonNull).findFirst().orElse(null);
  }

  public @Nullable Long rows() {
    return steps.stream().map(Step::rows).filter(Objects::nonNull).reduce(Long::sum).orElse(null);
  }

  public Map<String, String> labels() {
    return steps.stream().map(Step::labels).reduce(Labels::common).orElse(Map.of());
  }

  public long elapsedMs() {
    return steps.stream().mapToLong(Step::elapsedMs).sum();
  }
}
