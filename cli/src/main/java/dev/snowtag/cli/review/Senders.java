package dev.snowtag.cli.review;

import dev.snowtag.cli.output.Words;
import dev.snowtag.cli.traffic.Total;
import dev.snowtag.cli.traffic.Use;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Says who sent some queries, and what they cost. */
final class Senders {
  private static final int MAX_NAMED = 3;

  private Senders() {}

  static List<String> steps(List<Use> uses) {
    return busiestFirst(uses, Use::step);
  }

  static List<String> apps(List<Use> uses) {
    return busiestFirst(uses, use -> use.origin().app());
  }

  /** Such as "1,200 queries for 3.10 credits, in shop, under GET /owners". */
  static String describe(List<Use> uses) {
    Total total = Total.of(uses);
    Double credits = total.credits();
    return Words.queries(total.queries())
        + (credits == null ? "" : " for " + credits(credits))
        + some(", in ", apps(uses))
        + some(", under ", steps(uses));
  }

  static String credits(double credits) {
    return (credits >= 100 ? Words.decimal(credits, 0) : Words.partOf(credits, credits))
        + " credits";
  }

  private static String some(String lead, List<String> names) {
    int more = names.size() - MAX_NAMED;
    return names.isEmpty()
        ? ""
        : lead
            + String.join(", ", names.subList(0, Math.min(names.size(), MAX_NAMED)))
            + (more > 0 ? " and " + more + " more" : "");
  }

  private static List<String> busiestFirst(List<Use> uses, Function<Use, @Nullable String> key) {
    Map<String, Long> queries = new TreeMap<>();
    for (Use use : uses) {
      String name = key.apply(use);
      if (name != null) {
        queries.merge(name, use.total().queries(), Long::sum);
      }
    }
    return queries.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .map(Map.Entry::getKey)
        .toList();
  }
}
