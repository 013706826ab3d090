package dev.snowtag.cli.annotate;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.cli.checkout.Checkout;
import dev.snowtag.cli.checkout.SqlFile;
import dev.snowtag.cli.command.CheckoutOption;
import dev.snowtag.cli.command.TabularCommand;
import dev.snowtag.cli.credits.Credits;
import dev.snowtag.cli.facts.Facts;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Style;
import dev.snowtag.cli.output.Table;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.traffic.Total;
import dev.snowtag.cli.traffic.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Prints a file with what each line sends in its margin. */
@Command(
    name = "annotate",
    description = "Print a file with each line's queries, time and credits beside it.",
    footer = "  snowtag annotate src/main/java/com/acme/Orders.java --connection prod")
public final class AnnotateCommand extends TabularCommand {
  @Parameters(paramLabel = "FILE", description = "A source file, a .sql file or a mapper.")
  private Path file = Path.of("");

  @Mixin private final CheckoutOption source = new CheckoutOption();

  @Override
  protected Answer ask(Progress progress) {
    Checkout code = source.checkoutOrHere();
    String path = pathIn(code);
    String text = code.text(path);
    Map<Integer, Total> totals = read(progress, history -> measure(history, code, path, text));
    return () -> {
      print(
          List.copyOf(totals.entrySet()),
          new Records<Map.Entry<Integer, Total>>()
              .field("line", Map.Entry::getKey)
              .field("queries", it -> it.getValue().queries())
              .field("elapsed_ms", it -> it.getValue().elapsedMs())
              .field("credits", it -> it.getValue().credits()),
          screen -> table(text, totals, screen));
      return ExitCode.OK;
    };
  }

  /** The file may be named from here, from the source folder, or as other commands print it. */
  private String pathIn(Checkout code) {
    Path found =
        Stream.of(file, code.folder().resolve(file), code.root().resolve(file))
            .filter(Files::isRegularFile)
            .findFirst()
            .orElseThrow(() -> Failure.badInput("There is no file " + file + "."));
    try {
      Path real = found.toRealPath();
      if (!real.startsWith(code.folder())) {
        throw Failure.badInput(
            "%s is not in %s. Name its checkout with --source.".formatted(file, code.folder()));
      }
      return code.pathOf(real);
    } catch (IOException e) {
      throw Failure.failed("Cannot read " + file, e);
    }
  }

  private Map<Integer, Total> measure(History history, Checkout code, String path, String text) {
    Facts facts = history.facts(options.selection(), Traffic.NEEDS);
    Margins margins = new Margins(code, path, text, Traffic.of(facts, false));
    if (margins.isEmpty()) {
      throw Failure.notFound(
          SqlFile.holdsSql(path)
              ? "No tagged query has the shape of a statement that stands only in " + path + "."
              : "No query's path passes through " + path + ".");
    }
    notes.addAll(margins.notes());
    Credits.of(facts).whyUnknown().ifPresent(why -> notes.add("Credits are unknown. " + why));
    return margins.totals();
  }

  private static void table(String text, Map<Integer, Total> totals, Screen screen) {
    double most =
        totals.values().stream()
            .mapToDouble(total -> requireNonNullElse(total.credits(), 0.0))
            .max()
            .orElse(0);
    Table table = new Table().figure("QUERIES").figure("TIME").figure(most > 0 ? "CREDITS" : "");
    table.figure("LINE").verbatim("");
    int number = 0;
    for (String line : text.lines().toList()) {
      Total total = totals.get(++number);
      Double credits = total == null || most == 0 ? null : total.credits();
      table.row(
          total == null ? Style.PLAIN : Style.NOTABLE,
          List.of(
              total == null ? "" : Words.number(total.queries()),
              total == null ? "" : Words.duration(total.elapsedMs()),
              credits == null ? "" : Words.partOf(most, credits),
              Integer.toString(number),
              line));
    }
    table.print(screen);
  }
}
