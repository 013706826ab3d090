package dev.snowtag.cli.command;

import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.output.ExitCode;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.output.Screen;
import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.source.HistorySource;
import dev.snowtag.cli.source.Provenance;
import dev.snowtag.cli.source.account.AccountDatabase;
import java.io.PrintWriter;
import java.io.Writer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** A command that asks history a question, prints the answer, and says what the answer covers. */
public abstract class HistoryCommand extends BaseCommand {
  public static final String RUN_HELP =
      "A run's ID, a part of it that no other has, or \"latest\".";

  /** An answer that is ready. Printing it waits until the progress line is gone. */
  public interface Answer {
    ExitCode print();
  }

  @Mixin protected final HistoryOptions options = new HistoryOptions();

  /** Sentences to print below the answer. */
  protected final List<String> notes = new ArrayList<>();

  protected abstract Answer ask(Progress progress);

  /** Where the notes go: beside an answer for people, away from one for programs. */
  protected abstract Screen notesScreen();

  /** Where an account's period starts by default, if not a week ago. */
  protected @Nullable Instant usualStart() {
    return null;
  }

  @Override
  protected ExitCode run() {
    Answer answer;
    try (Progress progress = Progress.on(err().out(), err().coloured())) {
      answer = ask(progress);
    }
    ExitCode exitCode = answer.print();
    out().out().flush();
    notesScreen().notes(notes.stream().distinct().toList());
    return exitCode;
  }

  /** Runs it with no output, and on a connection that is open already, if one is given. */
  public final void rehearse(@Nullable AccountDatabase account, List<String> arguments) {
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    new CommandLine(this)
        .setOut(nowhere)
        .setErr(nowhere)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .parseArgs(arguments.toArray(String[]::new));
    options.share(account);
    run();
  }

  protected final <T> T read(Progress progress, Function<History, T> question) {
    return read(options.source(), progress, question);
  }

  protected final <T> T read(Source source, Progress progress, Function<History, T> question) {
    try (History history = history(options.open(source, usualStart(), progress))) {
      progress.doing("Analysing the history");
      try {
        T answer = question.apply(history);
        notes.addAll(coverage(history));
        return answer;
      } catch (Failure failure) {
        if (failure.exitCode() != ExitCode.NOT_FOUND) {
          throw failure;
        }
        throw Failure.notFound(failure.getMessage() + "\n" + String.join("\n", coverage(history)));
      }
    }
  }

  /** With the keys that {@code --source} adds, if the command takes that. */
  protected final History history(HistorySource source) {
    History history = new History(source);
    mixin(CheckoutOption.class).ifPresent(option -> option.defineKeys(history));
    return history;
  }

  protected final List<String> coverage(History history) {
    Provenance coverage = history.coverage();
    List<String> sentences = new ArrayList<>();
    long since = coverage.period().since().toEpochMilli();
    long until = coverage.period().until().toEpochMilli();
    // A file with no query in the period gives an open end no time.
    sentences.add(
        since == 0 || until <= since
            ? "From " + coverage.origin() + "."
            : "Covers %s to %s %s, from %s."
                .formatted(time(since), time(until), options.zone(), coverage.origin()));
    sentences.addAll(coverage.gaps());
    return sentences;
  }

  protected final String time(long epochMillis) {
    return Words.time(epochMillis, options.zone());
  }
}
