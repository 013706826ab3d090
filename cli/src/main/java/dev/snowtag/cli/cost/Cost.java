package dev.snowtag.cli.cost;

import dev.snowtag.cli.cost.Ledger.Pool;
import dev.snowtag.cli.facts.History;
import dev.snowtag.cli.facts.Question;
import dev.snowtag.cli.facts.Selection;
import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.Row;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The credits of a period, each with one payer.
 *
 * @param firstQuery when the first of its queries started
 * @param keysWithoutValue the keys read from history that no selected query has
 * @param notes how the figures were found, a sentence each
 */
public record Cost(
    Period period,
    Map<Payer, Amount> amounts,
    @Nullable Instant firstQuery,
    List<String> keysWithoutValue,
    List<String> notes) {

  /** For the whole period, by keys that history has. */
  public static Cost by(List<String> keys, History history, Selection selection) {
    return of(plain(keys), history, selection);
  }

  /** What {@link #by} asks, for {@link History#expect}. */
  public static Question question(List<String> keys, Selection selection) {
    return plain(keys).question(selection, Period.between(null, null));
  }

  private static Breakdown plain(List<String> keys) {
    return new Breakdown(new Payers(keys, null, null), null, ZoneOffset.UTC, false);
  }

  public static Cost of(Breakdown breakdown, History history, Selection selection) {
    Question question = breakdown.question(selection, history.source().period());
    history.expect(question);
    history
        .source()
        .noCostBecause()
        .ifPresent(
            reason -> {
              throw Failure.badInput(reason);
            });
    Reader reader = new Reader(breakdown);
    history.forEach(question, reader::read);
    return new Cost(
        history.coverage().period(),
        reader.ledger.close(selection.isEverything()),
        reader.firstMs == Long.MAX_VALUE ? null : Instant.ofEpochMilli(reader.firstMs),
        new ArrayList<>(reader.withoutValue),
        reader.basis.notes(history.source(), breakdown.spreadsIdle() || selection.isEverything()));
  }

  private static final class Reader {
    private final Breakdown breakdown;
    private final Ledger ledger = new Ledger();
    private final Basis basis = new Basis();
    private final Set<String> withoutValue;
    private long firstMs = Long.MAX_VALUE;

    Reader(Breakdown breakdown) {
      this.breakdown = breakdown;
      withoutValue = new LinkedHashSet<>(breakdown.payers().inputs());
    }

    void read(Row row) {
      String warehouse = row.optionalText("pool");
      Pool pool = warehouse == null ? null : new Pool(warehouse, breakdown.period(row));
      if (!row.flag("chosen")) {
        if (pool != null) {
          ledger.addUse(pool, row.decimal("total"));
        }
        return;
      }
      Amount amount =
          new Amount(
              row.number("queries"),
              row.decimal("total"),
              row.decimal("estimated"),
              0,
              row.decimal("cloud"),
              row.optionalNumber("unpriced") != null);
      ledger.add(breakdown.payer(row), amount, pool);
      basis.count(row);
      firstMs = amount.queries() == 0 ? firstMs : Math.min(firstMs, row.number("first_ms"));
      List<@Nullable String> inputs = breakdown.inputs(row);
      withoutValue.removeIf(key -> inputs.get(breakdown.payers().inputs().indexOf(key)) != null);
    }
  }
}
