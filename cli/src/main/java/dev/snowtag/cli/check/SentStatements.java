package dev.snowtag.cli.check;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.cli.check.Change.Kind;
import dev.snowtag.cli.facts.Frames;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Outcome;
import dev.snowtag.cli.facts.Question;
import dev.snowtag.cli.facts.Runs;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.source.Jvm;
import dev.snowtag.cli.source.Row;
import java.util.ArrayList;
import java.util.List;

/** What a run sent. */
public final class SentStatements {
  /** Its requests, less the failures that a retry mended. */
  public final List<Sent> sent = new ArrayList<>();

  /** Why the run cannot be taken as whole. No baseline allows these. */
  public final List<Change> flaws = new ArrayList<>();

  long queries;
  long elapsedMs;

  private SentStatements() {}

  public static Question question(Selection run) {
    return Question.named("requests_by_shape").about(run);
  }

  public static SentStatements of(History history, Selection run, List<Jvm> badEnds) {
    SentStatements workload = new SentStatements();
    for (Jvm jvm : badEnds) {
      String detail = Runs.describe(jvm);
      workload.flaws.add(new Change(Kind.FAILED, jvm.site(), null, null, null, null, detail));
    }
    history.forEach(question(run), workload::add);
    return workload;
  }

  public long queries() {
    return queries;
  }

  private void add(Row row) {
    Outcome outcome = Outcome.of(row.text("status"));
    long times = row.number("times");
    String site = row.optionalText("site");
    String shape = requireNonNullElse(row.optionalText("sql_shape"), "(text hidden)");
    queries += times;
    elapsedMs += row.number("took_ms");
    if (outcome != Outcome.OK && outcome != Outcome.FAILED) {
      String detail =
          (outcome.isInProgress() ? "Still " + outcome.word() : "The outcome is unknown")
              + ", for "
              + Words.queries(times)
              + ".";
      flaws.add(new Change(Kind.FAILED, site, shape, 0, times, null, detail));
    }
    if (!row.flag("retried")) {
      List<String> frames =
          Frames.of(
              row.optionalText("path"),
              row.optionalText("caller"),
              row.optionalText("line"),
              row.optionalText("via"));
      sent.add(
          new Sent(
              site, frames, shape, outcome == Outcome.FAILED, row.optionalText("code"), times));
    }
  }
}
