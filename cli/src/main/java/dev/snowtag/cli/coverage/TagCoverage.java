package dev.snowtag.cli.coverage;

import dev.snowtag.cli.credits.Credits;
import dev.snowtag.cli.facts.Fact;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.Needs;
import dev.snowtag.cli.source.HistorySource;
import dev.snowtag.cli.source.Row;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How much of a period's work Snowtag tagged, and who sent the rest.
 *
 * @param workloads the dearest first
 */
public record TagCoverage(List<Workload> workloads) {
  static final Needs NEEDS = Credits.NEEDS.and(Fact.USER_NAME, Fact.QUERY_TAG);

  /** The sessions whose client matters. */
  static final String UNTAGGED_SESSIONS =
      """
      SELECT DISTINCT session_id FROM all_facts
      WHERE selected AND NOT ours AND session_id IS NOT NULL""";

  private static final String NO_CLIENTS =
      "(SELECT NULL::NUMBER(19) AS session_id, NULL::VARCHAR AS client, NULL::VARCHAR AS application WHERE FALSE)";

  /** One row for what Snowtag tagged, and the rest by who sent it. */
  private static final String BY_SENDER =
      """
      SELECT ours, IFF(ours, NULL, user_name) AS who, IFF(ours, NULL, client) AS their_client,
        IFF(ours, NULL, application) AS their_application, COUNT_IF(in_period) AS queries,
        COUNT(DISTINCT f.session_id) AS sessions, SUM(credits)::NUMBER(38,12) AS total,
        COUNT(warehouse_size) AS on_warehouse, MAX(IFF(ours, NULL, NULLIF(query_tag, ''))) AS own_tag
      FROM all_facts f
        LEFT JOIN %s c ON c.query_id = f.query_id
        LEFT JOIN %s s ON s.session_id = f.session_id
      WHERE selected AND (in_period OR credits IS NOT NULL)
      GROUP BY 1, 2, 3, 4
      ORDER BY total DESC NULLS LAST, queries DESC, 2, 3, 4""";

  private static final Pattern JDBC = Pattern.compile("(?i)JDBC(?: (\\S+))?");
  private static final Pattern VERSION = Pattern.compile("(\\d{1,3})\\.(\\d{1,3})\\b.*");

  /** The drivers that the agent is tested with, as a thousand times the major plus the minor. */
  private static final int OLDEST_DRIVER = 3_012;

  private static final int NEWEST_DRIVER = 4_004;

  public enum Kind {
    TAGGED,
    JDBC,
    OTHER_CLIENT,
    UNKNOWN_CLIENT
  }

  /**
   * The queries of one user, client and program; or all that are tagged.
   *
   * @param credits null where its warehouses have no known price
   * @param ownTag one of the tags that it sets itself
   */
  public record Workload(
      Kind kind,
      @Nullable String user,
      @Nullable String client,
      @Nullable String application,
      long queries,
      long sessions,
      @Nullable Double credits,
      boolean usedWarehouse,
      @Nullable String ownTag) {

    public @Nullable String driverVersion() {
      Matcher driver = JDBC.matcher(Objects.toString(client, ""));
      return driver.matches() ? driver.group(1) : null;
    }

    /** Whether the agent hooks its driver; null for one that is unknown, or newer than tested. */
    public @Nullable Boolean supported() {
      Matcher parts = VERSION.matcher(Objects.toString(driverVersion(), ""));
      if (!parts.matches()) {
        return null;
      }
      int version = 1000 * Integer.parseInt(parts.group(1)) + Integer.parseInt(parts.group(2));
      return version > NEWEST_DRIVER ? null : version >= OLDEST_DRIVER;
    }
  }

  /**
   * @param facts with {@link #NEEDS}
   * @param clients see {@link HistorySource#clients}
   */
  static TagCoverage of(Facts facts, @Nullable String clients) {
    String sql =
        BY_SENDER.formatted(
            Credits.of(facts).required().byQuery(), clients == null ? NO_CLIENTS : clients);
    return new TagCoverage(facts.list(sql, TagCoverage::read));
  }

  /** What the agent could tag. Its own look-up is untagged too, but needs no warehouse. */
  public List<Workload> toTag() {
    return workloads.stream()
        .filter(work -> work.kind == Kind.JDBC || work.kind == Kind.UNKNOWN_CLIENT)
        .filter(Workload::usedWarehouse)
        .toList();
  }

  public double credits(Kind... kinds) {
    return workloads.stream()
        .filter(work -> List.of(kinds).contains(work.kind))
        .mapToDouble(work -> Objects.requireNonNullElse(work.credits, 0.0))
        .sum();
  }

  /** Of all queries' credits, from 0 to 1; null where there are none. */
  public @Nullable Double share(@Nullable Double credits) {
    double all = credits(Kind.values());
    return all == 0 || credits == null ? null : credits / all;
  }

  private static Workload read(Row row) {
    String client = row.optionalText("their_client");
    Kind kind = Kind.UNKNOWN_CLIENT;
    if (row.flag("ours")) {
      kind = Kind.TAGGED;
    } else if (client != null) {
      kind = JDBC.matcher(client).matches() ? Kind.JDBC : Kind.OTHER_CLIENT;
    }
    return new Workload(
        kind,
        row.optionalText("who"),
        client,
        row.optionalText("their_application"),
        row.number("queries"),
        row.number("sessions"),
        row.optionalDecimal("total"),
        row.number("on_warehouse") > 0 || row.decimal("total") > 0,
        row.optionalText("own_tag"));
  }
}
