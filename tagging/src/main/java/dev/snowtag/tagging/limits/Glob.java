package dev.snowtag.tagging.limits;

/** A text in which {@code *} stands for any text. It never backtracks. */
final class Glob {
  private final String[] parts;

  Glob(String pattern) {
    parts = pattern.split("\\*", -1);
  }

  boolean fits(String text) {
    int last = parts.length - 1;
    if (last == 0) {
      return text.equals(parts[0]);
    } else if (!text.startsWith(parts[0])) {
      return false;
    }
    int at = parts[0].length();
    for (int i = 1; i < last; i++) {
      int found = text.indexOf(parts[i], at);
      if (found < 0) {
        return false;
      }
      at = found + parts[i].length();
    }
    return text.length() - at >= parts[last].length() && text.endsWith(parts[last]);
  }
}
