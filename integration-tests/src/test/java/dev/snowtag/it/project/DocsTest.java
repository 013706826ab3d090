package dev.snowtag.it.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.it.harness.Built;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's examples are code that the build runs, and its references lead somewhere. */
class DocsTest {
  private static List<String> sources;

  @BeforeAll
  static void readSources() throws IOException {
    try (Stream<Path> files = Files.walk(Built.ROOT)) {
      sources =
          files
              .filter(file -> file.toString().matches(".*\\.(java|scala|kt)"))
              .filter(file -> Built.ROOT.relativize(file).getName(1).toString().equals("src"))
              .map(file -> codeOf(read(file)))
              .toList();
    }
  }

  static List<String> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Built.ROOT.resolve("docs"))) {
      return Stream.concat(Stream.of("README.md"), docs.map(page -> "docs/" + page.getFileName()))
          .filter(page -> page.endsWith(".md"))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyJavaExampleStandsInOneSourceFile(String page) {
    assertThat(
            matches("(?s)```java\n(.*?)```", page)
                .filter(example -> sources.stream().noneMatch(file -> holds(file, example))))
        .isEmpty();
  }

  /** An example may leave code out only where it says so, with a line of {@code // ...}. */
  private static boolean holds(String file, String example) {
    int from = 0;
    for (String part : example.split("(?m)^\\s*// \\.\\.\\.$", -1)) {
      String code = codeOf(part);
      int at = file.indexOf(code, from);
      if (at < 0) {
        return false;
      }
      from = at + code.length();
    }
    return true;
  }

  private static String codeOf(String text) {
    return withoutSpace(text.replaceAll("(?m)^\\s*/?\\*.*|(^|\\s)// .*", ""));
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyTestThatIsNamedExists(String page) {
    assertThat(
            matches("`([A-Z]\\w*[a-z](?:IT|Test))\\b", page)
                .filter(test -> sources.stream().noneMatch(file -> file.contains("class" + test))))
        .isEmpty();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsToAFileAndHeading(String page) {
    Path from = Built.ROOT.resolve(page);
    assertThat(matches("]\\((?!https?:)([^)\\s]+)\\)", page).filter(link -> !exists(from, link)))
        .isEmpty();
  }

  private static boolean exists(Path from, String link) {
    String[] parts = link.split("#", 2);
    Path target = parts[0].isEmpty() ? from : from.resolveSibling(parts[0]);
    return Files.exists(target)
        && (parts.length == 1
            || read(target)
                .lines()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").strip())
                .anyMatch(heading -> heading.replace(' ', '-').equals(parts[1])));
  }

  private static Stream<String> matches(String regex, String page) {
    return Pattern.compile(regex)
        .matcher(read(Built.ROOT.resolve(page)))
        .results()
        .map(match -> match.group(1));
  }

  private static String withoutSpace(String text) {
    return text.replaceAll("\\s+", "");
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
