package dev.snowtag.core.internal.text;

import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells when matching columns by position would go against their names. */
public final class ColumnOrder {
  /** A constant's column is named for its value, which says nothing of where it belongs. */
  private static final Pattern CONSTANT =
      Pattern.compile("(?s)(?:CAST ?\\()?(?:[-\\d']|(?:NULL|TRUE|FALSE)\\b).*");

  private ColumnOrder() {}

  /**
   * The first position in {@code given} whose name {@code wanted} has elsewhere. A name in quotes,
   * as a table's columns have them, is never taken for a constant.
   */
  public static OptionalInt firstMoved(List<String> given, List<String> wanted) {
    Set<String> names = new HashSet<>(wanted);
    return IntStream.range(0, given.size() == wanted.size() ? given.size() : 0)
        .filter(i -> !given.get(i).equals(wanted.get(i)) && names.contains(given.get(i)))
        .filter(i -> !CONSTANT.matcher(given.get(i)).matches())
        .findFirst();
  }
}
