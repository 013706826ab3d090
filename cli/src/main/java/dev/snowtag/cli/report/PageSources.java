package dev.snowtag.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The page's markup, style and script, as they are kept among the resources. */
final class PageSources {
  private static final Pattern IMPORT =
      Pattern.compile("^import (\\{[^}]*}) from '\\./(\\w+\\.js)';$", Pattern.MULTILINE);
  private static final Pattern EXPORT =
      Pattern.compile("^export ((?:const|class|function\\*?) (\\w+))", Pattern.MULTILINE);

  private PageSources() {}

  static String markup() {
    return read("report.html");
  }

  static String style() {
    return Stream.of("report.css", "layout.css", "findings.css", "charts.css", "tables.css")
        .map(PageSources::read)
        .collect(joining("\n"));
  }

  /**
   * The modules as one script, since a page of one file cannot import. Each becomes a function,
   * after those that it imports. They may use only named imports, and exported declarations.
   */
  static String script() {
    StringBuilder script = new StringBuilder("const modules = {};\n");
    addModule("page.js", new HashSet<>(), script);
    return script.toString();
  }

  private static void addModule(String name, Set<String> added, StringBuilder script) {
    if (!added.add(name)) {
      return;
    }
    String source = read(name);
    IMPORT.matcher(source).results().forEach(each -> addModule(each.group(2), added, script));
    String exports =
        EXPORT.matcher(source).results().map(each -> each.group(2)).collect(joining(", "));
    String body = IMPORT.matcher(source).replaceAll("const $1 = modules['$2'];");
    script.append(
        "modules['%s'] = await (async () => {\n%sreturn { %s };\n})();\n"
            .formatted(name, EXPORT.matcher(body).replaceAll("$1"), exports));
  }

  /** Browsers hash a script with its line ends as LF, however it was checked out. */
  private static String read(String name) {
    try (InputStream in =
        Objects.requireNonNull(PageSources.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
