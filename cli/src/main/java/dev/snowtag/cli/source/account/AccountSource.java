package dev.snowtag.cli.source.account;

import static dev.snowtag.cli.source.Sql.epochMillis;
import static dev.snowtag.cli.source.Sql.timestamp;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.HistorySource;
import dev.snowtag.cli.source.Locks;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.Provenance;
import dev.snowtag.cli.source.Scan;
import dev.snowtag.cli.source.Sql;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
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
    Period reach = scan.neighbours() ? withNeighbours() : period;
    String ranThen =
        "end_time >= %s AND start_time < %s"
            .formatted(timestamp(reach.since()), timestamp(reach.until()));
    String queries = recent == null ? "" : recent.queries(scan);
    if (fromView) {
      String inView =
          AccountViews.select(scan, AccountViews.QUERIES, "end_time") + "WHERE " + ranThen;
      // The view's row wins, as it has more columns.
      queries =
          recent == null
              ? inView
              : """
                %s
                UNION ALL
                SELECT * FROM (
                %s) recent
                WHERE query_id NOT IN (SELECT query_id FROM %s WHERE end_time >= %s)
                """
                  .formatted(inView, queries, AccountViews.QUERIES, timestamp(recent.since()));
    }
    return AccountViews.history(queries, scan, hasAttribution() ? ranThen : null);
  }

  @Override
  public Optional<String> relation(String name) {
    return switch (name) {
      case "latest_attribution" ->
          Optional.of(AccountViews.latestAttribution()).filter(sql -> hasAttribution());
      case "bills" -> ifAllUsers(AccountViews.BILLS, () -> AccountViews.bills(withNeighbours()));
      case "clients" ->
          database.canRead(AccountViews.SESSIONS)
              ? Optional.of(AccountViews.clients(period))
              : Optional.empty();
      case "hourly_credits" ->
          ifAllUsers(
              AccountViews.QUERY_METERING, () -> AccountViews.hourlyCredits(withNeighbours()));
      case "generations" -> Generations.relation(database);
      default -> Optional.empty();
    };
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

  /** The account that a source is, or is joined to. */
  public static Optional<AccountSource> behind(HistorySource source) {
    return source.remote() instanceof AccountSource account
        ? Optional.of(account)
        : Optional.empty();
  }

  /** This history if it reaches back to that time; else one that does, on the same connection. */
  @Override
  public AccountSource reaching(Instant time) {
    return time.isBefore(period.since()) ? during(time.minus(SITE_CONTEXT), period.until()) : this;
  }

  /** For a query that the period lacks: the days around it, if the view has it at any time. */
  @Override
  public Optional<AccountSource> around(String queryId) {
    if (!fromView) {
      return Optional.empty();
    }
    progress.doing("Searching the past year");
    String sql =
        "SELECT %s AS at_ms FROM %s WHERE query_id = %s"
            .formatted(epochMillis("start_time"), AccountViews.QUERIES, Sql.literal(queryId));
    return database.list(sql, row -> Instant.ofEpochMilli(row.number("at_ms"))).stream()
        .findAny()
        .map(start -> during(start.minus(LONGEST_QUERY), start.plus(LONGEST_QUERY)));
  }

  @Override
  public Optional<Locks> locks() {
    return Optional.of(new LockViews(this));
  }

  boolean readsViews() {
    return fromView;
  }

  private AccountSource during(Instant since, Instant until) {
    return new AccountSource(database.borrowed(), since, until, choice, progress);
  }

  private boolean hasAttribution() {
    return choice != Choice.INFORMATION_SCHEMA && database.canRead(AccountViews.ATTRIBUTION);
  }

  /** Without every user's queries, their work would look like idle time. */
  private Optional<String> ifAllUsers(String view, Supplier<String> sql) {
    return fromView && database.canRead(view) ? Optional.of(sql.get()) : Optional.empty();
  }

  /** A query that reaches into the period is priced over all of its time. */
  private Period withNeighbours() {
    return new Period(period.since().minus(LONGEST_QUERY), period.until().plus(LONGEST_QUERY));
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
    return recent(period.since(), period.until());
  }

  private @Nullable RecentHistory topUp() {
    Instant lastEnd = period.until().plus(LONGEST_QUERY);
    if (choice == Choice.AUTO) {
      Instant complete = viewIsCompleteUntil();
      // The rest of the period's last hour shares its bill.
      Instant startedBefore = period.until().plus(Duration.ofHours(1));
      return complete.isBefore(lastEnd) ? recent(complete, startedBefore) : null;
    }
    if (period.until().isAfter(context.now().minus(VIEW_DISORDER))) {
      gaps.add("ACCOUNT_USAGE lags by up to 45 minutes, so the latest queries are missing.");
    }
    return null;
  }

  private Instant viewIsCompleteUntil() {
    Instant from = later(period.since(), context.now().minus(RecentHistory.REACH));
    Instant newest =
        database.one(
            "SELECT %s AS newest_ms FROM %s WHERE end_time >= %s"
                .formatted(epochMillis("MAX(end_time)"), AccountViews.QUERIES, timestamp(from)),
            row -> Instant.ofEpochMilli(row.number("newest_ms")));
    return later(from, earlier(newest, context.now()).minus(VIEW_DISORDER));
  }

  private RecentHistory recent(Instant from, Instant startedBefore) {
    Period ends = new Period(from, earlier(period.until().plus(LONGEST_QUERY), context.now()));
    return new RecentHistory(
        database, context.hasDatabase(), context.now(), ends, startedBefore, progress);
  }

  private static Instant earlier(Instant a, Instant b) {
    return a.isBefore(b) ? a : b;
  }

  private static Instant later(Instant a, Instant b) {
    return a.isAfter(b) ? a : b;
  }
}
