package dev.snowtag.cli.advise.rules;

import dev.snowtag.cli.advise.activity.Cell;
import dev.snowtag.cli.advise.activity.Strain;
import dev.snowtag.cli.advise.rules.Sighting.Gain;
import dev.snowtag.cli.output.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;

/** Queries that run out of memory, or read a whole table for a few rows. */
final class HeavyQueries {
  private static final long LEAST_SCANNING_MS = 3000;
  private static final long REMOTE_BYTES = 100_000_000;

  private HeavyQueries() {}

  static List<Sighting> spills(List<Strain> strains) {
    List<Strain> spilling = strains.stream().filter(it -> it.spills().workMs() > 0).toList();
    return Groups.by(spilling, it -> Groups.runAndSpot(it.cell())).stream()
        .map(HeavyQueries::spill)
        .toList();
  }

  private static Sighting spill(List<Strain> strains) {
    long workMs = sum(strains, it -> it.spills().workMs());
    long remote = sum(strains, it -> it.spills().remoteBytes());
    return sighting(
        Kind.SPILL,
        strains,
        workMs * (remote >= REMOTE_BYTES ? 0.5 : 0.25),
        "Spills %s to local%s storage %s, in %s."
            .formatted(
                gigabytes(sum(strains, it -> it.spills().localBytes())),
                remote > 0 ? " and " + gigabytes(remote) + " to remote" : "",
                Phrases.within(strains.get(0).cell()),
                Words.duration(workMs)),
        "Select fewer columns, filter before the join or sort, or bind a range and send the statement"
            + " once for each part. Else execute USE WAREHOUSE with a larger one before it.");
  }

  static List<Sighting> fullScans(List<Strain> strains) {
    List<Strain> scanning =
        strains.stream().filter(it -> it.scans().queries() > 0 && isSearch(it.cell())).toList();
    return Groups.by(scanning, it -> Groups.runAndSpot(it.cell())).stream()
        .filter(same -> sum(same, it -> it.scans().scanningMs()) >= LEAST_SCANNING_MS)
        .map(HeavyQueries::fullScan)
        .toList();
  }

  private static boolean isSearch(Cell cell) {
    Statement statement = new Statement(cell.origin().shape());
    return (cell.effect() == Cell.Effect.READ
            || Set.of("update", "delete").contains(statement.verb()))
        && statement.filtersByValue()
        && !statement.summarises();
  }

  private static Sighting fullScan(List<Strain> strains) {
    Strain.Scans worst =
        strains.stream()
            .map(Strain::scans)
            .max(Comparator.comparingLong(Strain.Scans::scanningMs))
            .orElseThrow();
    long rows = strains.stream().mapToLong(it -> it.scans().mostRows()).max().orElseThrow();
    long queries = sum(strains, it -> it.scans().queries());
    return sighting(
        Kind.FULL_SCAN,
        strains,
        0.8 * sum(strains, it -> it.scans().scanningMs()),
        "Reads %s of %s partitions for %s%s."
            .formatted(
                Words.number(worst.scanned()),
                Words.number(worst.total()),
                rows == 1 ? "one row" : Words.number(rows) + " rows",
                queries > 1
                    ? " at most, %s times %s"
                        .formatted(Words.number(queries), Phrases.within(strains.get(0).cell()))
                    : ""),
        "Compare the bare column with a value of its own type (setDate, setLong), with no function or"
            + " cast around it, and add a filter on the column by which the table is ordered. Else"
            + " cluster the table by this column, or add search optimization.");
  }

  private static Sighting sighting(
      Kind kind, List<Strain> strains, double savedMs, String evidence, String advice) {
    List<Cell> cells = strains.stream().map(Strain::cell).toList();
    return new Sighting(
        kind,
        "",
        Sighting.slowest(cells),
        cells,
        Gain.ofWork(Sighting.wallTime(cells, savedMs), 0),
        evidence,
        advice);
  }

  private static long sum(List<Strain> strains, ToLongFunction<Strain> figure) {
    return strains.stream().mapToLong(figure).sum();
  }

  private static String gigabytes(long bytes) {
    return Words.decimal(bytes / 1e9, 1) + " GB";
  }
}
