package dev.snowtag.cli.advise.rules;

import dev.snowtag.cli.advise.activity.Cell;
import dev.snowtag.cli.advise.activity.Repeats;
import dev.snowtag.cli.facts.Frames;
import dev.snowtag.cli.facts.Origin;
import java.util.List;

/** Which frame of a path holds the loop. A path does not say, but the statement before it hints. */
final class LoopFrame {
  private LoopFrame() {}

  /**
   * The end of a sentence, or nothing. The loop is in the method where its path parts from that of
   * the statement before, which usually read what it loops over. All of a job's steps part in its
   * outermost method, so there the site's caller is the better guess; if that is the outermost
   * method too, the loop could be in either.
   */
  static String guess(Repeats loop) {
    Origin origin = loop.cell().origin();
    Origin statementBefore = isHint(loop) ? loop.before() : null;
    List<String> frames = origin.frames();
    List<String> before = statementBefore == null ? List.of() : statementBefore.frames();
    int atSite = origin.site() == null ? -1 : frames.lastIndexOf(origin.site());
    // One call that sends both statements has its loop inside a library.
    if (atSite < 0 || before.isEmpty() || before.equals(frames)) {
      return "";
    }
    int fork = 0;
    while (fork < Math.min(atSite, before.size()) && frames.get(fork).equals(before.get(fork))) {
      fork++;
    }
    if (fork == 0 && atSite <= 1) {
      return "";
    }
    int looping = fork > 0 ? fork : atSite - 1;
    if (looping == atSite) {
      return ", probably from a loop around this line";
    }
    return Frames.isCode(frames.get(looping))
        ? ", probably from the loop at " + Frames.brief(frames.get(looping))
        : "";
  }

  /** A request often loops over what it was sent, and Hibernate loops where the code does not. */
  private static boolean isHint(Repeats loop) {
    Cell cell = loop.cell();
    return !"hibernate".equals(cell.library())
        && (!loop.inRequests()
            || cell.run().cellsOf(cell.step()).stream()
                .anyMatch(list -> list.origin().equals(loop.before()) && list.mostRows() > 1));
  }
}
