package dev.snowtag.cli.report;

import dev.snowtag.cli.checkout.Checkout;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a checkout says of a site. No more of the code than these lines enters a report. */
record SiteSource(String site, String file, @Nullable String owner, List<Checkout.Line> lines) {
  private static final int LINES_AROUND = 4;

  static Optional<SiteSource> find(Checkout checkout, String site) {
    return checkout
        .locate(site)
        .map(
            place ->
                new SiteSource(
                    site,
                    place.toString(),
                    checkout.owner(place).orElse(null),
                    checkout.lines(place, LINES_AROUND)));
  }
}
