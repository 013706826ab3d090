package dev.snowtag.cli.checkout;

import dev.snowtag.sqltext.Statements;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads the statements of a {@code .sql} file, or of a MyBatis mapper. */
public final class SqlFile {
  /** SnowSQL's own commands, and Jinja's comments. Neither is sent, and no semicolon ends them. */
  private static final Pattern NOT_SENT = Pattern.compile("(?m)^\\uFEFF?![a-z].*|(?s:\\{#.*?#})");

  private SqlFile() {}

  /** Whether a file of this name can hold any. */
  public static boolean holdsSql(String path) {
    return hasEnding(path, ".sql") || hasEnding(path, ".xml");
  }

  /** None for another kind of file, or for XML that is no well-formed mapper. */
  public static List<SqlStatement> read(String path, String text) {
    if (hasEnding(path, ".sql")) {
      return script(NOT_SENT.matcher(text).replaceAll(it -> it.group().replaceAll("[^\n]+", "")));
    }
    return hasEnding(path, ".xml") && text.contains("<mapper") ? MapperXml.read(text) : List.of();
  }

  private static List<SqlStatement> script(String text) {
    List<SqlStatement> statements = new ArrayList<>();
    int line = 1;
    int counted = 0;
    for (Statements.Span span : Statements.split(text)) {
      String sql = span.text().stripTrailing();
      line += lineEnds(text.substring(counted, span.start()));
      counted = span.start();
      statements.add(new SqlStatement(line, line + lineEnds(sql), sql, sql, null));
    }
    return statements;
  }

  private static int lineEnds(String text) {
    return (int) text.chars().filter(c -> c == '\n').count();
  }

  private static boolean hasEnding(String path, String ending) {
    return path.toLowerCase(Locale.ROOT).endsWith(ending);
  }
}
