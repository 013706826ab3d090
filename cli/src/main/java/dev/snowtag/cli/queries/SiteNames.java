package dev.snowtag.cli.queries;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.checkout.Checkout.Location;
import dev.snowtag.cli.facts.Origin;
import dev.snowtag.cli.facts.Query;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a table calls the place that a person should open. */
public record SiteNames(Optional<Checkout> checkout) {
  /** For an untagged query, its user. */
  public String of(Query query) {
    if (query.origin().site() != null) {
      return of(query.origin());
    }
    return query.user() == null ? "(no caller)" : "(user " + query.user() + ")";
  }

  /**
   * Its SQL file, or else its site with the mapper's method, short enough to leave room for SQL.
   */
  String of(Origin origin) {
    String file = sqlFile(origin);
    if (file != null) {
      return file.substring(file.lastIndexOf('/') + 1);
    }
    String inner = origin.innerMethod();
    return origin.place(null).brief()
        + (inner == null ? "" : " (" + inner.substring(inner.lastIndexOf('.') + 1) + ")");
  }

  /** Null unless the site only runs a statement that stands in a file. */
  @Nullable String sqlFile(Origin origin) {
    String site = origin.site();
    if (site == null || checkout.isEmpty()) {
      return null;
    }
    Optional<Location> best = checkout.get().locate(site, origin.shape(), origin.innerMethod());
    return best.equals(checkout.get().locate(site))
        ? null
        : best.map(Location::toString).orElse(null);
  }
}
