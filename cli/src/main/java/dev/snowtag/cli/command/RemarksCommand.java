package dev.snowtag.cli.command;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.output.Format;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.remarks.Markdown;
import dev.snowtag.cli.remarks.Remarks;
import dev.snowtag.cli.remarks.Sarif;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command whose answer is about lines of code, and so can also go into a pull request. */
public abstract class RemarksCommand extends HistoryCommand {
  private enum Form {
    TABLE,
    JSON,
    CSV,
    SARIF,
    MARKDOWN
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      order = 40,
      description = "table (default), json, csv, sarif or markdown.")
  private Form form = Form.TABLE;

  @Mixin private final CheckoutOption source = new CheckoutOption();

  protected final Optional<Checkout> checkout() {
    return source.checkout();
  }

  protected final Checkout checkoutOrHere() {
    return source.checkoutOrHere();
  }

  /**
   * Prints the form that was asked for.
   *
   * @param wholeRun the file on which SARIF puts a finding that has no site
   */
  protected final <T> void print(
      List<T> rows,
      Records<T> records,
      Remarks findings,
      @Nullable Path wholeRun,
      Consumer<Screen> table) {
    switch (form) {
      case TABLE -> {
        table.accept(out());
        out().blank();
      }
      case JSON -> records.print(rows, Format.JSON, out().out());
      case CSV -> records.print(rows, Format.CSV, out().out());
      case SARIF -> {
        // A result needs a file, and a build runs in its checkout.
        Checkout code = checkoutOrHere();
        Sarif.print(findings, code, wholeRun == null ? "." : code.pathOf(wholeRun), out().out());
      }
      case MARKDOWN -> Markdown.print(findings, checkout(), out().out());
    }
  }

  @Override
  protected final Screen notesScreen() {
    return form == Form.TABLE ? out() : err();
  }
}
