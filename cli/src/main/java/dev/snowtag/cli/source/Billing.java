package dev.snowtag.cli.source;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** What a source knows of prices, beyond the rows of its queries. Relations go after FROM. */
public interface Billing {
  Billing NONE = new Billing() {};

  /** The longest that Snowflake documents for {@code QUERY_ATTRIBUTION_HISTORY}. */
  Duration ATTRIBUTION_LAG = Duration.ofHours(8);

  /** Each warehouse's compute: {@code warehouse}, {@code hour_ms} and {@code billed}. */
  default Optional<String> bills() {
    return Optional.empty();
  }

  /** Queries on adaptive warehouses: {@code query_id}, {@code hour_ms} and {@code metered}. */
  default Optional<String> meteredHours() {
    return Optional.empty();
  }

  /** How many times Gen1's rate a warehouse has, for those that are known to be Gen2. */
  default Map<String, Double> rateFactors() {
    return Map.of();
  }

  /**
   * The {@code end_ms} of some attributed queries, the latest among them if that is within the lag.
   * A source whose history is not cut to the period need not give it.
   */
  default Optional<String> attributedEnds() {
    return Optional.empty();
  }
}
