package dev.snowtag.cli.source.journal;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.source.Jvm;
import dev.snowtag.cli.source.Jvm.State;
import dev.snowtag.cli.source.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Judges how a JVM ended, from its row of the table {@code journals}. */
final class Endings {
  private record Verdict(State state, String why) {}

  private Endings() {}

  /** None where it ended well. One more where its last query named another run or app. */
  static List<Jvm> of(Row row, JvmJournal journal) {
    Verdict verdict = verdict(row, journal);
    boolean sentQueries = row.number("requests") > 0;
    // With the flag in JAVA_TOOL_OPTIONS, the build tool that waits for a check has a journal too.
    if (verdict == null || (verdict.state == State.RUNNING && !sentQueries)) {
      return List.of();
    }
    List<Jvm> parts = new ArrayList<>();
    for (String prefix : List.of("", "last_")) {
      String run = row.optionalText(prefix + "run");
      String app = row.optionalText(prefix + "app");
      if (run != null
          && parts.stream()
              .noneMatch(it -> it.run().equals(run) && Objects.equals(it.app(), app))) {
        parts.add(
            new Jvm(
                run,
                app,
                verdict.state,
                verdict.why,
                row.optionalText("thrown_at"),
                row.number("first_ms"),
                row.number("last_ms"),
                sentQueries));
      }
    }
    return parts;
  }

  /** What the journal lacks, as the end of a sentence. */
  static @Nullable String loss(Row row, JvmJournal journal) {
    long dropped = row.number("dropped");
    // A JVM that is killed, or still writing, may leave its last line cut short.
    long damaged = row.number("damaged") - (row.optionalText("how") == null ? 1 : 0);
    if (dropped > 0 || row.optionalText("reason") != null) {
      return "its journal dropped "
          + (dropped > 0 ? Words.queries(dropped) : "queries")
          + switch (requireNonNullElse(row.optionalText("reason"), "")) {
            case "size" -> " at its size limit, journal_mb";
            case "backlog" -> " as the disk was too slow";
            default -> " as the disk was full";
          };
    }
    long missing = journal.promised() - row.number("in_earlier_segments");
    if (missing > 0) {
      return "the part of its journal with "
          + Words.queries(missing + journal.deleted())
          + " is missing";
    } else if (journal.deleted() > 0) {
      return "the oldest part of its journal, with "
          + Words.queries(journal.deleted())
          + ", has been deleted, as happens at journal_mb";
    } else if (journal.endsInACutFile()) {
      return "a file of its journal has lost its start";
    }
    return damaged > 0
        ? "its journal has " + Words.count(damaged, "damaged line", "damaged lines")
        : null;
  }

  private static @Nullable Verdict verdict(Row row, JvmJournal journal) {
    String how = row.optionalText("how");
    long exitCode = row.number("exit_code");
    String loss = loss(row, journal);
    if (row.optionalText("exception") != null) {
      return new Verdict(State.FAILED, "main threw " + row.text("exception"));
    } else if (how == null) {
      return switch (journal.life()) {
        case ALIVE -> new Verdict(State.RUNNING, "its JVM is still running");
        case DEAD -> new Verdict(State.UNFINISHED, "its JVM died and left no last record");
        case UNKNOWN -> new Verdict(State.UNKNOWN, "its journal has no last record, and no lock");
      };
    }
    Verdict lossy = loss == null ? null : new Verdict(State.UNKNOWN, loss);
    return switch (how) {
      case "return" -> lossy;
      case "exit" ->
          exitCode == 0 ? lossy : new Verdict(State.FAILED, "its JVM exited with code " + exitCode);
      case "signal" -> new Verdict(State.UNFINISHED, "its JVM was stopped by a signal");
      case "halt" -> new Verdict(State.UNFINISHED, "its JVM was halted");
      default ->
          row.number("requests") == 0
              ? null
              : new Verdict(State.UNKNOWN, "its journal ended before its JVM");
    };
  }
}
