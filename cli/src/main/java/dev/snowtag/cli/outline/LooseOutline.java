package dev.snowtag.cli.outline;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Kotlin, Scala and Groovy, read by their indentation: a method starts at {@code fun} or {@code
 * def}, and holds the lines below that stand further in.
 *
 * @param classes with their package
 */
record LooseOutline(Set<String> classes, List<Member> members) implements Outline {
  private static final Pattern PACKAGE = Pattern.compile("(?m)^package\\s+([\\w.]+)");
  private static final Pattern CLASS =
      Pattern.compile("\\b(?:class|object|trait|interface) +(\\w+)");
  private static final Pattern METHOD =
      Pattern.compile("[\\w @\\[\\]\\t]*?\\b(?:fun|def) +(?:<[^(]*?> *)?(?:[\\w<>?]+\\.)?(\\w+)");
  private static final Pattern COMMENT = Pattern.compile("\\s*(?://|/?\\*)");
  private static final Pattern TOKEN = Pattern.compile("\\w+|\\S");

  static Outline of(String path, String code) {
    String prefix =
        PACKAGE.matcher(code).results().findFirst().map(it -> it.group(1) + ".").orElse("");
    Set<String> classes = new HashSet<>();
    classes.add(prefix + path.substring(path.lastIndexOf('/') + 1, path.lastIndexOf('.')));
    CLASS.matcher(code).results().forEach(it -> classes.add(prefix + it.group(1)));
    List<String> lines = code.lines().toList();
    List<Member> members = new ArrayList<>();
    for (int at = 0; at < lines.size(); at++) {
      Matcher method = METHOD.matcher(lines.get(at));
      if (method.lookingAt()) {
        int end = end(lines, at);
        List<String> tokens =
            lines.subList(at, end).stream()
                .filter(line -> !COMMENT.matcher(line).lookingAt())
                .flatMap(line -> TOKEN.matcher(line).results().map(MatchResult::group))
                .toList();
        members.add(new Member(prefix, method.group(1), false, at + 1, at + 1, end, tokens));
      }
    }
    return new LooseOutline(classes, members);
  }

  /** The line that closes the parameters belongs to the method, though it is no further in. */
  private static int end(List<String> lines, int start) {
    int depth = indentation(lines.get(start));
    int end = start + 1;
    for (int at = end; at < lines.size(); at++) {
      String line = lines.get(at);
      if (indentation(line) > depth || line.startsWith(")", depth)) {
        end = at + 1;
      } else if (!line.isBlank()) {
        break;
      }
    }
    return end;
  }

  private static int indentation(String line) {
    return line.length() - line.stripLeading().length();
  }

  @Override
  public List<Member> named(String method) {
    return classes.stream().anyMatch(name -> method.startsWith(name + "."))
        ? members.stream().filter(it -> method.endsWith("." + it.name())).toList()
        : List.of();
  }
}
