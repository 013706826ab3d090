package dev.snowtag.cli.command;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.facts.Origin;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Words;
import dev.snowtag.sqltext.Shape;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Prints the code around a site, where {@code --source} gives a checkout. */
public record SourceLines(Optional<Checkout> checkout, Screen screen, String indent) {
  private static final int AROUND = 3;

  public void print(@Nullable String site) {
    if (site != null && checkout.isPresent()) {
      printAt(site, checkout.get().locate(site).orElse(null));
    }
  }

  /** The place that a person should open for these queries. */
  public void print(Origin origin) {
    String site = origin.site();
    if (site != null && checkout.isPresent()) {
      printAt(site, checkout.get().locate(site, origin.shape(), origin.innerMethod()).orElse(null));
    }
  }

  /** The statement in its SQL file, where the site only runs that file. */
  public void print(@Nullable String site, Shape shape) {
    if (site != null && checkout.isPresent()) {
      printAt(site, checkout.get().locate(site, shape, null).orElse(null));
    }
  }

  /**
   * Prints a place that is known already.
   *
   * @param location null where the checkout lacks the site
   */
  public void printAt(String site, Checkout.@Nullable Location location) {
    Checkout code = checkout.orElseThrow();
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
