package dev.snowtag.cli.advise.rules;

import static dev.snowtag.cli.advise.rules.Phrases.number;
import static dev.snowtag.cli.advise.rules.Phrases.time;

import dev.snowtag.cli.advise.activity.Cell;
import dev.snowtag.cli.advise.activity.Repeats;
import dev.snowtag.cli.advise.rules.Sighting.Gain;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The rules for a statement that is repeated inside one unit. */
final class Loops {
  private static final int REPEATS = 30;
  private static final int BATCH_SIZE = 1000;

  /** Rarer than this, an answer may well have changed. */
  private static final long RAREST_REPEAT_MS = 600_000;

  private record Judged(Kind kind, boolean polls, Loop loop) {}

  private final List<Loop> loops;
  private final boolean knowsWarehouses;

  Loops(List<Repeats> repeats, boolean knowsWarehouses) {
    this.knowsWarehouses = knowsWarehouses;
    loops =
        Groups.by(
                repeats,
                it -> Groups.key(place(it.cell()), it.cell().origin().shape(), it.inRequests()))
            .stream()
            .map(Loop::new)
            .toList();
  }

  private static Object place(Cell cell) {
    return Groups.key(cell.run(), cell.step(), cell.spot());
  }

  /** One call may load several tables in turn, as an ORM does, and that is one thing to mend. */
  List<Sighting> find() {
    List<Judged> judged = new ArrayList<>();
    for (Loop loop : loops) {
      Kind kind = kindOf(loop);
      if (kind != null) {
        judged.add(new Judged(kind, kind == Kind.REPEATED_QUERY && polls(loop), loop));
      }
    }
    return Groups.by(judged, it -> Groups.key(it.kind, it.polls, place(it.loop.cell()))).stream()
        .map(same -> sighting(same.get(0), same.stream().map(Judged::loop).toList()))
        .toList();
  }

  /** The cells that might have been loops, had their queries said which request they were of. */
  List<Cell> withoutUnit() {
    return loops.stream()
        .filter(loop -> loop.turns() >= Loop.TURNS && loop.lacksUnit() && kindOf(loop) == null)
        .map(Loop::cell)
        .toList();
  }

  private @Nullable Kind kindOf(Loop loop) {
    if (!loop.recurs() && loop.turns() < REPEATS) {
      return null;
    }
    Statement statement = new Statement(loop.cell().origin().shape());
    boolean goesRound =
        (loop.recurs() || loop.turns() >= Loop.TURNS)
            && loop.isOnePieceOfWork()
            && !loop.followsBulkWork();
    return switch (loop.cell().effect()) {
      case READ -> {
        boolean differs = loop.hidesValues() || loop.variants() >= (loop.recurs() ? 3 : 10);
        if (differs) {
          yield goesRound && isLookUps(loop, statement) ? Kind.N_PLUS_ONE : null;
        }
        yield isRepeated(loop, statement) ? Kind.REPEATED_QUERY : null;
      }
      case CHANGE -> goesRound && isRowByRow(loop, statement) ? Kind.ROW_BY_ROW : null;
      case COMMIT ->
          goesRound && rowsACommit(loop) >= 0.5 && rowsACommit(loop) <= 5
              ? Kind.COMMIT_PER_ROW
              : null;
      case SET_UP, OTHER -> null;
    };
  }

  private static boolean isLookUps(Loop loop, Statement statement) {
    return statement.isLookUp()
        && loop.eachMs() < 3000
        && loop.sum(Repeats::rows) <= 100 * loop.turns()
        // A slow loop that asks for what is new is polling.
        && (loop.isTight() || !statement.asksForLater());
  }

  private static boolean isRowByRow(Loop loop, Statement statement) {
    long counted = loop.sum(Repeats::counted);
    return 2 * counted > loop.turns()
        && loop.sum(Repeats::singleRows) >= 0.9 * counted
        && loop.eachMs() < 10_000
        && !statement.namesTable();
  }

  private static double rowsACommit(Loop loop) {
    return (double) loop.sum(Repeats::rowsBetween) / (loop.turns() - loop.sum(Repeats::units));
  }

  private boolean isRepeated(Loop loop, Statement statement) {
    if (!statement.hasLastingAnswer()
        || loop.sum(Repeats::answers) > (loop.recurs() ? 0.5 : 0.1) * loop.turns()
        || loop.everyMs() >= RAREST_REPEAT_MS) {
      return false;
    } else if (polls(loop)) {
      return loop.isTimed()
          && loop.turns() >= REPEATS * loop.units()
          && (wakes(loop) || !knowsWarehouses);
    }
    return loop.isOnePieceOfWork();
  }

  /** Whether its unit rests between two turns. Time spent on other statements is no rest. */
  private static boolean polls(Loop loop) {
    return loop.everyMs() - loop.eachMs() >= Loop.TIMER_MS && !loop.isTight();
  }

  private static boolean wakes(Loop loop) {
    return 2 * loop.sum(Repeats::onWarehouse) > loop.turns();
  }

  private static Sighting sighting(Judged judged, List<Loop> same) {
    Loop lead = same.stream().max(Comparator.comparingLong(Loop::turns)).orElseThrow();
    List<Cell> cells =
        same.stream().flatMap(loop -> loop.parts().stream()).map(Repeats::cell).distinct().toList();
    Cell cell = lead.cell();
    double turns = sum(same, Loop::turns);
    double unseen = Math.max(0, sum(same, Loop::spentMs) - Cell.sum(cells, Cell::workMs));
    long requests = lead.lead().inRequests() ? lead.units() : 0;
    String each = time(sum(same, loop -> loop.eachMs() * loop.turns()) / turns);
    String count = counted(judged.kind, lead, turns, cells);
    if (judged.kind == Kind.REPEATED_QUERY) {
      double saved = sum(same, loop -> loop.spentMs() * repeats(loop) / loop.turns());
      return judged.polls
          ? new Sighting(
              judged.kind,
              "polling",
              cell,
              cells,
              Gain.ofStopping(saved),
              "Polls with one text %s times %s, every %s%s."
                  .formatted(
                      number(turns),
                      Phrases.within(cell),
                      time(lead.everyMs()),
                      wakes(lead) ? ", which keeps its warehouse awake" : ""),
              Remedies.POLLING)
          : new Sighting(
              judged.kind,
              "",
              cell,
              cells,
              Gain.ofWork(saved, unseen).inRequests(requests),
              "%s, of which %s repeat an earlier one with no write between."
                  .formatted(
                      count,
                      number(sum(same, Loops::repeats) / (lead.recurs() ? lead.units() : 1))),
              Remedies.repeatedQuery(cell.library()));
    }
    Gain gain = Gain.ofWork(sum(same, Loops::savedByBatching), unseen).inRequests(requests);
    String loop = LoopFrame.guess(lead.lead());
    Statement statement = new Statement(cell.origin().shape());
    String evidence;
    String advice;
    if (judged.kind == Kind.N_PLUS_ONE) {
      evidence =
          "%s, of %s each%s.%s"
              .formatted(
                  count,
                  each,
                  loop,
                  lead.hidesValues()
                      ? " History hides their bind values, so some may be repeats."
                      : "");
      advice = Remedies.nPlusOne(cell.library());
    } else if (judged.kind == Kind.COMMIT_PER_ROW) {
      double rows = rowsACommit(lead);
      evidence =
          "%s, %s, at %s each."
              .formatted(
                  count, rows < 1.5 ? "once a row" : "once in " + number(rows) + " rows", each);
      advice = Remedies.commitPerRow(cell.library());
    } else if (cell.jdbc() != null && cell.jdbc().endsWith("Batch")) {
      evidence = "%s, of %s each. %s".formatted(count, each, Remedies.whyBatchIsSplit(statement));
      advice = Remedies.splitBatch(statement);
    } else {
      evidence = "%s, of %s each%s.".formatted(count, each, loop);
      advice = Remedies.rowByRow(cell.library(), statement);
    }
    return new Sighting(judged.kind, "", cell, cells, gain, evidence, advice);
  }

  /** Such as {@code GET /owners sends 12 look-ups a request, in 75 requests}. */
  private static String counted(Kind kind, Loop lead, double turns, List<Cell> cells) {
    String step = lead.cell().step();
    String things =
        switch (kind) {
          case N_PLUS_ONE -> "look-ups";
          case ROW_BY_ROW -> "single-row changes";
          case COMMIT_PER_ROW -> "times";
          default -> "queries";
        };
    String start = Phrases.subject(step, kind == Kind.COMMIT_PER_ROW ? "commits" : "sends");
    long units = lead.units();
    if (lead.lead().inRequests()) {
      return units == 1
          ? "%s %s %s in one %s".formatted(start, number(turns), things, Phrases.unit(step))
          : "%s %s %s %s, %s"
              .formatted(
                  start,
                  number(turns / units),
                  things,
                  Phrases.perUnit(step),
                  Phrases.often(units, cells));
    }
    String where =
        lead.cell().run().isTagged()
            ? "a run"
            : units == 1 ? "one session" : number((double) units) + " sessions";
    return "%s %s %s in %s".formatted(start, number(turns), things, where);
  }

  private static double repeats(Loop loop) {
    return (double) (loop.turns() - loop.sum(Repeats::answers));
  }

  /**
   * One statement for each thousand takes the loop's place, and costs as much as two of its own.
   */
  private static double savedByBatching(Loop loop) {
    double statements = loop.units() * Math.ceil((double) loop.turns() / loop.units() / BATCH_SIZE);
    return loop.spentMs() * Math.max(0, 1 - 2 * statements / loop.turns());
  }

  private static double sum(List<Loop> loops, ToDoubleFunction<Loop> figure) {
    return loops.stream().mapToDouble(figure).sum();
  }
}
