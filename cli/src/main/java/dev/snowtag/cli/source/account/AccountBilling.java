package dev.snowtag.cli.source.account;

import static dev.snowtag.cli.source.Sql.epochMillis;
import static dev.snowtag.cli.source.Sql.timestamp;

import dev.snowtag.cli.source.Billing;
import dev.snowtag.cli.source.Period;
import java.util.Map;
import java.util.Optional;

/** An account's metering, for the hours that its period touches. */
record AccountBilling(AccountSource account) implements Billing {
  private static final String BILLS = AccountViews.USAGE + "WAREHOUSE_METERING_HISTORY";
  private static final String QUERY_METERING = AccountViews.USAGE + "QUERY_METERING_HISTORY";

  @Override
  public Optional<String> bills() {
    return ifAllUsers(
        BILLS,
        account.wholeHours(),
        """
        (SELECT warehouse_name AS warehouse, from_ms - from_ms %% 3600000 AS hour_ms,
          SUM(credits_used_compute)::FLOAT AS billed
        FROM (
          SELECT DISTINCT warehouse_id, warehouse_name, credits_used_compute,
            DATE_PART(epoch_millisecond, start_time)::NUMBER(13) AS from_ms
          FROM %s WHERE end_time > %s AND start_time < %s) once
        GROUP BY 1, 2)""");
  }

  /** Any hour of a query shows that it is metered, so it needs those outside the period too. */
  @Override
  public Optional<String> meteredHours() {
    return ifAllUsers(
        QUERY_METERING,
        account.withNeighbours(),
        """
        (SELECT query_id, DATE_PART(epoch_millisecond, query_metering_hour)::NUMBER(13) AS hour_ms,
          MAX(credits_used_compute)::FLOAT AS metered
        FROM %s WHERE query_metering_hour >= %s AND query_metering_hour < %s
        GROUP BY 1, 2)""");
  }

  @Override
  public Map<String, Double> rateFactors() {
    return account.warehouses().rateFactors();
  }

  /** Any row shows that the view is filled, and only one within its lag says more than that. */
  @Override
  public Optional<String> attributedEnds() {
    String end =
        "SELECT %s AS end_ms FROM %s".formatted(epochMillis("end_time"), AccountViews.ATTRIBUTION);
    return Optional.of(
            "(%1$s WHERE end_time >= %2$s UNION ALL SELECT * FROM (%1$s LIMIT 1) any_row)"
                .formatted(end, timestamp(account.now().minus(ATTRIBUTION_LAG))))
        .filter(sql -> account.hasAttribution());
  }

  /** Without every user's queries, their work would look like idle time. */
  private Optional<String> ifAllUsers(String view, Period hours, String sql) {
    return account.hasAllUsers() && account.database().canRead(view)
        ? Optional.of(sql.formatted(view, timestamp(hours.since()), timestamp(hours.until())))
        : Optional.empty();
  }
}
