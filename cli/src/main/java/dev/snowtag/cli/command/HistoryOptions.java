package dev.snowtag.cli.command;

import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.source.HistorySource;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.WarehouseSize;
import dev.snowtag.cli.source.account.AccountDatabase;
import dev.snowtag.cli.source.account.AccountSource;
import dev.snowtag.cli.source.files.DateOrder;
import dev.snowtag.cli.source.files.ExportOptions;
import dev.snowtag.cli.source.files.ExportSource;
import dev.snowtag.cli.source.journal.JoinedSource;
import dev.snowtag.cli.source.journal.JournalSource;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of every command that reads history: its source, and the filters. */
public final class HistoryOptions {
  @Option(
      names = {"-c", "--connection"},
      paramLabel = "NAME",
      order = 50,
      description = "Read an account, through a connection of connections.toml.")
  private @Nullable String connection;

  @Option(
      names = "--url",
      paramLabel = "JDBC_URL",
      order = 51,
      description =
          "Read an account, through a JDBC URL. With no source given: the URL in SNOWTAG_URL, else the default connection.")
  private @Nullable String url;

  @Option(
      names = {"--from", "--csv"},
      paramLabel = "FILE",
      order = 52,
      description =
          "Read an export of query history, or a folder of them: CSV, JSON or Parquet, also .gz.")
  private @Nullable Path csv;

  @Option(
      names = "--journal",
      paramLabel = "DIR",
      order = 53,
      description =
          "Read the agent's journal: a folder, or one file. Beside an account, join the two.")
  private @Nullable Path journal;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      order = 60,
      description =
          "Queries that started at or after this: 30s, 90m, 12h, 7d, 2027-01-02 or 2027-01-02T14:30. Default: the last week, or the whole file.")
  private @Nullable String since;

  @Option(
      names = "--until",
      paramLabel = "TIME",
      order = 61,
      description = "Queries that started before this.")
  private @Nullable String until;

  @Option(
      names = "--app",
      paramLabel = "NAME",
      order = 62,
      description = "Only this application's queries.")
  private @Nullable String app;

  @Option(
      names = "--where",
      paramLabel = "KEY=VALUE",
      order = 62,
      description =
          "Only queries whose key has this value, or with KEY= none. Repeat it: for one key any value will do.")
  private List<String> conditions = new ArrayList<>();

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      order = 63,
      description = "The time zone of times shown, and of those given without one. Default: UTC.")
  private ZoneId zone = ZoneId.of("UTC");

  @Option(
      names = "--history",
      paramLabel = "WHICH",
      order = 70,
      converter = ChoiceConverter.class,
      description = "For an account: auto (default), account-usage or information-schema.")
  private AccountSource.Choice choice = AccountSource.Choice.AUTO;

  @Option(
      names = "--timeout",
      paramLabel = "LENGTH",
      order = 70,
      description = "For an account: the longest that one statement may take. Default: 30m.")
  private @Nullable String timeout;

  @Option(
      names = "--date-order",
      paramLabel = "dmy|mdy",
      order = 71,
      description = "For a file whose dates look like 01/02/2027.")
  private @Nullable DateOrder dateOrder;

  @Option(
      names = "--warehouse-size",
      paramLabel = "SIZE",
      order = 72,
      converter = SizeConverter.class,
      description = "For a file with no WAREHOUSE_SIZE column, such as X-Small.")
  private @Nullable WarehouseSize warehouseSize;

  private @Nullable AccountDatabase shared;

  /** Has the command use a connection that is open already. */
  void share(@Nullable AccountDatabase account) {
    shared = account;
  }

  /** Logs in to the account that the options name. */
  public AccountDatabase connect() {
    return connect(source());
  }

  private AccountDatabase connect(Source source) {
    Duration longest =
        timeout == null
            ? AccountDatabase.USUAL_TIMEOUT
            : Duration.ofMillis(Lengths.millis("--timeout", timeout));
    return (shared == null ? source.connect() : shared.borrowed()).withTimeout(longest);
  }

  public Source source() {
    return new Source(connection, url, csv, journal);
  }

  public Selection selection() {
    Selection selection = Selection.ofApp(app);
    for (String condition : conditions) {
      String[] parts = condition.split("=", 2);
      if (parts.length < 2 || parts[0].isBlank()) {
        throw Failure.badInput(
            "--where needs KEY=VALUE, such as tenant=acme, not \"" + condition + "\".");
      }
      selection = selection.withKey(parts[0].strip(), parts[1]);
    }
    return selection;
  }

  public ZoneId zone() {
    return zone;
  }

  public boolean hasSince() {
    return since != null;
  }

  public boolean hasUntil() {
    return until != null;
  }

  public boolean hasPeriod() {
    return since != null || until != null;
  }

  /**
   * Opens the source.
   *
   * @param usualStart where an account's period starts without {@code --since}, if not a week ago
   */
  public HistorySource open(Source source, @Nullable Instant usualStart, Progress progress) {
    return open(source, () -> connect(source), usualStart, choice, progress);
  }

  /** For what is going on, which only {@code INFORMATION_SCHEMA} knows of an account. */
  public HistorySource openCurrent(Supplier<AccountDatabase> login, Progress progress) {
    Instant end = until == null ? Instant.now() : Moment.parse("--until", until, zone);
    Instant recently =
        Collections.min(List.of(end, Instant.now())).minus(AccountSource.SITE_CONTEXT);
    return open(source(), login, recently, AccountSource.Choice.INFORMATION_SCHEMA, progress);
  }

  private HistorySource open(
      Source source,
      Supplier<AccountDatabase> login,
      @Nullable Instant usualStart,
      AccountSource.Choice which,
      Progress progress) {
    Instant from = since == null ? null : Moment.parse("--since", since, zone);
    Instant to = until == null ? null : Moment.parse("--until", until, zone);
    if (from != null && to != null && !from.isBefore(to)) {
      throw Failure.badInput("--since must be before --until.");
    }
    return open(source, login, from, to, usualStart, which, progress);
  }

  /** For another period than the options name. */
  public HistorySource openAt(Period period, Progress progress) {
    return open(source(), this::connect, period.since(), period.until(), null, choice, progress);
  }

  private HistorySource open(
      Source source,
      Supplier<AccountDatabase> login,
      @Nullable Instant from,
      @Nullable Instant to,
      @Nullable Instant usualStart,
      AccountSource.Choice which,
      Progress progress) {
    Period period = Period.between(from, to);
    if (source.csv() != null) {
      ExportOptions options = new ExportOptions(zone, dateOrder, warehouseSize);
      return ExportSource.open(source.csv(), period, options, progress);
    } else if (source.journal() == null) {
      return account(login, from == null ? usualStart : from, to, which, progress);
    }
    progress.doing("Reading the journal");
    return source.hasAccount()
        ? JoinedSource.of(
            source.journal(),
            period,
            span -> account(login, span.since(), span.until(), which, progress))
        : new JournalSource(source.journal(), period);
  }

  private static AccountSource account(
      Supplier<AccountDatabase> login,
      @Nullable Instant from,
      @Nullable Instant to,
      AccountSource.Choice which,
      Progress progress) {
    progress.doing("Connecting");
    AccountDatabase database = login.get();
    try {
      return new AccountSource(database, from, to, which, progress);
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  private static final class ChoiceConverter implements ITypeConverter<AccountSource.Choice> {
    @Override
    public AccountSource.Choice convert(String text) {
      try {
        return AccountSource.Choice.valueOf(text.toUpperCase(Locale.ROOT).replace('-', '_'));
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException("expected auto, account-usage or information-schema");
      }
    }
  }

  private static final class SizeConverter implements ITypeConverter<WarehouseSize> {
    @Override
    public WarehouseSize convert(String text) {
      return WarehouseSize.parse(text)
          .orElseThrow(
              () -> new TypeConversionException("expected a size from X-Small to 6X-Large"));
    }
  }
}
