package dev.snowtag.emulator.internal.sql.functions;

import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The functions whose weeks follow WEEK_START and WEEK_OF_YEAR_POLICY, in terms of those whose
 * weeks start on Monday.
 *
 * @param start 1 for Monday to 7 for Sunday, or 0 for Snowflake's default
 * @param fromNewYear whether week 1 starts on 1 January
 */
public record Weeks(int start, boolean fromNewYear) {
  private static final Value WEEK = Value.of("WEEK");

  /** Null for a call that the two parameters do not change. */
  public @Nullable Value call(String name, List<Value> arguments) {
    int count = arguments.size();
    if ((start == 0 && !fromNewYear) || count == 0) {
      return null;
    }
    Value first = arguments.get(0);
    Value last = arguments.get(count - 1);
    return switch (name + "/" + count) {
      case "WEEK/1", "WEEKOFYEAR/1", "DAYOFWEEK/1", "YEAROFWEEK/1" ->
          extract(Value.of(name), first);
      case "DATE_PART/2" -> extract(first, last);
      case "DATE_TRUNC/2" -> isWeek(first) ? startOf(last) : null;
      case "TRUNC/2" -> first.type().isTemporal() && isWeek(last) ? startOf(first) : null;
      case "LAST_DAY/2" ->
          isWeek(last) ? Casts.cast(plusDays(startOf(first), 6), SqlType.DATE) : null;
      case "DATEDIFF/3", "TIMEDIFF/3", "TIMESTAMPDIFF/3" ->
          isWeek(first) ? between(arguments.get(1), last) : null;
      default -> null;
    };
  }

  private @Nullable Value extract(Value name, Value time) {
    DatePart part = part(name);
    if (part == DatePart.DAYOFWEEK && start > 0) {
      return Template.fill(
          SqlType.number(9, 0),
          "(($1 + " + (7 - start) + ") % 7 + 1)",
          Functions.call("DAYOFWEEKISO", time));
    } else if (part != DatePart.WEEK && part != DatePart.YEAROFWEEK) {
      return null;
    }
    // A week belongs to the year that has its fourth day.
    Value deciding = fromNewYear ? time : plusDays(startOf(time), 3);
    if (part == DatePart.YEAROFWEEK) {
      return Functions.call("YEAR", deciding);
    }
    return fromNewYear
        ? Template.fill(
            SqlType.number(9, 0),
            "($1 + 1)",
            between(Functions.call("DATE_TRUNC", Value.of("YEAR"), time), time))
        : Template.fill(
            SqlType.number(9, 0), "(($1 + 6) // 7)", Functions.call("DAYOFYEAR", deciding));
  }

  private Value startOf(Value time) {
    return plusDays(Functions.call("DATE_TRUNC", WEEK, plusDays(time, -shift())), shift());
  }

  private Value between(Value from, Value to) {
    return Functions.call("DATEDIFF", WEEK, plusDays(from, -shift()), plusDays(to, -shift()));
  }

  private int shift() {
    return Math.max(0, start - 1);
  }

  private static Value plusDays(Value time, int days) {
    return Functions.call("DATEADD", Value.of("DAY"), Value.of(days), time);
  }

  private static boolean isWeek(Value name) {
    return part(name) == DatePart.WEEK;
  }

  private static @Nullable DatePart part(Value name) {
    return name.constant() instanceof String text && !text.toUpperCase(Locale.ROOT).contains("ISO")
        ? DatePart.named(text)
        : null;
  }
}
