package dev.snowtag.cli.locks;

import dev.snowtag.cli.facts.Query;
import org.jspecify.annotations.Nullable;

/**
 * A statement of the transaction that a query waited for.
 *
 * @param queryId null for Snowflake's own work, and for a hybrid table's row
 * @param query null where the role may not see it
 * @param isInferred whether it comes from the order of statements, and not from Snowflake's word
 */
public record Blocker(
    String resource, @Nullable String queryId, @Nullable Query query, boolean isInferred) {
  /** Its site, or else the nearest thing that is known. */
  public String name() {
    String site = query == null ? null : query.place().site();
    return site != null ? site : queryId != null ? queryId : "an unnamed transaction";
  }

  Blocker with(@Nullable Query found) {
    return new Blocker(resource, queryId, found, isInferred);
  }
}
