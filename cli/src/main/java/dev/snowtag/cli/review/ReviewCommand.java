package dev.snowtag.cli.review;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.checkout.Checkout.Location;
import dev.snowtag.cli.command.RemarksCommand;
import dev.snowtag.cli.credits.Credits;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.git.Git;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.remarks.Remarks;
import dev.snowtag.cli.review.Finding.Kind;
import dev.snowtag.cli.traffic.Traffic;
import dev.snowtag.cli.traffic.Use;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Sets a git diff beside production's history. */
@Command(
    name = "review",
    description = "Show what a change touches, adds to and breaks in production.",
    footer = {
      "  snowtag review --base origin/main --source . --connection prod",
      "  snowtag review --base main --changes check.json --check --output markdown"
    })
public final class ReviewCommand extends RemarksCommand {
  @Option(
      names = "--base",
      required = true,
      paramLabel = "REF",
      order = 1,
      description = "The branch, tag or commit that the change will go into.")
  private String base = "";

  @Option(
      names = "--changes",
      paramLabel = "FILE",
      order = 2,
      description = "The JSON of snowtag check, to multiply by production's traffic.")
  private @Nullable Path changes;

  @Option(
      names = "--check",
      order = 3,
      description = "Exit with 4 if a migration takes away what production uses.")
  private boolean check;

  @Override
  protected Answer ask(Progress progress) {
    Checkout code = checkoutOrHere();
    Git git =
        Git.at(code.root())
            .orElseThrow(
                () ->
                    Failure.badInput(
                        "review compares commits, and %s is in no git checkout. Name one with --source."
                            .formatted(code.root())));
    Diff diff = Diff.of(git, code, git.forkPoint(base));
    List<CheckedChange> checked = changes == null ? List.of() : CheckedChange.read(changes);
    List<Finding> findings = read(progress, history -> review(history, code, diff, checked));
    List<Finding> rows =
        findings.stream()
            .flatMap(it -> (it.kind() == Kind.BREAKS ? Breaks.rows(it) : List.of(it)).stream())
            .toList();
    String verdict = verdict(rows);
    return () -> {
      print(
          rows,
          records(),
          new Remarks("review", verdict, findings.stream().map(Finding::remark).toList(), notes),
          null,
          screen -> list(verdict, findings, screen));
      return check && rows.stream().anyMatch(it -> it.kind() == Kind.BREAKS)
          ? ExitCode.CHECK_FAILED
          : ExitCode.OK;
    };
  }

  private List<Finding> review(
      History history, Checkout code, Diff diff, List<CheckedChange> checked) {
    // A cold parser takes about as long as reading a small history.
    CompletableFuture<ChangedCode> parsing =
        CompletableFuture.supplyAsync(() -> new ChangedCode(diff));
    List<Removal> removals = Migrations.removalsIn(diff);
    Facts facts =
        history.facts(
            options.selection(), checked.isEmpty() ? Traffic.NEEDS : Traffic.NEEDS.and(Adds.NEEDS));
    Traffic traffic = Traffic.of(facts, !removals.isEmpty());

    List<Finding> findings = new ArrayList<>();
    removals.forEach(removal -> Breaks.of(removal, traffic).ifPresent(findings::add));
    if (!checked.isEmpty()) {
      Adds adds = new Adds(facts, traffic, code);
      checked.forEach(change -> findings.add(adds.of(change)));
    }
    Touches touches = new Touches(diff.git(), traffic);
    ChangedCode changed = parsing.join();
    changed.files().forEach(file -> findings.addAll(touches.in(file)));
    diff.files().forEach(file -> findings.addAll(touches.in(file)));

    changed.unread().forEach(path -> notes.add(path + " does not parse, and was not reviewed."));
    if (traffic.methods().isEmpty()) {
      notes.add("This history has no tagged query, so it shows no code's path.");
    }
    List<Use> used = findings.stream().flatMap(it -> it.uses().stream()).toList();
    if (used.stream()
        .filter(use -> use.origin().site() != null)
        .map(Use::commit)
        .distinct()
        .anyMatch(commit -> !diff.git().has(commit))) {
      notes.add(
          "Some queries name no commit that git has, so their lines may be off, and overloads may be confused.");
    }
    Credits.of(facts).whyUnknown().ifPresent(why -> notes.add("Credits are unknown. " + why));
    findings.sort(
        comparing(Finding::kind)
            .thenComparing(it -> -requireNonNullElse(it.total().credits(), 0.0))
            .thenComparing(it -> -it.total().queries()));
    return findings;
  }

  /** A query that passes through several changed methods counts once. */
  private static String verdict(List<Finding> findings) {
    List<Use> touched =
        findings.stream()
            .filter(it -> it.kind() == Kind.TOUCHES)
            .flatMap(it -> it.uses().stream())
            .distinct()
            .toList();
    long breaks =
        findings.stream()
            .filter(it -> it.kind() == Kind.BREAKS)
            .map(Finding::site)
            .distinct()
            .count();
    return (breaks == 0 ? "" : "This change breaks " + Words.count(breaks, "site", "sites") + ". ")
        + (touched.isEmpty()
            ? "No changed method or SQL file is on the path of a query in this period."
            : "The changed code is on the path of " + Senders.describe(touched) + ".");
  }

  private static Records<Finding> records() {
    return new Records<Finding>()
        .field("kind", Finding::kind)
        .field("file", it -> Optional.ofNullable(it.at()).map(Location::path).orElse(null))
        .field("line", it -> Optional.ofNullable(it.at()).map(Location::line).orElse(null))
        .field("site", Finding::site)
        .field("step", Finding::step)
        .field("queries", it -> it.total().queries())
        .field("credits", it -> it.total().credits())
        .field("added_queries", Finding::addedQueries)
        .field("added_credits", Finding::addedCredits)
        .field("steps", it -> String.join(", ", Senders.steps(it.uses())))
        .field("apps", it -> String.join(", ", Senders.apps(it.uses())))
        .field("detail", Finding::detail);
  }

  private static void list(String verdict, List<Finding> findings, Screen screen) {
    screen.line(Style.STRONG, Words.oneLine(verdict));
    for (Finding finding : findings) {
      Object place = finding.at() == null ? finding.site() : finding.at();
      screen.blank();
      screen.line(
          finding.kind() == Kind.BREAKS ? Style.BAD : Style.HEADING,
          Words.oneLine(finding.kind() + " " + place));
      screen.line(Style.PLAIN, "  " + Words.oneLine(finding.detail()));
    }
  }
}
