package dev.snowtag.cli.cost;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.facts.Question;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.facts.TagKeys;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.Row;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a period's credits are to be divided. */
public record Breakdown(Payers payers, @Nullable Per per, ZoneId zone, boolean spreadsIdle) {
  /** What {@link Cost#of} asks, for {@code History.expect}. */
  public Question question(Selection selection, Period period) {
    List<String> inputs = payers.inputs();
    Question question =
        Question.named("cost")
            .about(selection)
            .withSql("keys", eachInput(i -> TagKeys.column(inputs.get(i)) + " AS key_" + i))
            .withSql("key_names", eachInput(i -> "key_" + i))
            .withSql("no_keys", eachInput(i -> "NULL"))
            // Idle time is shared among all who used a warehouse, selected or not.
            .withSql("wanted", spreadsIdle ? "TRUE" : ":selection")
            .with("with_idle", spreadsIdle || selection.isEverything())
            .withSql("pool", spreadsIdle ? "warehouse" : "NULL::VARCHAR");
    if (per == null) {
      return question.withSql("day_started", "0").withSql("day_spent", "0");
    }
    LocalDays days = new LocalDays(zone, period);
    return question
        .withSql("day_started", days.dayAt("start_ms"))
        .withSql("day_spent", days.dayAt("from_ms"))
        .with("cell_ms", days.cellMillis());
  }

  /** Whom a row of the answer to {@link #question} is charged to. */
  Payer payer(Row row) {
    List<String> keys = payers.keys();
    LocalDate period = period(row);
    if (row.flag("idle")) {
      return new Payer(Payer.Kind.IDLE, Collections.nCopies(keys.size(), null), period);
    }
    List<@Nullable String> values = payers.of(inputs(row));
    boolean byTag = !TagKeys.OF_HISTORY.containsAll(keys);
    boolean tagged =
        IntStream.range(0, keys.size())
            .anyMatch(
                i -> values.get(i) != null && !(byTag && TagKeys.OF_HISTORY.contains(keys.get(i))));
    return new Payer(tagged ? Payer.Kind.TAGGED : Payer.Kind.UNTAGGED, values, period);
  }

  @Nullable LocalDate period(Row row) {
    return per == null ? null : per.start(LocalDate.ofEpochDay(row.number("local_day")));
  }

  List<@Nullable String> inputs(Row row) {
    List<@Nullable String> inputs = new ArrayList<>();
    payers.inputs().forEach(key -> inputs.add(row.optionalText("key_" + inputs.size())));
    return inputs;
  }

  private String eachInput(IntFunction<String> sql) {
    return IntStream.range(0, payers.inputs().size()).mapToObj(sql).collect(joining(", "));
  }
}
