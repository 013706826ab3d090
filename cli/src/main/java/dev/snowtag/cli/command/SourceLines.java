package dev.snowtag.cli.command;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Prints the code around a site, where {@code --source} gives a checkout. */
public record SourceLines(Optional<Checkout> checkout, Screen screen, String indent) {
  private static final int AROUND = 3;

  public void print(@Nullable String site) {
    if (site == null || checkout.isEmpty()) {
      return;
    }
    Checkout code = checkout.get();
    Checkout.Location location = code.locate(site).orElse(null);
    screen.blank();
    if (location == null) {
      screen.line(
          Style.FAINT, indent + "The checkout has no one file for " + Words.oneLine(site) + ".");
      return;
    }
    String owner = code.owner(location).map(names -> ", owned by " + names).orElse("");
    screen.line(Style.HEADING, indent + Words.oneLine(location + owner));
    List<Checkout.Line> lines = code.lines(location, AROUND);
    for (Checkout.Line line : lines) {
      String text =
          String.format(
              Locale.ROOT,
              "%s%s%5d  %s",
              indent,
              line.isSite() ? ">" : " ",
              line.number(),
              line.text());
      screen.line(
          line.isSite() ? Style.STRONG : Style.PLAIN,
          Words.cut(text.stripTrailing(), 2 * screen.width()));
    }
    if (lines.isEmpty() && location.line() != null) {
      screen.line(Style.NOTABLE, indent + "The file has no such line: it is another version.");
    }
  }
}
