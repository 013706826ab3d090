package dev.snowtag.cli.advise.rules;

import static dev.snowtag.cli.advise.rules.Phrases.number;
import static dev.snowtag.cli.advise.rules.Phrases.time;

import dev.snowtag.cli.advise.activity.Cell;
import dev.snowtag.cli.advise.activity.Repeats;
import dev.snowtag.cli.advise.rules.Sighting.Gain;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Says what the loops of one kind, site and step do, and what mending them would bring. */
final class LoopWords {
  private static final int BATCH_SIZE = 1000;

  private final List<Loop> loops;
  private final Loop lead;
  private final Cell cell;
  private final List<Cell> cells;
  private final double turns;

  LoopWords(List<Loop> loops) {
    this.loops = loops;
    lead = loops.stream().max(Comparator.comparingLong(Loop::turns)).orElseThrow();
    cell = lead.cell();
    cells =
        loops.stream()
            .flatMap(loop -> loop.parts().stream())
            .map(Repeats::cell)
            .distinct()
            .toList();
    turns = loops.stream().mapToDouble(Loop::turns).sum();
  }

  Sighting sighting(Kind kind, boolean polls) {
    return switch (kind) {
      case N_PLUS_ONE -> lookUps();
      case ROW_BY_ROW -> changes();
      case COMMIT_PER_ROW -> commits();
      default -> polls ? polling() : repeats();
    };
  }

  private Sighting lookUps() {
    return batched(
        Kind.N_PLUS_ONE,
        "%s, of %s each%s.%s"
            .formatted(
                counted("sends", "look-ups"),
                each(),
                LoopFrame.guess(lead.lead()),
                lead.hidesValues()
                    ? " History hides their bind values, so some may be repeats."
                    : ""),
        Remedies.nPlusOne(cell.library()));
  }

  private Sighting changes() {
    Statement statement = new Statement(cell.origin().shape());
    String seen = "%s, of %s each".formatted(counted("sends", "single-row changes"), each());
    return cell.jdbc() != null && cell.jdbc().endsWith("Batch")
        ? batched(
            Kind.ROW_BY_ROW,
            seen + ". " + Remedies.whyBatchIsSplit(statement),
            Remedies.splitBatch(statement))
        : batched(
            Kind.ROW_BY_ROW,
            seen + LoopFrame.guess(lead.lead()) + ".",
            Remedies.rowByRow(cell.library(), statement));
  }

  private Sighting commits() {
    double rows = lead.rowsACommit();
    return batched(
        Kind.COMMIT_PER_ROW,
        "%s, %s, at %s each."
            .formatted(
                counted("commits", "times"),
                rows < 1.5 ? "once a row" : "once in " + number(rows) + " rows",
                each()),
        Remedies.commitPerRow(cell.library()));
  }

  private Sighting repeats() {
    long units = lead.lead().inRequests() ? lead.units() : 1;
    return new Sighting(
        Kind.REPEATED_QUERY,
        "",
        cell,
        cells,
        gain(sum(LoopWords::savedByCaching)),
        "%s. Of these, %s repeat an earlier one with no write between."
            .formatted(
                counted("sends", "queries"),
                number(sum(LoopWords::repeatsOf) / units) + (units > 1 ? " each time" : "")),
        Remedies.repeatedQuery(cell.library()));
  }

  private Sighting polling() {
    return new Sighting(
        Kind.REPEATED_QUERY,
        "polling",
        cell,
        cells,
        Gain.ofStopping(sum(LoopWords::savedByCaching)),
        "Polls with one text %s times %s, every %s%s."
            .formatted(
                number(turns),
                Phrases.within(cell),
                time(lead.everyMs()),
                lead.wakes() ? ", which keeps its warehouse awake" : ""),
        Remedies.POLLING);
  }

  private Sighting batched(Kind kind, String evidence, String advice) {
    return new Sighting(
        kind, "", cell, cells, gain(sum(LoopWords::savedByBatching)), evidence, advice);
  }

  private Gain gain(double savedMs) {
    double unseenMs = Math.max(0, sum(Loop::spentMs) - Cell.sum(cells, Cell::workMs));
    return Gain.ofWork(savedMs, unseenMs).inRequests(lead.lead().inRequests() ? lead.units() : 0);
  }

  /** Such as {@code GET /owners sends 12 look-ups a request, in 75 requests}. */
  private String counted(String verb, String things) {
    String step = cell.step();
    long units = lead.units();
    String start = Phrases.subject(step, verb);
    String where;
    if (!lead.lead().inRequests()) {
      where =
          cell.run().isTagged()
              ? "a run"
              : units == 1 ? "one session" : number((double) units) + " sessions";
    } else if (units == 1) {
      where = "one " + Phrases.unit(step);
    } else {
      return "%s %s %s %s, %s"
          .formatted(
              start,
              number(turns / units),
              things,
              Phrases.perUnit(step),
              Phrases.often(units, cells));
    }
    return "%s %s %s in %s".formatted(start, number(turns), things, where);
  }

  private String each() {
    return time(sum(loop -> loop.eachMs() * loop.turns()) / turns);
  }

  private static double repeatsOf(Loop loop) {
    return (double) (loop.turns() - loop.sum(Repeats::answers));
  }

  private static double savedByCaching(Loop loop) {
    return loop.spentMs() * repeatsOf(loop) / loop.turns();
  }

  /** One statement for each thousand takes the loop's place, and costs as much as two turns. */
  private static double savedByBatching(Loop loop) {
    double statements = loop.units() * Math.ceil((double) loop.turns() / loop.units() / BATCH_SIZE);
    return loop.spentMs() * Math.max(0, 1 - 2 * statements / loop.turns());
  }

  private double sum(ToDoubleFunction<Loop> figure) {
    return loops.stream().mapToDouble(figure).sum();
  }
}
