package dev.snowtag.cli.credits;

import static dev.snowtag.cli.output.Words.queries;

import dev.snowtag.cli.source.HistorySource;
import dev.snowtag.cli.source.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What some charges rest on, for the notes below them. */
public final class Basis {
  /** What a statement over {@link Credits#charges} selects for {@link #count}. */
  public static final String COLUMNS = "basis, SUM(opens) AS opened";

  /** Snowflake's own figure. */
  private static final String ATTRIBUTED = "attributed";

  /** An estimate, at a rate that the bill or the warehouse's generation gave. */
  private static final String ESTIMATED = "estimated";

  /** An estimate, at Gen1's rate for want of anything better. */
  private static final String GEN1 = "gen1";

  /** No figure: the warehouse has no fixed rate, and there is no bill. */
  private static final String UNPRICED = "unpriced";

  /** The rest of the bill. */
  private static final String IDLE = "idle";

  private final Map<String, Long> queries = new HashMap<>();

  public static boolean isIdle(Row row) {
    return IDLE.equals(row.optionalText("basis"));
  }

  public static boolean isUnpriced(Row row) {
    return UNPRICED.equals(row.optionalText("basis"));
  }

  public void count(Row row) {
    queries.merge(row.text("basis"), row.number("opened"), Long::sum);
  }

  /**
   * A sentence for each way in which credits were found, or were not.
   *
   * @param hasQueries whether the answer has any, with a charge or without
   */
  public List<String> notes(HistorySource source, boolean hasQueries, boolean wantsIdle) {
    List<String> notes = new ArrayList<>();
    Long attributed = queries.get(ATTRIBUTED);
    Long estimated = queries.get(ESTIMATED);
    Long atGen1 = queries.get(GEN1);
    if (atGen1 != null) {
      estimated = atGen1 + queries.getOrDefault(ESTIMATED, 0L);
    }
    if (attributed != null) {
      notes.add(credits(attributed, estimated) + " are Snowflake's own, from ACCOUNT_USAGE.");
    }
    if (estimated != null) {
      notes.add(
          credits(estimated, attributed)
              + " are an estimate: each moment on a warehouse is shared equally among the queries then running.");
      if (atGen1 != null) {
        notes.add(
            "Where neither a bill nor a generation shows another rate, it takes Gen1's. Gen2 costs up to 1.35 times that.");
      }
      notes.addAll(source.costAssumptions());
    }
    Long unpriced = queries.get(UNPRICED);
    if (unpriced != null) {
      notes.add(
          "The credits of "
              + queries(unpriced)
              + " are unknown and left out: adaptive and serverless warehouses have no fixed rate, and there is no metering history for them.");
    } else if (attributed == null && estimated == null && hasQueries) {
      notes.add("No query has attributed credits, or a warehouse size to estimate them from.");
    }
    if (wantsIdle && !queries.containsKey(IDLE)) {
      notes.add("Idle time is not included, as there is no metering history for the period.");
    }
    return notes;
  }

  private static String credits(long ofThisMethod, @Nullable Long ofTheOther) {
    return ofTheOther == null ? "Credits" : "The credits of " + queries(ofThisMethod);
  }
}
