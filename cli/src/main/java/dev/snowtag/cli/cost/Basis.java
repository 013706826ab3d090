package dev.snowtag.cli.cost;

import static dev.snowtag.cli.output.Words.queries;

import dev.snowtag.cli.source.HistorySource;
import dev.snowtag.cli.source.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a period's credits rest on, for the notes below them. */
final class Basis {
  /** Queries by column of {@code cost.sql}. A kind of which there is no credit is absent. */
  private final Map<String, Long> counts = new HashMap<>();

  private boolean hasQueries;
  private boolean hasIdle;

  void count(Row row) {
    hasQueries |= !row.flag("idle");
    hasIdle |= row.flag("idle");
    for (String column : List.of("attributed", "guessed", "at_gen1", "unpriced", "contested")) {
      Long count = row.optionalNumber(column);
      if (count != null) {
        counts.merge(column, count, Long::sum);
      }
    }
  }

  List<String> notes(HistorySource source, boolean wantsIdle) {
    List<String> notes = new ArrayList<>();
    Long attributed = counts.get("attributed");
    Long estimated = counts.get("guessed");
    Long unpriced = counts.get("unpriced");
    if (attributed != null) {
      notes.add(credits(attributed, estimated) + " are Snowflake's own, from ACCOUNT_USAGE.");
    }
    if (estimated != null) {
      notes.add(
          credits(estimated, attributed)
              + " are an estimate: each moment on a warehouse is shared equally among the queries then running.");
      if (counts.containsKey("at_gen1")) {
        notes.add(
            "Where neither a bill nor a generation shows another rate, it takes Gen1's. Gen2 costs up to 1.35 times that.");
      }
      notes.addAll(source.costAssumptions());
    }
    if (unpriced != null) {
      notes.add(
          "The credits of "
              + queries(unpriced)
              + " are unknown and left out: adaptive and serverless warehouses have no fixed rate, and there is no metering history for them.");
    } else if (attributed == null && estimated == null && hasQueries) {
      notes.add("No query has attributed credits, or a warehouse size to estimate them from.");
    }
    Long ambiguous = counts.get("contested");
    if (ambiguous != null) {
      notes.add(
          "The parent of "
              + queries(ambiguous)
              + " is ambiguous: two requests were open in one session.");
    }
    if (wantsIdle && !hasIdle) {
      notes.add("Idle time is not included, as there is no metering history for the period.");
    }
    return notes;
  }

  private static String credits(long ofThisMethod, @Nullable Long ofTheOther) {
    return ofTheOther == null ? "Credits" : "The credits of " + queries(ofThisMethod);
  }
}
