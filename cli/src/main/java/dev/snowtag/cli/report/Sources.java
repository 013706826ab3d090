package dev.snowtag.cli.report;

import dev.snowtag.cli.advise.Waste;
import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.facts.Origin;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a checkout says of the report's queries. No more of the code than this enters a report. */
final class Sources {
  /**
   * The place that a person should open.
   *
   * @param file its path and line
   */
  record Source(String file, @Nullable String owner, List<Checkout.Line> lines) {}

  private static final int LINES_AROUND = 4;

  private final @Nullable Checkout checkout;
  private final Disclosure disclosure;
  private final Map<Checkout.Location, Source> found = new LinkedHashMap<>();

  Sources(@Nullable Checkout checkout, Disclosure disclosure) {
    this.checkout = checkout;
    this.disclosure = disclosure;
  }

  @Nullable Source of(Origin origin) {
    return find(code -> code.locate(origin.latestSite(), origin.shape(), origin.innerMethod()));
  }

  @Nullable Source of(Waste waste) {
    return find(waste::placeIn);
  }

  /** The value of the key {@code sql_file}. */
  @Nullable String sqlFile(Origin origin) {
    return checkout == null
        ? null
        : checkout
            .sqlFile(origin.shape(), origin.innerMethod())
            .map(Checkout.Location::toString)
            .orElse(null);
  }

  private @Nullable Source find(Function<Checkout, Optional<Checkout.Location>> locator) {
    Checkout code = checkout;
    return code == null
        ? null
        : locator
            .apply(code)
            .map(place -> found.computeIfAbsent(place, first -> read(code, place)))
            .orElse(null);
  }

  boolean hasCheckout() {
    return checkout != null;
  }

  Collection<Source> all() {
    return found.values();
  }

  /** Why lines may be missing or wrong, given the commits that the jobs were built from. */
  List<String> notes(Collection<String> commits) {
    Checkout code = checkout;
    if (code == null) {
      return List.of();
    }
    return found.isEmpty()
        ? List.of("No site of these queries is in the checkout that --source names.")
        : commits.stream()
            .sorted()
            .flatMap(commit -> code.mismatch(commit).stream())
            .limit(1)
            .toList();
  }

  private Source read(Checkout code, Checkout.Location place) {
    return new Source(
        place.toString(),
        code.owner(place).orElse(null),
        disclosure.code(place, code.lines(place, LINES_AROUND)));
  }
}
