package dev.snowtag.cli.source.account;

import static dev.snowtag.cli.source.Sql.epochMillis;
import static dev.snowtag.cli.source.Sql.timestamp;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.source.Billing;
import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.HistorySource;
import dev.snowtag.cli.source.Locks;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.Provenance;
import dev.snowtag.cli.source.Scan;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * An account's history: {@code ACCOUNT_USAGE}, which has every user's queries but lags, topped up
 * from {@code INFORMATION_SCHEMA}, which is current but has only what the role may monitor.
 */
public final class AccountSource implements HistorySource {
  /** Which of Snowflake's two histories to read. */
  public enum Choice {
    AUTO,
    ACCOUNT_USAGE,
    INFORMATION_SCHEMA
  }

  private static final String INSIGHTS = AccountViews.USAGE + "QUERY_INSIGHTS";

  private static final Duration VIEW_RETENTION = Duration.ofDays(365);

  /** Rows reach the view out of order, within its documented lag of 45 minutes. */
  private static final Duration VIEW_DISORDER = Duration.ofHours(1);

  /** Snowflake's default statement timeout: how far a query may outlast the period. */
  private static final Duration LONGEST_QUERY = Duration.ofDays(2);

  /** How much history before a query lets its site be told from a shared helper. */
  public static final Duration SITE_CONTEXT = Duration.ofHours(1);

  private record Context(Instant now, boolean hasDatabase) {}

  private final AccountDatabase database;
  private final Choice choice;
  private final Progress progress;
  private final Context context;
  private final boolean fromView;
  private final Period period;
  private final @Nullable RecentHistory recent;
  private final List<String> gaps = new ArrayList<>();
  private @Nullable Instant viewIsCompleteUntil;
  private @Nullable Period withNeighbours;
  private @Nullable Warehouses warehouses;
  private boolean askedForHybrids;

  /** Without bounds, the period is the week that both histories reach, in whole hours. */
  public AccountSource(
      AccountDatabase database,
      @Nullable Instant since,
      @Nullable Instant until,
      Choice choice,
      Progress progress) {
    this.database = database;
    this.choice = choice;
    this.progress = progress;
    context =
        database.one(
            "SELECT %s AS now_ms, CURRENT_DATABASE() AS name"
                .formatted(epochMillis("CURRENT_TIMESTAMP()")),
            row ->
                new Context(
                    Instant.ofEpochMilli(row.number("now_ms")), row.optionalText("name") != null));
    Instant end = until == null ? context.now() : earlier(until, context.now());
    Instant start =
        since == null
            ? end.minus(RecentHistory.REACH).truncatedTo(ChronoUnit.HOURS).plus(Duration.ofHours(1))
            : since;
    if (!start.isBefore(end)) {
      throw Failure.badInput("The period is empty: --since is in the future.");
    }
    progress.doing("Looking for ACCOUNT_USAGE");
    fromView = choice != Choice.INFORMATION_SCHEMA && database.canRead(AccountViews.QUERIES);
    if (!fromView && choice == Choice.ACCOUNT_USAGE) {
      throw Failure.failed(
          "This role cannot read "
              + AccountViews.QUERIES
              + ". Ask for: "
              + database.grants().forHistory()
              + "\n"
              + Grants.WAY_ROUND);
    }
    period =
        fromView
            ? within(VIEW_RETENTION, "ACCOUNT_USAGE", start, end)
            : within(RecentHistory.REACH, "INFORMATION_SCHEMA", start, end);
    recent = fromView ? topUp() : onlyRecent();
  }

  @Override
  public AccountDatabase database() {
    return database;
  }

  @Override
  public Period period() {
    return period;
  }

  @Override
  public String history(Scan scan) {
    if (recent != null) {
      recent.expect(scan);
    }
    Period reach = scan.neighbours() ? withNeighbours() : period;
    return AccountViews.history(
        queries(scan, reach), scan, hasAttribution() ? ranDuring(reach) : null);
  }

  private String queries(Scan scan, Period reach) {
    List<String> parts = new ArrayList<>();
    if (fromView) {
      parts.add(AccountViews.ofView(scan, ranDuring(reach)));
    }
    if (recent != null) {
      Instant from =
          viewIsCompleteUntil == null ? reach.since() : later(reach.since(), viewIsCompleteUntil);
      parts.add(AccountViews.ofPages(scan, recent.queries(scan, from, reach.until())));
      progress.doing("Analysing the history");
    }
    return String.join("\nUNION ALL\n", parts);
  }

  private static String ranDuring(Period time) {
    return "end_time >= %s AND start_time < %s"
        .formatted(timestamp(time.since()), timestamp(time.until()));
  }

  @Override
  public Billing billing() {
    return new AccountBilling(this);
  }

  @Override
  public boolean hasAllUsers() {
    return fromView;
  }

  @Override
  public Map<String, Duration> autoSuspend() {
    return warehouses().autoSuspend();
  }

  @Override
  public Optional<String> clients(String sessions) {
    return Sessions.clients(sessions, database, period);
  }

  @Override
  public Optional<String> insights() {
    return fromView && database.canRead(INSIGHTS)
        ? Optional.of(
            """
            (SELECT query_id, insight_type_id, insight_topic, TO_JSON(message) AS message,
              TO_JSON(suggestions) AS suggestions, is_opportunity
            FROM %s WHERE %s)"""
                .formatted(INSIGHTS, ranDuring(period)))
        : Optional.empty();
  }

  @Override
  public boolean has(HistoryColumn column) {
    return switch (column.origin) {
      case BOTH -> true;
      case VIEW -> fromView;
      case ATTRIBUTION -> hasAttribution();
      case FILE -> false;
    };
  }

  @Override
  public Provenance coverage() {
    if (!askedForHybrids) {
      askedForHybrids = true;
      HybridTables.gap(database, period, fromView).ifPresent(gaps::add);
    }
    String topUp =
        recent == null ? "" : ", and INFORMATION_SCHEMA for the latest that this role may see";
    return new Provenance(period, fromView ? "ACCOUNT_USAGE" + topUp : "INFORMATION_SCHEMA", gaps);
  }

  @Override
  public List<String> costAssumptions() {
    return fromView
        ? List.of()
        : List.of("This history may lack other users' queries, which would have shared the time.");
  }

  @Override
  public Optional<String> accesses(String text) {
    return AccessViews.mentioning(text, this);
  }

  @Override
  public Optional<String> whyNoAccesses() {
    return Optional.of(AccessViews.advice(this));
  }

  @Override
  public Optional<String> snowsightPath() {
    return Optional.of(
        database.one(
            "SELECT CURRENT_ORGANIZATION_NAME() || '/' || CURRENT_ACCOUNT_NAME() AS place",
            row -> row.text("place").toLowerCase(Locale.ROOT)));
  }

  /** This history if it reaches back to that time; else one that does, on the same connection. */
  @Override
  public AccountSource reaching(Instant time) {
    return time.isBefore(period.since()) ? during(time.minus(SITE_CONTEXT), period.until()) : this;
  }

  /** For a query that the period lacks: the time around it, if the view has it at any time. */
  @Override
  public Optional<AccountSource> around(String queryId) {
    if (!fromView) {
      return Optional.empty();
    }
    return QueryFinder.timeOf(queryId, database, progress)
        .map(ran -> during(ran.since().minus(SITE_CONTEXT), ran.until().plus(SITE_CONTEXT)));
  }

  @Override
  public Optional<Locks> locks() {
    return Optional.of(new LockViews(this));
  }

  Instant now() {
    return context.now();
  }

  Warehouses warehouses() {
    if (warehouses == null) {
      warehouses = Warehouses.of(database);
    }
    return warehouses;
  }

  private AccountSource during(Instant since, Instant until) {
    return new AccountSource(database.borrowed(), since, until, choice, progress);
  }

  boolean hasAttribution() {
    return choice != Choice.INFORMATION_SCHEMA && database.canRead(AccountViews.ATTRIBUTION);
  }

  /** An hour's bill is shared among all its queries, wherever the period cuts it. */
  Period wholeHours() {
    return inWholeHours(period.since(), period.until());
  }

  /** A query that reaches into those hours is priced over all of its time. */
  Period withNeighbours() {
    if (withNeighbours == null) {
      Period hours = wholeHours();
      Scan sizes =
          new Scan(Set.of(HistoryColumn.WAREHOUSE_SIZE), new TreeSet<>(), List.of(), false);
      withNeighbours =
          database.one(
              """
              SELECT LEAST(COALESCE(MIN(start_ms), %1$s), %1$s) AS first_ms,
                GREATEST(ZEROIFNULL(MAX(end_ms)), %2$s) AS last_ms
              FROM (%3$s) overlapping WHERE warehouse_size IS NOT NULL"""
                  .formatted(
                      hours.since().toEpochMilli(),
                      hours.until().toEpochMilli(),
                      queries(sizes, hours)),
              row ->
                  inWholeHours(
                      Instant.ofEpochMilli(row.number("first_ms")),
                      Instant.ofEpochMilli(row.number("last_ms"))));
    }
    return withNeighbours;
  }

  private static Period inWholeHours(Instant since, Instant until) {
    return new Period(
        since.truncatedTo(ChronoUnit.HOURS),
        until.minusMillis(1).truncatedTo(ChronoUnit.HOURS).plus(Duration.ofHours(1)));
  }

  private Period within(Duration reach, String source, Instant since, Instant until) {
    Instant oldest = context.now().minus(reach);
    if (!since.isBefore(oldest)) {
      return new Period(since, until);
    }
    String limit = source + " reaches back only " + reach.plusHours(12).toDays() + " days";
    if (!oldest.isBefore(until)) {
      throw Failure.notFound(limit + ", and the period ends before that.");
    }
    gaps.add(limit + ", so the period starts later than asked.");
    return new Period(oldest, until);
  }

  private RecentHistory onlyRecent() {
    Grants grants = database.grants();
    if (choice == Choice.AUTO) {
      gaps.add("This role cannot read ACCOUNT_USAGE. Ask for: " + grants.forHistory());
    }
    gaps.add(
        "Other users' queries are there only on warehouses that the role may monitor. For each, ask for: "
            + grants.onWarehouse("MONITOR"));
    gaps.add(Grants.WAY_ROUND);
    return recent();
  }

  private @Nullable RecentHistory topUp() {
    if (choice == Choice.AUTO) {
      viewIsCompleteUntil = newestInView().minus(VIEW_DISORDER);
      return viewIsCompleteUntil.isBefore(period.until().plus(LONGEST_QUERY)) ? recent() : null;
    }
    if (period.until().isAfter(context.now().minus(VIEW_DISORDER))) {
      gaps.add("ACCOUNT_USAGE lags by up to 45 minutes, so the latest queries are missing.");
    }
    return null;
  }

  /** Only a view that is late, or an account that is quiet, has nothing in the last two hours. */
  private Instant newestInView() {
    Instant oldest = context.now().minus(RecentHistory.REACH);
    if (period.until().plus(LONGEST_QUERY).isBefore(oldest)) {
      return context.now();
    }
    Instant lately = context.now().minus(VIEW_DISORDER.multipliedBy(2));
    Instant start = later(period.since(), oldest);
    return newestInView(lately)
        .or(() -> start.isBefore(lately) ? newestInView(start) : Optional.empty())
        .orElse(earlier(start, lately));
  }

  private Optional<Instant> newestInView(Instant from) {
    return database.one(
        "SELECT %s AS newest_ms FROM %s WHERE end_time >= %s"
            .formatted(epochMillis("MAX(end_time)"), AccountViews.QUERIES, timestamp(from)),
        row ->
            Optional.ofNullable(row.optionalNumber("newest_ms"))
                .map(millis -> earlier(Instant.ofEpochMilli(millis), context.now())));
  }

  private RecentHistory recent() {
    Instant lastEnd = period.until().plus(LONGEST_QUERY);
    return new RecentHistory(database, context.hasDatabase(), context.now(), lastEnd, progress);
  }

  private static Instant earlier(Instant a, Instant b) {
    return a.isBefore(b) ? a : b;
  }

  private static Instant later(Instant a, Instant b) {
    return a.isAfter(b) ? a : b;
  }
}
