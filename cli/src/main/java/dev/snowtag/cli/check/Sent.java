package dev.snowtag.cli.check;

import dev.snowtag.cli.output.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run's queries of one shape and outcome that came down one path.
 *
 * @param frames the path, outermost first, each with its package
 * @param errorCode of one of them, where they failed
 */
public record Sent(
    @Nullable String site,
    List<String> frames,
    String shape,
    boolean failed,
    @Nullable String errorCode,
    long count) {
  private static final String NO_METHOD = "(no caller)";

  /** The site without its line, which moves. */
  String method() {
    return site == null ? NO_METHOD : methodOf(site);
  }

  static String methodOf(String frame) {
    int colon = frame.lastIndexOf(':');
    boolean hasLine = colon > 0 && frame.substring(colon + 1).chars().allMatch(Character::isDigit);
    return Words.oneLine(hasLine ? frame.substring(0, colon) : frame);
  }
}
