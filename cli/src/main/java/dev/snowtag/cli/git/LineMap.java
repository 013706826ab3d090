package dev.snowtag.cli.git;

import java.util.List;
import java.util.OptionalInt;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Follows a line through the hunks of a diff that has no context. */
public final class LineMap {
  private static final Pattern HUNK =
      Pattern.compile("(?md)^@@ -(\\d+)(?:,(\\d+))? \\+\\d+(?:,(\\d+))? @@");

  public static final LineMap UNCHANGED = new LineMap("");

  /** So many lines from {@code first} on made way for so many others. */
  private record Hunk(int first, int removed, int added) {}

  private final List<Hunk> hunks;

  LineMap(String diff) {
    hunks = HUNK.matcher(diff).results().map(LineMap::hunk).toList();
  }

  private static Hunk hunk(MatchResult header) {
    int removed = header.group(2) == null ? 1 : Integer.parseInt(header.group(2));
    int added = header.group(3) == null ? 1 : Integer.parseInt(header.group(3));
    // A hunk that removes nothing names the line before it.
    return new Hunk(Integer.parseInt(header.group(1)) + (removed == 0 ? 1 : 0), removed, added);
  }

  /** A line that was edited is at its replacement. One that was deleted is nowhere. */
  public OptionalInt follow(int line) {
    int shift = 0;
    for (Hunk hunk : hunks) {
      if (line < hunk.first) {
        break;
      } else if (line < hunk.first + hunk.removed) {
        return hunk.added == 0
            ? OptionalInt.empty()
            : OptionalInt.of(shift + Math.min(line, hunk.first + hunk.added - 1));
      }
      shift += hunk.added - hunk.removed;
    }
    return OptionalInt.of(line + shift);
  }
}
