package dev.snowtag.cli.output;

import java.util.regex.Pattern;

/** Puts a user's text into Markdown so that it stays text, on one line. */
public final class MarkdownText {
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|~&$#!]");

  /** No escape stops these from mentioning a person, citing an issue or making a link. */
  private static final Pattern ACTIVE = Pattern.compile("[@#]|:(?=//)|(?i:www)(?=\\.)");

  private MarkdownText() {}

  public static String text(String plain) {
    String inert = ACTIVE.matcher(Words.oneLine(plain)).replaceAll("$0\u2060");
    return MARKUP.matcher(inert).replaceAll("\\\\$0");
  }

  /** Between more backticks than it has in a row. */
  public static String code(String plain) {
    String line = Words.oneLine(plain);
    String fence = "`";
    while (line.contains(fence)) {
      fence += "`";
    }
    return fence.length() == 1 ? fence + line + fence : fence + " " + line + " " + fence;
  }
}
