package dev.snowtag.cli.remarks;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.output.Words;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A comment for a pull request. */
public final class Markdown {
  /** With the next two, it keeps a comment below GitHub's 65,536 characters. */
  private static final int MAX_FINDINGS = 30;

  private static final int MAX_SQL = 500;
  private static final int MAX_MESSAGE = 800;

  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|~&$#!]");

  /** No escape stops these from mentioning a person, citing an issue or making a link. */
  private static final Pattern ACTIVE = Pattern.compile("[@#]|:(?=//)|(?i:www)(?=\\.)");

  private Markdown() {}

  public static void print(Remarks answer, Optional<Checkout> checkout, PrintWriter out) {
    out.println("### snowtag " + answer.command() + "\n\n" + text(answer.verdict()) + "\n");
    List<Remark> shown = answer.findings().stream().limit(MAX_FINDINGS).toList();
    for (Remark finding : shown) {
      String site = finding.site();
      String file =
          checkout
              .flatMap(finding::placeIn)
              .map(location -> " in " + code(location.toString()))
              .orElse("");
      out.println(
          "- **"
              + text(finding.rule().title())
              + "**"
              + (site == null ? "" : " at " + code(site))
              + file);
      out.println("\n  " + text(Words.cut(finding.message(), MAX_MESSAGE)) + "\n");
      finding.shape(MAX_SQL).ifPresent(sql -> out.println("  " + code(sql) + "\n"));
    }
    int more = answer.findings().size() - shown.size();
    if (more > 0) {
      out.println("And " + Words.number((long) more) + " more, which `--output json` lists.\n");
    }
    answer.notes().forEach(note -> out.println("<sub>" + text(note) + "</sub>\n"));
  }

  private static String text(String plain) {
    String inert = ACTIVE.matcher(Words.oneLine(plain)).replaceAll("$0\u2060");
    return MARKUP.matcher(inert).replaceAll("\\\\$0");
  }

  /** Between more backticks than it has in a row. */
  private static String code(String plain) {
    String line = Words.oneLine(plain);
    String fence = "`";
    while (line.contains(fence)) {
      fence += "`";
    }
    return fence.length() == 1 ? fence + line + fence : fence + " " + line + " " + fence;
  }
}
