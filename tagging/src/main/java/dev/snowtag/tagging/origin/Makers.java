package dev.snowtag.tagging.origin;

import java.util.Arrays;
import java.util.List;

/** Tells from a package or a Maven group who made it: {@code com.acme}, {@code org.apache.hop}. */
final class Makers {
  /** Any two letters are a top-level domain too. */
  private static final List<String> DOMAINS =
      Arrays.asList("com", "org", "net", "edu", "gov", "dev");

  /** Many makers share each of these, as in {@code io.github.ana} and {@code uk.co.acme}. */
  private static final List<String> SHARED =
      Arrays.asList(
          "github",
          "gitlab",
          "sf",
          "sourceforge",
          "eclipse",
          "codehaus",
          "co",
          "ac",
          "com",
          "org",
          "net",
          "edu",
          "gov");

  private Makers() {}

  /** Empty for a class in no package. */
  static String ofClass(String className) {
    return of(className.substring(0, Math.max(0, className.lastIndexOf('.'))));
  }

  static String of(String packageName) {
    int known = KnownLibraries.match(packageName);
    if (known > 0) {
      // A project or a sample that lives in a library's package is one level below it.
      int end = packageName.indexOf('.', known + 1);
      return end < 0 ? packageName : packageName.substring(0, end);
    }
    List<String> parts = Arrays.asList(packageName.split("\\.", -1));
    int count = 1;
    if (parts.size() > 1 && (parts.get(0).length() == 2 || DOMAINS.contains(parts.get(0)))) {
      count = parts.size() > 2 && SHARED.contains(parts.get(1)) ? 3 : 2;
    }
    return String.join(".", parts.subList(0, count));
  }
}
