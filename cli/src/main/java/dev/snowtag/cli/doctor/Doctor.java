package dev.snowtag.cli.doctor;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Secrets;
import dev.snowtag.cli.source.account.AccountDatabase;
import dev.snowtag.cli.source.account.AccountSource;
import dev.snowtag.cli.source.account.Grants;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks an account on three sessions at once: the CLI's own reads, the probes have one to
 * themselves, and the agent's job has the third.
 */
public final class Doctor {
  /**
   * What to check.
   *
   * @param scratch the schema in which temporary objects are allowed, as SQL
   * @param since the start of the queries that count as recent, if not a week ago
   */
  public record Settings(
      String jdbcUrl,
      Path agent,
      String driverPath,
      @Nullable String scratch,
      @Nullable Path export,
      @Nullable Instant since,
      Duration timeout) {}

  private static final String SCRATCH = "scratch";
  private static final String LOGIN_REMEDY =
      "Check the connection's account, user and credentials, and that its role may use its"
          + " database and warehouse.\n"
          + Grants.WAY_ROUND;

  private final Settings settings;
  private final AccountDatabase database;
  private final Credentials credentials;
  private final Grants grants;
  private final Agenda agenda;
  private final Progress progress;

  private Doctor(Settings settings, AccountDatabase database, Agenda agenda, Progress progress)
      throws SQLException {
    this.settings = settings;
    this.database = database;
    this.credentials = new Credentials(settings.jdbcUrl());
    this.grants = database.grants();
    this.agenda = agenda;
    this.progress = progress;
  }

  /**
   * Makes every check, or only that of the login if it fails.
   *
   * @param login logs in as every other command does
   */
  public static List<Check> examine(
      Settings settings, Supplier<AccountDatabase> login, Progress progress)
      throws InterruptedException {
    progress.doing("Logging in");
    try (AccountDatabase database = login.get().withTimeout(settings.timeout());
        Agenda agenda = new Agenda(settings.timeout())) {
      return new Doctor(settings, database, agenda, progress).examine();
    } catch (Failure | SQLException e) {
      if (e instanceof Failure failure && failure.exitCode() == ExitCode.BAD_INPUT) {
        throw failure;
      }
      Secrets secrets = new Secrets(List.of(settings.jdbcUrl()));
      Check failed = Check.failed(AccessChecks.LOGIN, Errors.describe(e), LOGIN_REMEDY);
      return List.of(failed.hiding(secrets));
    }
  }

  private List<Check> examine() throws SQLException, InterruptedException {
    // So that no query goes on costing after its check was given up.
    String timeout =
        "ALTER SESSION SET STATEMENT_TIMEOUT_IN_SECONDS = " + settings.timeout().toSeconds();
    Future<AgentTrial> trial =
        agenda.share(() -> AgentTrial.run(settings.agent(), settings.driverPath(), credentials));
    try (Connection connection = credentials.connect()) {
      ProbeSession session = new ProbeSession(Requests.on(connection));
      session.tagged(timeout);
      addAccess();
      agenda.add(
          AgentChecks.TAGGED,
          null,
          AgentChecks.REMEDY,
          () -> AgentChecks.tagged(trial.get(), database, progress));
      agenda.add(AgentChecks.KEPT, null, AgentChecks.REMEDY, () -> AgentChecks.kept(trial.get()));
      addProbes(session);
      addReading();
      addRollout();
      CommandChecks commands = new CommandChecks(agenda, trial, database, settings.timeout());
      agenda.add(
          CommandChecks.ANALYSIS, CommandChecks.ASSUMED, CommandChecks.REMEDY, commands::check);
      Secrets secrets = credentials.secrets();
      return agenda.await(progress).stream().map(check -> check.hiding(secrets)).toList();
    }
  }

  private void addAccess() {
    agenda.add(AccessChecks.LOGIN, null, LOGIN_REMEDY, () -> AccessChecks.login(database));
    agenda.add(
        AccessChecks.WAREHOUSE,
        null,
        AccessChecks.warehouseRemedy(grants),
        () -> AccessChecks.warehouse(database));
    for (AccessChecks.View view : AccessChecks.VIEWS) {
      agenda.add(view.checkName(), null, Errors.REPORT, () -> view.check(database));
    }
  }

  private void addProbes(ProbeSession session) {
    String scratch = settings.scratch();
    String grant =
        grants.onSchema(
            "USAGE, CREATE TABLE, CREATE VIEW, CREATE PROCEDURE",
            requireNonNullElse(scratch, "<schema>"));
    if (scratch != null) {
      agenda.addInTurn(
          SCRATCH,
          null,
          "Name a schema that exists, as DATABASE.SCHEMA, and: " + grant,
          () -> {
            session.useScratch(scratch);
            return Check.ok(SCRATCH, "Temporary objects go to " + scratch + ".");
          });
    }
    for (Probe probe : Probe.ALL) {
      agenda.addInTurn(
          probe.name(), probe.assumed(), probe.remedy(), () -> probe.check(session, grant));
    }
  }

  private void addReading() {
    agenda.add(
        ReadingChecks.PARENTS,
        ReadingChecks.PARENTS_ASSUMED,
        ReadingChecks.PARENTS_REMEDY,
        () -> ReadingChecks.parents(database));
    agenda.add(
        ReadingChecks.EXPORT,
        ReadingChecks.EXPORT_ASSUMED,
        ReadingChecks.EXPORT_REMEDY,
        () -> ReadingChecks.export(settings.export(), progress));
  }

  private void addRollout() {
    Future<Facts> recent =
        agenda.share(
            () ->
                new History(
                        new AccountSource(
                            database, settings.since(), null, AccountSource.Choice.AUTO, progress))
                    .facts(Selection.EVERYTHING, TagUses.NEEDS));
    agenda.add(TagUses.TEXT_TAGS, null, CommandChecks.REMEDY, () -> TagUses.textTags(recent.get()));
    agenda.add(TagUses.READERS, null, CommandChecks.REMEDY, () -> TagUses.readers(recent.get()));
    for (TagReaders readers : TagReaders.ALL) {
      agenda.add(readers.name(), null, Errors.REPORT, () -> readers.check(database));
    }
  }
}
