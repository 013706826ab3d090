package dev.snowtag.agent;

import dev.snowtag.agent.journal.Journal;
import dev.snowtag.agent.journal.JvmEnd;
import dev.snowtag.agent.weave.Call;
import dev.snowtag.agent.weave.JvmEndTransformer;
import dev.snowtag.tagging.app.Applications;
import dev.snowtag.tagging.caller.CallerFinder;
import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.config.Environment;
import dev.snowtag.tagging.config.Options;
import dev.snowtag.tagging.config.RunName;
import dev.snowtag.tagging.contributors.RunKeys;
import dev.snowtag.tagging.listeners.QueryListener;
import java.io.File;
import java.lang.instrument.Instrumentation;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the JVM's one journal as the options ask, and ends it with the JVM. It hears of the end
 * from inside the JDK, so it sets no exception handler, sees the exit code, and outlasts the job's
 * shutdown hooks, which may still send queries.
 */
final class Journaling implements Consumer<@Nullable Object> {
  private final Instrumentation instrumentation;
  private final Diagnostics log;
  private final JvmEnd end = new JvmEnd();

  /** Known by identity where the agent starts on it, since a job may rename it. */
  private final Thread mainThread;

  private volatile @Nullable Journal journal;
  private volatile @Nullable Options options;
  private @Nullable File folder;
  private boolean watchesEnd;

  /** Where a whole machine has the flag, {@code javac} and its like are to leave no journal. */
  private volatile boolean isJob;

  Journaling(Instrumentation instrumentation, Thread mainThread, Diagnostics log) {
    this.mainThread = mainThread;
    this.instrumentation = instrumentation;
    this.log = log;
  }

  /** The journal that these options ask for, if any: the one that is open, or a new one. */
  @Nullable QueryListener under(Options options, Environment environment) {
    this.options = options;
    File wanted = options.enabled() ? options.journal() : null;
    Journal open = journal;
    try {
      if (open != null && !Objects.equals(wanted, folder)) {
        open.abandon();
        open = null;
      }
      if (wanted != null) {
        RunKeys names =
            new RunKeys(
                new Applications(options, environment, log),
                new RunName(options, environment),
                log);
        String app = names.app();
        String run = names.run();
        if (open == null) {
          open = new Journal(wanted, options.journalBytes(), log);
        }
        open.name(app, run);
        if (isJob || options.app() != null || options.run() != null) {
          open.open();
        }
      }
      journal = open;
      folder = wanted;
      if (open != null && !watchesEnd) {
        watchesEnd = true;
        JvmEndTransformer.install(instrumentation, log);
      }
    } catch (Throwable fault) {
      log.fault("starting the journal", "it is missing or unfinished", fault);
    }
    return open;
  }

  /** Says that this JVM is worth a journal, whatever its options are. */
  void keepJournal() {
    isJob = true;
    Journal current = journal;
    if (current != null) {
      current.open();
    }
  }

  /** A method of the JVM's end starts. Returns whether to {@link #accept} its return. */
  boolean enters(Call call) {
    String thread = Thread.currentThread().getName();
    switch (call.method()) {
      case "dispatchUncaughtException":
        if (call.target() == mainThread || thread.equals("main")) {
          Options current = Objects.requireNonNull(options);
          end.mainThrew(
              (Throwable) Objects.requireNonNull(call.argument(0)),
              new CallerFinder(current.include(), current.skip()));
          keepJournal();
        }
        return false;
      case "exit":
        end.exits(exitCode(call), thread.startsWith("SIG") && thread.endsWith(" handler"));
        return false;
      case "halt":
        end.halts(exitCode(call));
        accept(null);
        return false;
      default:
        return true;
    }
  }

  /** The shutdown hooks have run. */
  @Override
  public void accept(@Nullable Object outcome) {
    try {
      Journal open = journal;
      if (open != null) {
        if (!isJob && hasLoadedDriver()) {
          keepJournal();
        }
        open.close(end);
      }
    } catch (Throwable fault) {
      log.fault("ending the journal", "it is left unfinished", fault);
    }
  }

  private boolean hasLoadedDriver() {
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (type.getName().endsWith(".SnowflakeDriver")) {
        return true;
      }
    }
    return false;
  }

  private static int exitCode(Call call) {
    return (Integer) Objects.requireNonNull(call.argument(0));
  }
}
