package dev.snowtag.agent.limits;

import dev.snowtag.agent.jdk.Daemons;
import dev.snowtag.tagging.config.Diagnostics;
import dev.snowtag.tagging.limits.BadLimits;
import dev.snowtag.tagging.limits.LimitsFile;
import dev.snowtag.tagging.limits.Rule;
import dev.snowtag.tagging.limits.Rules;
import java.nio.file.Path;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file of limits each second, by its path, and so follows a rename or a link. A change
 * counts once two readings agree, since the first may have caught its writer half-way.
 */
final class WatchedFile implements Runnable {
  private static final long PAUSE_MILLIS = 1000;

  private final Path file;
  private final Consumer<Rules> listener;
  private final Diagnostics log;
  private volatile boolean isStopped;

  // Each is a text, or for a file that cannot be read a NUL and the problem.
  private String lastSeen = "";
  private @Nullable String lastJudged;

  private @Nullable String lastGood;

  WatchedFile(Path file, Consumer<Rules> listener, Diagnostics log) {
    this.file = file;
    this.listener = listener;
    this.log = log;
  }

  /** The first reading is on the caller's thread, so that no statement slips past it. */
  void start() {
    look();
    Daemons.create("snowtag-limits", this).start();
  }

  void stop() {
    isStopped = true;
  }

  @Override
  public void run() {
    while (!isStopped) {
      try {
        Thread.sleep(PAUSE_MILLIS);
        look();
      } catch (InterruptedException sentToEveryThread) {
        // It is meant for the job's.
      } catch (Throwable fault) {
        log.fault("reading the limits", "the last good rules stay in force", fault);
      }
    }
  }

  private void look() {
    String seen;
    BadLimits unreadable = null;
    try {
      seen = LimitsFile.textOf(file);
    } catch (BadLimits problem) {
      seen = "\0" + problem.getMessage();
      unreadable = problem;
    }
    boolean isSettled = lastJudged == null || seen.equals(lastSeen);
    lastSeen = seen;
    if (isSettled && !seen.equals(lastJudged)) {
      try {
        if (unreadable != null) {
          throw unreadable;
        }
        take(seen);
      } catch (BadLimits problem) {
        report(problem);
      }
      lastJudged = seen;
    }
  }

  private void take(String text) throws BadLimits {
    if (lastGood != null && isCutShort(text, lastGood)) {
      throw new BadLimits("is half-written: it ends in the middle of a line that it had before");
    }
    Rules rules = LimitsFile.parse(text);
    listener.accept(rules);
    lastGood = text;
    if (lastJudged != null) {
      StringJoiner names = new StringJoiner(", ").setEmptyValue("none");
      for (Rule rule : rules.all()) {
        names.add(rule.name());
      }
      log.log(Diagnostics.Level.QUERIES, "Read " + file + " again. Its rules: " + names + ".");
    }
  }

  /** Such a file may well parse: {@code max_queries=500} can have become {@code 5}. */
  private static boolean isCutShort(String text, String whole) {
    return whole.endsWith("\n")
        && whole.startsWith(text)
        && !text.isEmpty()
        && !text.endsWith("\n")
        && "\r\n".indexOf(whole.charAt(text.length())) < 0;
  }

  private void report(BadLimits problem) {
    log.log(
        Diagnostics.Level.WARN,
        "The file of limits "
            + file
            + " "
            + problem.getMessage()
            + (lastGood == null
                ? ". Until it is mended, there are no limits."
                : ". The last good rules stay in force."));
  }
}
