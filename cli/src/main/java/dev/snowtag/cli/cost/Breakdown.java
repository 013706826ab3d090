package dev.snowtag.cli.cost;

import dev.snowtag.cli.credits.Credits;
import dev.snowtag.cli.facts.Fact;
import dev.snowtag.cli.facts.Needs;
import dev.snowtag.cli.facts.TagKeys;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a period's credits are to be divided. */
record Breakdown(Payers payers, @Nullable Per per, ZoneId zone, boolean spreadsIdle) {
  Needs needs() {
    return Credits.NEEDS.and(Fact.CLOUD_CREDITS).andKeys(payers.inputs());
  }

  /** Whom work with these values of the payers' inputs is charged to. */
  Payer payer(List<@Nullable String> inputs, @Nullable LocalDate period) {
    List<String> keys = payers.keys();
    List<@Nullable String> values = payers.of(inputs);
    boolean byTag = !TagKeys.OF_HISTORY.containsAll(keys);
    boolean tagged =
        IntStream.range(0, keys.size())
            .anyMatch(
                i -> values.get(i) != null && !(byTag && TagKeys.OF_HISTORY.contains(keys.get(i))));
    return new Payer(tagged ? Payer.Kind.TAGGED : Payer.Kind.UNTAGGED, values, period);
  }

  Payer idle(@Nullable LocalDate period) {
    return new Payer(Payer.Kind.IDLE, Collections.nCopies(payers.keys().size(), null), period);
  }

  /** The start of the day, week or month that holds a day, counted from 1970. */
  @Nullable LocalDate period(long day) {
    return per == null ? null : per.start(LocalDate.ofEpochDay(day));
  }
}
