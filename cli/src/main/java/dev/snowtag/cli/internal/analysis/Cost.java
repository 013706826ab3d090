package dev.snowtag.cli.internal.analysis;

import static dev.snowtag.cli.internal.output.Words.queries;

import dev.snowtag.cli.internal.Failure;
import dev.snowtag.cli.internal.facts.History;
import dev.snowtag.cli.internal.facts.Question;
import dev.snowtag.cli.internal.facts.Selection;
import dev.snowtag.cli.internal.facts.TagKeys;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The credits of a period, by keys.
 *
 * @param rows the dearest first, then untagged work, then idle time
 * @param notes how the figures were found, a sentence each
 */
public record Cost(List<Row> rows, List<String> notes) {
  /** What a row stands for. */
  public enum Kind {
    TAGGED,
    /** No key of a tag has a value, though the user or the warehouse may. */
    UNTAGGED,
    IDLE
  }

  /**
   * The cost of one combination of the keys' values.
   *
   * @param credits zero where it is not {@code priced}
   * @param priced false where its queries ran on warehouses that nothing gives a price for
   */
  public record Row(
      Kind kind,
      List<@Nullable String> values,
      long queries,
      double credits,
      boolean priced,
      double estimatedCredits,
      double cloudCredits) {}

  /** A row, with the counts of queries behind the notes; null where no credit is of that kind. */
  private record Counted(
      Row row,
      @Nullable Long attributed,
      @Nullable Long estimated,
      @Nullable Long atGen1,
      @Nullable Long unpriced,
      @Nullable Long ambiguous) {}

  private static final Comparator<Row> ORDER =
      Comparator.comparing(Row::kind)
          .thenComparing(row -> -Math.round(row.credits() * 1e9))
          .thenComparing(row -> row.values().toString());

  public static Cost by(List<String> keys, History history, Selection selection) {
    Question question = question(keys, selection);
    history.expect(question);
    history
        .source()
        .noCostBecause()
        .ifPresent(
            reason -> {
              throw Failure.badInput(reason);
            });
    List<Counted> counted = history.list(question, row -> read(row, keys));
    return new Cost(
        counted.stream().map(Counted::row).sorted(ORDER).toList(),
        notes(counted, history, selection));
  }

  /** What {@link #by} asks, for {@link History#expect}. */
  public static Question question(List<String> keys, Selection selection) {
    return Question.named("cost")
        .about(selection)
        .withSql("keys", eachKey(keys, i -> TagKeys.column(keys.get(i)) + " AS key_" + i))
        .withSql("key_names", eachKey(keys, i -> "key_" + i))
        .withSql("no_keys", eachKey(keys, i -> "NULL"))
        .with("with_idle", selection.isEverything());
  }

  /** The sum of all rows. */
  public Row total() {
    return new Row(
        Kind.TAGGED,
        List.of(),
        rows.stream().mapToLong(Row::queries).sum(),
        total(Row::credits),
        rows.stream().anyMatch(Row::priced),
        total(Row::estimatedCredits),
        total(Row::cloudCredits));
  }

  private double total(ToDoubleFunction<Row> figure) {
    return rows.stream().mapToDouble(figure).sum();
  }

  private static String eachKey(List<String> keys, IntFunction<String> sql) {
    return IntStream.range(0, keys.size()).mapToObj(sql).collect(Collectors.joining(", "));
  }

  private static Counted read(dev.snowtag.cli.internal.history.Row row, List<String> keys) {
    boolean byTag = !TagKeys.OF_HISTORY.containsAll(keys);
    List<@Nullable String> values = new ArrayList<>();
    Kind kind = Kind.UNTAGGED;
    for (String key : keys) {
      String value = row.optionalText("key_" + values.size());
      values.add(value);
      if (value != null && !(byTag && TagKeys.OF_HISTORY.contains(key))) {
        kind = Kind.TAGGED;
      }
    }
    Long unpriced = row.optionalNumber("unpriced");
    return new Counted(
        new Row(
            row.flag("idle") ? Kind.IDLE : kind,
            values,
            row.number("queries"),
            row.decimal("total"),
            unpriced == null || row.decimal("total") > 0,
            row.decimal("estimated"),
            row.decimal("cloud")),
        row.optionalNumber("attributed"),
        row.optionalNumber("guessed"),
        row.optionalNumber("at_gen1"),
        unpriced,
        row.optionalNumber("contested"));
  }

  private static List<String> notes(List<Counted> rows, History history, Selection selection) {
    List<String> notes = new ArrayList<>();
    Long attributed = sum(rows, Counted::attributed);
    Long estimated = sum(rows, Counted::estimated);
    Long unpriced = sum(rows, Counted::unpriced);
    if (attributed != null) {
      notes.add(credits(attributed, estimated) + " are Snowflake's own, from ACCOUNT_USAGE.");
    }
    if (estimated != null) {
      notes.add(
          credits(estimated, attributed)
              + " are an estimate: each moment on a warehouse is shared equally among the queries then running.");
      if (sum(rows, Counted::atGen1) != null) {
        notes.add(
            "Where neither a bill nor a generation shows another rate, it takes Gen1's. Gen2 costs up to 1.35 times that.");
      }
      notes.addAll(history.source().costAssumptions());
    }
    if (unpriced != null) {
      notes.add(
          "The credits of "
              + queries(unpriced)
              + " are unknown and left out: adaptive and serverless warehouses have no fixed rate, and there is no metering history for them.");
    } else if (attributed == null && estimated == null && !rows.isEmpty()) {
      notes.add("No query has attributed credits, or a warehouse size to estimate them from.");
    }
    Long ambiguous = sum(rows, Counted::ambiguous);
    if (ambiguous != null) {
      notes.add(
          "The parent of "
              + queries(ambiguous)
              + " is ambiguous: two requests were open in one session.");
    }
    if (selection.isEverything()
        && rows.stream().noneMatch(counted -> counted.row().kind() == Kind.IDLE)) {
      notes.add("Idle time is not included, as there is no metering history for the period.");
    }
    return notes;
  }

  private static @Nullable Long sum(List<Counted> rows, Function<Counted, @Nullable Long> count) {
    return rows.stream().map(count).filter(Objects::nonNull).reduce(Long::sum).orElse(null);
  }

  private static String credits(long ofThisMethod, @Nullable Long ofTheOther) {
    return ofTheOther == null ? "Credits" : "The credits of " + queries(ofThisMethod);
  }
}
