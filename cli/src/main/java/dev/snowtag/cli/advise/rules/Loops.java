package dev.snowtag.cli.advise.rules;

import dev.snowtag.cli.advise.activity.Cell;
import dev.snowtag.cli.advise.activity.Repeats;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules for a statement that is repeated inside one unit. */
final class Loops {
  private static final int REPEATS = 30;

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
        .map(
            same ->
                new LoopWords(same.stream().map(Judged::loop).toList())
                    .sighting(same.get(0).kind, same.get(0).polls))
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
          goesRound && loop.rowsACommit() >= 0.5 && loop.rowsACommit() <= 5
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

  private boolean isRepeated(Loop loop, Statement statement) {
    if (!statement.hasLastingAnswer()
        || loop.sum(Repeats::answers) > (loop.recurs() ? 0.5 : 0.1) * loop.turns()
        || loop.everyMs() >= RAREST_REPEAT_MS) {
      return false;
    } else if (polls(loop)) {
      return loop.isTimed()
          && loop.turns() >= REPEATS * loop.units()
          && (loop.wakes() || !knowsWarehouses);
    }
    return loop.isOnePieceOfWork();
  }

  /** Whether its unit rests between two turns. Time spent on other statements is no rest. */
  private static boolean polls(Loop loop) {
    return loop.everyMs() - loop.eachMs() >= Loop.TIMER_MS && !loop.isTight();
  }
}
