package dev.snowtag.cli.check;

import dev.snowtag.cli.facts.Frames;
import dev.snowtag.cli.output.Words;
import dev.snowtag.sqltext.Shape;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The queries of one shape and outcome that came down one path, in one step.
 *
 * @param step {@link Entry#NO_STEP} outside any step, and in a test's own
 * @param frames the path, outermost first, each with its package
 * @param example the text of one of them
 * @param errorCode of one of them, where they failed
 */
record Sent(
    String step,
    @Nullable String site,
    List<String> frames,
    Shape shape,
    @Nullable String example,
    boolean failed,
    @Nullable String errorCode) {
  static final Comparator<Sent> ORDER =
      Comparator.comparing((Sent sent) -> String.join(" ", sent.frames))
          .thenComparing(sent -> sent.shape.text());

  private static final String NO_METHOD = "(no caller)";

  /** The site without its line, which moves. */
  String method() {
    return site == null ? NO_METHOD : methodOf(site);
  }

  static String methodOf(String frame) {
    return Words.oneLine(Frames.method(frame));
  }

  /** The repository's or mapper's method that the path ends in. It has no line. */
  @Nullable String innerMethod() {
    String last = frames.isEmpty() ? null : frames.get(frames.size() - 1);
    return last == null || Frames.hasLine(last) ? null : last;
  }

  Sent inNoStep() {
    return new Sent(Entry.NO_STEP, site, frames, shape, example, failed, errorCode);
  }

  /** The same on a path that lacks the frames of test code, one of which may be the site. */
  Sent along(List<String> path) {
    String innermost = null;
    for (String frame : path) {
      boolean isBetter = innermost == null || Frames.hasLine(frame) || !Frames.hasLine(innermost);
      innermost = Frames.isCode(frame) && isBetter ? frame : innermost;
    }
    return new Sent(
        step,
        site != null && path.contains(site) ? site : innermost,
        path,
        shape,
        example,
        failed,
        errorCode);
  }
}
