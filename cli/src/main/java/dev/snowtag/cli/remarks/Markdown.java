package dev.snowtag.cli.remarks;

import static dev.snowtag.cli.output.MarkdownText.code;
import static dev.snowtag.cli.output.MarkdownText.text;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.output.Words;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;

/** A comment for a pull request. */
public final class Markdown {
  /** With the next two, it keeps a comment below GitHub's 65,536 characters. */
  private static final int MAX_FINDINGS = 30;

  private static final int MAX_SQL = 500;
  private static final int MAX_MESSAGE = 800;

  private Markdown() {}

  public static void print(Remarks answer, Optional<Checkout> checkout, PrintWriter out) {
    out.println("### snowtag " + answer.command() + "\n\n" + text(answer.verdict()) + "\n");
    List<Remark> shown = answer.findings().stream().limit(MAX_FINDINGS).toList();
    for (Remark finding : shown) {
      String site = finding.site();
      String file =
          Optional.ofNullable(finding.at())
              .or(() -> checkout.flatMap(finding::placeIn))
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
}
