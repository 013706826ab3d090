package dev.snowtag.cli.advise.rules;

import dev.snowtag.cli.advise.activity.Cell;
import dev.snowtag.cli.advise.activity.Run;
import dev.snowtag.cli.advise.rules.Sighting.Gain;
import dev.snowtag.cli.output.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls of {@code DatabaseMetaData} that take a real share of a run, or list far too much. */
final class MetadataStorms {
  /** The driver writes this comment into its SHOW, which tells it where there is no tag. */
  private static final String MARK = "JDBC:DatabaseMetaData.";

  private static final double SHARE = 0.2;
  private static final int CALLS = 20;
  private static final long LONG_MS = 10_000;

  private MetadataStorms() {}

  static List<Sighting> find(List<Run> runs) {
    List<Sighting> found = new ArrayList<>();
    for (Run run : runs) {
      List<Cell> calls =
          run.cells().stream().filter(cell -> cell.selected() && call(cell) != null).toList();
      // Untagged calls have no site, and each names another table.
      for (List<Cell> cells : Groups.by(calls, cell -> run.isTagged() ? cell.spot() : call(cell))) {
        long count = Cell.sum(cells, Cell::queries);
        long millis = Cell.sum(cells, Cell::elapsedMs);
        double share = (double) millis / Math.max(1, Cell.sum(run.cells(), Cell::elapsedMs));
        List<Cell> wide = cells.stream().filter(MetadataStorms::isWide).toList();
        // To list a database once is the remedy, and no waste.
        boolean isWidened =
            Cell.sum(wide, Cell::queries) > 1 || Cell.sum(wide, Cell::elapsedMs) >= LONG_MS;
        if (isWidened || (share >= SHARE && (count >= CALLS || millis >= LONG_MS))) {
          found.add(sighting(cells, isWidened ? wide : List.of(), share));
        }
      }
    }
    return found;
  }

  private static Sighting sighting(List<Cell> cells, List<Cell> wide, double share) {
    Cell lead = Sighting.slowest(wide.isEmpty() ? cells : wide);
    long millis = Cell.sum(cells, Cell::elapsedMs);
    String evidence =
        "Its calls of DatabaseMetaData.%s send %s %s, and take %s, or %s%% of its time in Snowflake."
            .formatted(
                call(lead),
                Words.count(Cell.sum(cells, Cell::queries), "statement", "statements"),
                Phrases.within(lead),
                Words.duration(millis),
                Math.round(100 * share));
    String advice =
        "Ask once for the whole schema, and keep the answer. A query's own columns are in its ResultSetMetaData.";
    if (!wide.isEmpty()) {
      evidence +=
          " For %s of them Snowflake lists a whole %s, probably because the name of the schema has an unescaped _ or is null."
              .formatted(
                  Words.number(Cell.sum(wide, Cell::queries)),
                  new Statement(lead.origin().shape()).has("in", "account")
                      ? "account"
                      : "database");
      advice =
          "Pass the catalog and the schema, and put getSearchStringEscape() before each _ in a name,"
              + " since the driver reads names as patterns. "
              + advice;
    }
    return new Sighting(
        Kind.METADATA_STORM,
        "",
        lead,
        cells,
        Gain.ofWork(Sighting.wallTime(cells, (double) millis), 0),
        evidence,
        advice);
  }

  /** The method of {@code DatabaseMetaData} that sent it, if one did. */
  private static @Nullable String call(Cell cell) {
    if (cell.effect() != Cell.Effect.SET_UP) {
      return null;
    } else if (cell.jdbc() != null && cell.jdbc().startsWith("get")) {
      return cell.jdbc();
    }
    String text = String.valueOf(cell.origin().example());
    int mark = text.indexOf(MARK);
    int end = text.indexOf('(', mark);
    String name = mark < 0 || end < 0 ? "" : text.substring(mark + MARK.length(), end);
    return name.matches("get\\w{1,30}") ? name : null;
  }

  private static boolean isWide(Cell cell) {
    Statement statement = new Statement(cell.origin().shape());
    return (statement.has("in", "database") || statement.has("in", "account"))
        && !statement.has("show", "schemas")
        && !statement.has("show", "databases");
  }
}
