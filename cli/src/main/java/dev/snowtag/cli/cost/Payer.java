package dev.snowtag.cli.cost;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one row of cost is charged to.
 *
 * @param values of the keys, in their order
 * @param period the first day of its day, week or month, where cost is shown over time
 */
record Payer(Kind kind, List<@Nullable String> values, @Nullable LocalDate period) {
  enum Kind {
    TAGGED,
    /** No key of a tag has a value, though the user or the warehouse may. */
    UNTAGGED,
    IDLE
  }

  Payer in(@Nullable LocalDate other) {
    return new Payer(kind, values, other);
  }
}
