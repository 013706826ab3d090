package dev.snowtag.tagging.origin;

/** Matches class names against packages and classes. */
public final class Prefixes {
  private Prefixes() {}

  /** The length of the longest prefix that covers the name; zero if none does. */
  public static int longest(Iterable<String> prefixes, String className) {
    int longest = 0;
    for (String prefix : prefixes) {
      if (covers(prefix, className)) {
        longest = Math.max(longest, prefix.length());
      }
    }
    return longest;
  }

  /** Whole names only: {@code com.acme.Db} covers {@code Db$1}, but not {@code DbJob}. */
  public static boolean covers(String prefix, String className) {
    if (!className.startsWith(prefix)) {
      return false;
    }
    return prefix.endsWith(".")
        || className.length() == prefix.length()
        || ".$".indexOf(className.charAt(prefix.length())) >= 0;
  }
}
