package dev.snowtag.benchmarks;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the named groups of benchmarks, or all, from the project's root. */
public final class Benchmarks {
  private Benchmarks() {}

  /** Measures some related things and adds their rows. */
  interface Group {
    void run(Table table) throws Exception;
  }

  public static void main(String[] args) throws Exception {
    // In cli:cost,advise,large the words after the colon choose among that group's rows.
    List<String> rows =
        Stream.of(args)
            .filter(name -> name.startsWith("cli:"))
            .flatMap(name -> Stream.of(name.substring("cli:".length()).split(",", -1)))
            .toList();
    Map<String, Group> groups = new LinkedHashMap<>();
    groups.put("round-trips", RoundTrips::run);
    groups.put("start-up", StartUp::run);
    groups.put("statements", Statements::run);
    groups.put("units", Units::run);
    groups.put("journal", Journals::write);
    groups.put("journal-service", ServiceJournal::run);
    groups.put("limits", Limits::run);
    groups.put("tasks", Tasks::run);
    groups.put("tags", Tags::run);
    groups.put("short-frame", Frames::runShortChain);
    groups.put("frames", Frames::run);
    groups.put("frame-process", FrameProcess::run);
    groups.put("rows", RowTransfers::run);
    groups.put("tools", Tools::run);
    groups.put("savings", AdviceSavings::run);
    groups.put("cli", table -> Commands.run(table, rows));
    groups.put("cancel", Cancels::run);
    groups.put("scale", Commands::scale);
    groups.put("journal-commands", Journals::read);
    groups.put("report", ReportPages::run);
    List<String> names =
        args.length == 0
            ? List.copyOf(groups.keySet())
            : Stream.of(args).map(name -> name.startsWith("cli:") ? "cli" : name).toList();
    if (!groups.keySet().containsAll(names) || !Commands.words().containsAll(rows)) {
      System.err.println("The groups are: " + String.join(", ", groups.keySet()));
      System.err.println(
          "To choose rows of cli, write such as cli:cost,large with: "
              + String.join(", ", Commands.words()));
      System.exit(2);
    }
    Table table = new Table();
    groups.keySet().retainAll(names);
    boolean failed = false;
    for (Map.Entry<String, Group> group : groups.entrySet()) {
      long start = System.nanoTime();
      try {
        group.getValue().run(table);
        System.err.printf(
            "%s took %d s%n", group.getKey(), (System.nanoTime() - start) / 1_000_000_000);
      } catch (Exception failure) {
        // The other groups' figures are still worth the half hour.
        System.err.println(group.getKey() + " failed: " + failure);
        failed = true;
      }
    }
    System.exit(failed ? 1 : 0);
  }
}
