package dev.snowtag.cli.outline;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The members of one source file. */
public interface Outline {
  Pattern SOURCE = Pattern.compile(".*\\.(java|kt|scala|groovy)");

  static boolean isSource(String path) {
    return SOURCE.matcher(path).matches();
  }

  /** Empty for Java that does not parse. */
  static Optional<Outline> of(String path, String text) {
    String code = text.replace("\uFEFF", "");
    return path.endsWith(".java") ? JavaOutline.of(code) : Optional.of(LooseOutline.of(path, code));
  }

  List<Member> members();

  /** The overloads of a method that a tag names as {@code package.Class.method}. */
  List<Member> named(String method);
}
