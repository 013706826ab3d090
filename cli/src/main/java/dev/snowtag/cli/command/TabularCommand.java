package dev.snowtag.cli.command;

import dev.snowtag.cli.output.Format;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Records;
import dev.snowtag.cli.output.Screen;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** A command whose answer is rows: a table for people, or JSON or CSV for programs. */
public abstract class TabularCommand extends HistoryCommand {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      order = 40,
      description = "table (default), json or csv.")
  private Format format = Format.TABLE;

  protected final boolean forPeople() {
    return format == Format.TABLE;
  }

  protected final <T> void print(List<T> rows, Records<T> records, Consumer<Screen> table) {
    if (forPeople()) {
      table.accept(out());
      out().blank();
    } else {
      records.print(rows, format, out().out());
    }
  }

  /** Prints JSON or CSV while history is still being read, which ends the progress line. */
  protected final <T> void stream(Records.Rows<T> rows, Records<T> records, Progress progress) {
    progress.close();
    records.stream(rows, format, out().out());
  }

  @Override
  protected final Screen notesScreen() {
    return forPeople() ? out() : err();
  }
}
