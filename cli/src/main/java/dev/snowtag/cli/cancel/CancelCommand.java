package dev.snowtag.cli.cancel;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.cancel.Attempt.Result;
import dev.snowtag.cli.command.TabularCommand;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Needs;
import dev.snowtag.cli.facts.Queries;
import dev.snowtag.cli.facts.Query;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Table;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.queries.SiteNames;
import dev.snowtag.cli.queries.TextFilters;
import dev.snowtag.cli.source.Sql;
import dev.snowtag.cli.source.account.AccountDatabase;
import dev.snowtag.cli.source.account.Grants;
import dev.snowtag.cli.tables.TableFilter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "cancel",
    description = "Stop running queries, by ID or by filter. Without --yes it only lists them.",
    footer = {
      "  snowtag cancel --where tenant=acme --connection prod",
      "  snowtag cancel --where 'step=GET /exports/{id}' --until 10m --connection prod --yes",
      "  snowtag cancel 01b71944-0001-b181-0000-0129032279f6 --connection prod --yes"
    })
public final class CancelCommand extends TabularCommand {
  private static final String GOING_ON = "status IN ('running', 'queued', 'blocked')";

  private static final Records<Target> RECORDS =
      new Records<Target>()
          .field("query_id", Target::id)
          .field("site", it -> it.of(query -> query.origin().site()))
          .field("jvm", it -> it.of(query -> query.tag().get("jvm")))
          .field("cancelled", it -> it.is(Result.CANCELLED))
          .field("app", it -> it.of(query -> query.tag().get("app")))
          .field("step", it -> it.of(query -> query.tag().get("step")))
          .field("user_name", it -> it.of(Query::user))
          .field("warehouse_name", it -> it.of(Query::warehouse))
          .field("elapsed_ms", it -> it.of(Query::elapsedMs));

  @Parameters(arity = "0..*", paramLabel = "QUERY_ID", description = "The queries to stop.")
  private List<String> ids = new ArrayList<>();

  @Option(names = "--yes", order = 1, description = "Stop them.")
  private boolean yes;

  @Mixin private final TextFilters filters = new TextFilters();

  @Option(
      names = "--slowest",
      paramLabel = "N",
      order = 5,
      description = "Only the N that have run longest. For all that have run a while: --until 10m.")
  private @Nullable Integer slowest;

  @Override
  protected Answer ask(Progress progress) {
    checkArguments();
    progress.doing("Connecting");
    try (AccountDatabase account = options.connect()) {
      List<Target> targets = ids.isEmpty() ? matching(account, progress) : named(account, progress);
      ExitCode worst =
          targets.stream()
              .map(Target::exitCode)
              .filter(code -> code != ExitCode.OK)
              .min(Comparator.naturalOrder())
              .orElse(ExitCode.OK);
      if (worst != ExitCode.OK) {
        Grants grants = account.grants();
        targets.forEach(target -> target.problem(grants).ifPresent(notes::add));
      }
      notes.add(0, summary(targets));
      return () -> {
        print(targets, RECORDS, screen -> table(targets, screen));
        return worst;
      };
    }
  }

  private void checkArguments() {
    filters.check();
    Selection selection = options.selection();
    boolean filtered =
        !selection.isEverything() || filters.isGiven() || slowest != null || options.hasUntil();
    if (options.source().csv() != null || options.source().journal() != null) {
      throw Failure.badInput(
          "cancel acts on an account, and reads no file. Give --connection or --url.");
    } else if (ids.isEmpty() && !filtered) {
      throw Failure.badInput(
          "Say what to stop: query IDs, or a filter such as --where tenant=acme. snowtag now lists what is running.");
    } else if (!ids.isEmpty() && filtered) {
      throw Failure.badInput("Give query IDs or filters, not both.");
    } else if (slowest != null && slowest < 1) {
      throw Failure.badInput("--slowest needs at least 1.");
    } else if (filters.isBlank()
        || selection.keys().values().stream().anyMatch(values -> values.contains(""))) {
      // A shell variable that is not set must not stop everybody else's queries.
      throw Failure.badInput("A filter of cancel needs a value: an empty one would fit too much.");
    }
    for (String id : ids) {
      if (!id.matches("[\\w-]+")) {
        throw Failure.badInput("\"" + id + "\" is no query's ID.");
      }
    }
  }

  /**
   * A cancel needs no warehouse. So it goes before the look-up, which may queue behind its target.
   */
  private List<Target> named(AccountDatabase account, Progress progress) {
    List<String> wanted = ids.stream().map(id -> id.toLowerCase(Locale.ROOT)).distinct().toList();
    Map<String, Attempt> attempts = new HashMap<>();
    if (yes) {
      wanted.forEach(id -> attempts.put(id, Attempt.on(id, account)));
    }
    Map<String, Query> seen = new HashMap<>();
    String listed = wanted.stream().map(Sql::literal).collect(joining(", ", "query_id IN (", ")"));
    try {
      find(listed, account, progress).forEach(query -> seen.put(query.id(), query));
    } catch (Failure failure) {
      if (!yes) {
        throw failure;
      }
      notes.add("Their sites are unknown. " + failure.getMessage());
    }
    return wanted.stream().map(id -> new Target(id, seen.get(id), attempts.get(id))).toList();
  }

  private List<Target> matching(AccountDatabase account, Progress progress) {
    List<Query> queries =
        find("%s AND (%s)".formatted(GOING_ON, Queries.NOT_THE_CLIS), account, progress);
    progress.doing("Cancelling");
    Map<String, Attempt> attempts = new HashMap<>();
    List<Target> targets = new ArrayList<>();
    for (Query query : queries) {
      if (yes) {
        Attempt attempt = Attempt.on(query.id(), account);
        // A statement ends with the request that it ran inside.
        Attempt parents = attempts.getOrDefault(query.parentId(), attempt);
        boolean went =
            attempt.result() == Result.NOT_RUNNING && parents.result() == Result.CANCELLED;
        attempts.put(query.id(), went ? parents : attempt);
      }
      targets.add(new Target(query.id(), query, attempts.get(query.id())));
    }
    notes.add(
        "Other users' queries are seen only on warehouses that the role may monitor or operate.");
    return targets;
  }

  /** The oldest first. The period is the last hour, and a runaway may be far older. */
  private List<Query> find(String condition, AccountDatabase account, Progress progress) {
    try (History recent = history(options.openCurrent(account::borrowed, progress))) {
      Long oldest =
          recent
              .facts(Selection.EVERYTHING, Needs.of())
              .one(
                  "SELECT MIN(start_ms) AS oldest_ms FROM all_facts WHERE " + condition,
                  row -> row.optionalNumber("oldest_ms"));
      if (oldest == null) {
        return List.of();
      }
      History history =
          options.hasSince()
              ? recent
              : recent.over(recent.source().reaching(Instant.ofEpochMilli(oldest)));
      Optional<TableFilter> table = filters.table(history.source());
      Facts facts =
          history.facts(filters.narrow(options.selection().where(condition), table), Queries.NEEDS);
      return new Queries(facts)
          .list().stream()
              .filter(query -> table.map(it -> it.matches(query)).orElse(true))
              .limit(slowest == null ? Long.MAX_VALUE : slowest)
              .toList();
    }
  }

  private String summary(List<Target> targets) {
    if (targets.isEmpty()) {
      return "No running query matches.";
    } else if (yes) {
      long cancelled = targets.stream().filter(target -> target.is(Result.CANCELLED)).count();
      return "Cancelled %s of %s.".formatted(Words.number(cancelled), Words.queries(targets.size()))
          + (cancelled > 0
              ? " A job may send a cancelled query again; limits=FILE can block it."
              : "");
    }
    return "Nothing was stopped. To stop what is listed as running, add --yes.";
  }

  private static void table(List<Target> targets, Screen screen) {
    if (targets.isEmpty()) {
      return;
    }
    SiteNames sites = new SiteNames(Optional.empty());
    Table table =
        new Table().text("").text("QUERY").figure("RAN FOR").text("SITE").text("JVM").rest("SQL");
    for (Target target : targets) {
      table.row(
          target.exitCode() == ExitCode.OK ? Style.PLAIN : Style.BAD,
          Arrays.asList(
              target.state(),
              target.id(),
              target.of(query -> Words.duration(query.elapsedMs())),
              target.of(sites::of),
              target.of(query -> query.tag().get("jvm")),
              target.of(Query::sql)));
    }
    table.print(screen);
  }
}
