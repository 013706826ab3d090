package dev.snowtag.cli.credits;

import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.source.Column;
import dev.snowtag.cli.source.HistoryColumn.Kind;
import dev.snowtag.cli.source.HistorySource;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Settles each hour's bill among its {@link Slices}. Each hour is settled whole, before any filter.
 *
 * @param slices to write after FROM, with the {@link #COLUMNS}. Idle time has no query ID.
 * @param hours to write after FROM, with each hour's bill
 */
record Prices(String slices, String hours) {
  private static final List<Column> COLUMNS =
      List.of(
          new Column("query_id", Kind.TEXT),
          new Column("warehouse", Kind.TEXT),
          new Column("cluster_id", Kind.COUNT),
          new Column("hour_ms", Kind.TIME),
          new Column("from_offset", Kind.CREDITS),
          new Column("to_offset", Kind.CREDITS),
          new Column("rate", Kind.CREDITS),
          new Column("opens", Kind.COUNT),
          new Column("basis", Kind.TEXT),
          new Column("estimated_credits", Kind.CREDITS),
          new Column("credits", Kind.CREDITS),
          new Column("modelled_credits", Kind.CREDITS));

  /**
   * The bill goes first to Snowflake's figures, then to estimates; each is scaled down to fit. The
   * remainder is for the queries that have no rate, or else idle.
   */
  private static final String SETTLED =
      """
      WITH used AS (
        SELECT warehouse, hour_ms, SUM(known) AS known_sum, MAX(factor) AS known_factor,
          SUM(IFF(known IS NULL, share_ms * rate, NULL)) / 3600000 AS guessed,
          SUM(IFF(known IS NULL AND rate IS NULL, share_ms, NULL)) AS unrated,
          MAX(rate) * GREATEST(MAX(cluster_id), 1) AS gen1_most
        FROM %s s GROUP BY 1, 2)
      SELECT b.warehouse, b.hour_ms, billed, NULLIF(unrated, 0) AS unrated_ms,
        -- Gen1 cannot bill more than its rate for the clusters that ran, and Gen2 at most 1.35 times it.
        IFF(billed / gen1_most BETWEEN 1.001 AND 1.36, billed / gen1_most, NULL) AS billed_factor,
        IFF(known_sum > billed, billed / NULLIF(known_sum, 0), 1) AS known_scale,
        GREATEST(billed - ZEROIFNULL(known_sum), 0) AS unclaimed,
        LEAST(COALESCE(known_factor, billed_factor, 1), ZEROIFNULL(unclaimed / NULLIF(guessed, 0)))
          AS guess_scale,
        GREATEST(unclaimed - ZEROIFNULL(guessed) * guess_scale, 0) AS remainder
      FROM %s b LEFT JOIN used u ON u.warehouse = b.warehouse AND u.hour_ms = b.hour_ms""";

  private static final String NO_HOURS =
      """
      (SELECT NULL::VARCHAR AS warehouse, NULL::NUMBER(13) AS hour_ms, NULL::FLOAT AS billed,
        NULL::FLOAT AS unrated_ms, NULL::FLOAT AS billed_factor, NULL::FLOAT AS known_scale,
        NULL::FLOAT AS guess_scale, NULL::FLOAT AS remainder WHERE FALSE)""";

  /** {@link Basis} explains the values of {@code basis}. */
  private static final String PRICED =
      """
      (SELECT query_id, s.warehouse, cluster_id, s.hour_ms, from_offset, to_offset,
        s.rate * COALESCE(factor, billed_factor, 1) AS rate, IFF(s.opens, 1, 0) AS opens,
        CASE WHEN known IS NOT NULL THEN 'attributed'
          WHEN s.rate IS NULL THEN IFF(remainder IS NULL, 'unpriced', 'estimated')
          ELSE IFF(COALESCE(factor, billed_factor) IS NULL, 'gen1', 'estimated') END AS basis,
        CASE WHEN known IS NOT NULL THEN 0
          WHEN s.rate IS NULL THEN remainder * ZEROIFNULL(share_ms / unrated_ms)
          ELSE share_ms * s.rate / 3600000 * COALESCE(guess_scale, factor, 1) END AS estimated_credits,
        estimated_credits + ZEROIFNULL(known * COALESCE(known_scale, 1)) + ZEROIFNULL(extra) AS credits,
        share_ms * s.rate / 3600000 * COALESCE(factor, 1) AS modelled_credits
      FROM %1$s s LEFT JOIN %2$s h ON h.warehouse = s.warehouse AND h.hour_ms = s.hour_ms
      UNION ALL
      SELECT NULL, warehouse, NULL, hour_ms, 0, 3600000, NULL, 0, 'idle', 0,
        IFF(unrated_ms IS NULL, remainder, 0), NULL
      FROM %2$s h)""";

  static final Prices NONE =
      new Prices(
          COLUMNS.stream()
              .map(it -> "NULL::" + it.kind().snowflakeType + " AS " + it.name())
              .collect(Collectors.joining(", ", "(SELECT ", " WHERE FALSE)")),
          NO_HOURS);

  static Prices of(Facts facts) {
    HistorySource source = facts.source();
    if (source.remote() != source) {
      return ofTheAccount(source);
    }
    String slices = Slices.of(facts);
    String hours =
        source
            .billing()
            .bills()
            .map(bills -> source.database().keep(SETTLED.formatted(slices, bills)))
            .orElse(NO_HOURS);
    return new Prices(PRICED.formatted(slices, hours), hours);
  }

  /** A journal's queries are priced on the account, beside all others that shared the time. */
  private static Prices ofTheAccount(HistorySource joined) {
    Facts remote = new History(joined.remote()).facts(Selection.EVERYTHING, Credits.NEEDS);
    String priced =
        remote.keep(
            "SELECT p.*, session_id FROM %s p JOIN all_facts f ON f.query_id = p.query_id"
                .formatted(of(remote).slices));
    return new Prices(joined.fetch("SELECT * FROM " + priced, COLUMNS), NO_HOURS);
  }
}
