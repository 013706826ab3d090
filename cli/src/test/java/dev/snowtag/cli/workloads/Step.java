package dev.snowtag.cli.workloads;

import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** One step of an application of the {@link Fleet}: its code, and how it behaves in each run. */
final class Step {
  /** Draws what stays the same from run to run, and returns one run's work. */
  interface Maker {
    Consumer<Client> make(Step step);
  }

  final Workload w;
  final String table;
  int run;

  private final int number;
  private final boolean helper;
  private final int release;
  private final Consumer<Client> work;
  private boolean isLastRun;

  Step(Workload w, int number, boolean helper, int release, Maker maker) {
    this.w = w;
    this.number = number;
    this.helper = helper;
    this.release = release;
    table =
        w.oneOf("orders", "SALES.PUBLIC.LINE_ITEM", "\"Event Log\"", "dim_user")
            .replaceFirst("(\"?)$", number + "$1");
    work = maker.make(this);
  }

  void run(Client job, int run, boolean isLastRun) {
    this.run = run;
    this.isLastRun = isLastRun;
    work.accept(job);
  }

  boolean isReleased() {
    return run >= release;
  }

  /** The path to a method of the step, on the main thread. */
  String main(String method) {
    return under("App.main:" + (20 + number) + " > Step" + number + ".execute:31", method);
  }

  /** The same on another thread. */
  String worker(String method) {
    return under("Worker" + number + ".call:14", method);
  }

  void plant(String kind, String method) {
    if (isLastRun) {
      w.plant(kind, site(method));
    }
  }

  /** Mostly within a third of the usual, with a rare long stall. */
  long about(double usual) {
    double stall = w.random.nextInt(60) == 0 ? 3 : 1;
    return Math.max(1, Math.round(usual * stall * Math.exp(0.2 * w.random.nextGaussian())));
  }

  long arrival(double meanMillis) {
    return Math.round(-meanMillis * Math.log(1 - w.random.nextDouble()));
  }

  /** A value in one of the ways in which programs write one. */
  String value(String style, int i) {
    return style.replace("#", String.valueOf(1000 + i * 37L + run));
  }

  String style() {
    return w.oneOf("?", "?", "#", "'K-#'", "TO_NUMBER('#')", ":1");
  }

  static void times(long count, IntConsumer action) {
    IntStream.range(0, (int) count).forEach(action);
  }

  private String under(String outer, String method) {
    return outer + " > " + site(method) + (helper ? " > Sql.send:77" : "");
  }

  private String site(String method) {
    return "Store" + number + "." + method + ":" + (40 + method.length() + (isReleased() ? 6 : 0));
  }
}
