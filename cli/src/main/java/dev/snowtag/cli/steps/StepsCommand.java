package dev.snowtag.cli.steps;

import dev.snowtag.cli.command.TabularCommand;
import dev.snowtag.cli.credits.Credits;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.UnknownKeys;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.source.Period;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "steps",
    description =
        "Show how each endpoint, listener or batch step behaves: queries, time and credits.",
    footer = {
      "  snowtag steps --connection prod --app shop --since 24h",
      "  snowtag steps --connection prod --app shop --compare version",
      "  snowtag steps --journal target/journal --by tenant"
    })
public final class StepsCommand extends TabularCommand {
  private static final String PERIOD = "period";
  private static final String VERSION = "version";

  @Option(
      names = "--by",
      split = "\\s*,\\s*",
      splitSynopsisLabel = ",",
      paramLabel = "KEY",
      order = 1,
      description = "Split each step by keys of the tag, such as tenant, version or site.")
  private List<String> by = List.of();

  @Option(
      names = "--compare",
      arity = "0..1",
      fallbackValue = "",
      paramLabel = "period|version",
      order = 2,
      description =
          "Set each step beside the period before, or beside the version before. Default: the period, or the version for a file without --since.")
  private @Nullable String compare;

  /** The steps of a period, and what they are to be set beside. */
  private record Reading(List<StepFigures> steps, Period period, @Nullable String beside) {}

  @Override
  protected Answer ask(Progress progress) {
    if (by.contains("") || Set.copyOf(by).size() < by.size()) {
      throw Failure.badInput("--by needs one or more different keys, such as --by tenant.");
    } else if (compare != null
        && !Set.of("", PERIOD, VERSION).contains(compare.toLowerCase(Locale.ROOT))) {
      throw Failure.badInput("--compare takes period or version, not \"" + compare + "\".");
    }
    Reading now = read(progress, this::steps);
    List<StepRow> rows =
        VERSION.equals(now.beside)
            ? StepRow.byVersion(now.steps)
            : StepRow.beside(
                now.steps, now.beside == null ? List.of() : before(now.period, progress));
    explain(now, rows);
    return () -> {
      print(rows, records(now.beside), new StepsTable(rows, by)::print);
      return ExitCode.OK;
    };
  }

  private Reading steps(History history) {
    boolean isOpen = history.period().since().equals(Instant.EPOCH);
    String beside =
        compare == null
            ? null
            : compare.isEmpty() ? (isOpen ? VERSION : PERIOD) : compare.toLowerCase(Locale.ROOT);
    if (isOpen && PERIOD.equals(beside)) {
      throw Failure.badInput("--compare period needs --since, to tell a file's two periods apart.");
    }
    Facts facts = facts(history);
    by.forEach(key -> UnknownKeys.explain(key, facts).ifPresent(notes::add));
    Credits.of(facts).whyUnknown().ifPresent(notes::add);
    List<StepFigures> steps = Steps.of(facts, by, VERSION.equals(beside));
    return new Reading(steps, history.coverage().period(), beside);
  }

  private Facts facts(History history) {
    return history.facts(options.selection(), Steps.NEEDS.andKeys(by));
  }

  private List<StepFigures> before(Period now, Progress progress) {
    Period period = now.before(options.zone());
    String when =
        time(period.since().toEpochMilli()) + " to " + time(period.until().toEpochMilli());
    try (History history = new History(options.openAt(period, progress))) {
      List<StepFigures> steps = Steps.of(facts(history), by, false);
      if (!steps.isEmpty() && history.period().equals(period)) {
        notes.add("Compared with " + when + ".");
        return steps;
      }
    } catch (Failure failure) {
      if (failure.exitCode() != ExitCode.NOT_FOUND) {
        throw failure;
      }
    }
    notes.add(
        "The period before, %s, is unknown: the source has no step in it, or only a part of it."
            .formatted(when));
    return List.of();
  }

  private void explain(Reading now, List<StepRow> rows) {
    if (rows.isEmpty()) {
      notes.add(
          0,
          "The agent names the step under a server or framework that it knows. Elsewhere, open one with Tag.step.");
    } else if (rows.stream().anyMatch(row -> row.now().executions() == null)) {
      notes.add(
          0,
          "Some requests have neither a step_id nor a trace, so they cannot be counted. Upgrade their agent.");
    }
    if (VERSION.equals(now.beside) && rows.stream().allMatch(row -> row.before() == null)) {
      notes.add(
          0,
          "No application has two versions in the period, so there is nothing to compare. To compare two periods, give --since.");
    }
  }

  private Records<StepRow> records(@Nullable String beside) {
    Records<StepRow> records =
        new Records<StepRow>()
            .field("app", row -> row.now().name().app())
            .field("step", row -> row.now().name().step());
    for (String key : by) {
      boolean clashes = Stream.of(Figure.values()).anyMatch(figure -> figure.field().equals(key));
      records.field(
          clashes ? "tag_" + key : key, row -> row.now().name().values().get(by.indexOf(key)));
    }
    for (Figure figure : Figure.values()) {
      records.field(figure.field(), row -> figure.of(row.now()));
    }
    records.field("site", row -> row.now().site());
    if (VERSION.equals(beside)) {
      records.field(VERSION, row -> row.now().version());
      records.field(
          "previous_version", row -> row.before() == null ? null : row.before().version());
    }
    if (beside != null) {
      for (Figure figure : Figure.values()) {
        records.field("previous_" + figure.field(), row -> figure.of(row.before()));
      }
    }
    return records;
  }
}
