package dev.snowtag.cli;

import dev.snowtag.cli.internal.checkout.Checkout;
import dev.snowtag.cli.internal.findings.Findings;
import dev.snowtag.cli.internal.findings.Markdown;
import dev.snowtag.cli.internal.findings.Sarif;
import dev.snowtag.cli.internal.output.Format;
import dev.snowtag.cli.internal.output.Records;
import dev.snowtag.cli.internal.output.Screen;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command whose rows are remarks on lines of code, and so also suit a pull request. */
abstract class FindingsCommand extends HistoryCommand {
  private enum Output {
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
      description =
          "table (default), json, csv, sarif (for code scanning) or markdown (for a comment).")
  private Output output = Output.TABLE;

  @Mixin final CheckoutOption code = new CheckoutOption();

  /**
   * @param wholeRun see {@link Sarif#print}
   */
  final <T> void print(
      List<T> rows,
      Records<T> records,
      Consumer<Screen> table,
      Findings findings,
      String wholeRun) {
    switch (output) {
      case TABLE -> {
        table.accept(out());
        out().blank();
      }
      case JSON -> records.print(rows, Format.JSON, out().out());
      case CSV -> records.print(rows, Format.CSV, out().out());
      case SARIF ->
          Sarif.print(
              findings,
              code.checkout().orElseGet(() -> Checkout.open(Path.of("."))),
              wholeRun,
              out().out());
      case MARKDOWN -> Markdown.print(findings, code.checkout(), out().out());
    }
  }

  @Override
  final Screen notesScreen() {
    return output == Output.TABLE ? out() : err();
  }
}
