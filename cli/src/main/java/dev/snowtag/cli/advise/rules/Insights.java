package dev.snowtag.cli.advise.rules;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.snowtag.cli.advise.activity.Cell;
import dev.snowtag.cli.advise.activity.Insight;
import dev.snowtag.cli.advise.rules.Sighting.Gain;
import dev.snowtag.cli.output.Words;
import dev.snowtag.sqltext.ErrorMask;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Snowflake's own insights, each put on the line that sent its query. */
final class Insights {
  /** The kind of ours that says the same as a type of Snowflake's, and knows the saving too. */
  static final Map<String, Kind> ALSO_OURS =
      Map.of(
          "QUERY_INSIGHT_REMOTE_SPILLAGE", Kind.SPILL,
          "QUERY_INSIGHT_REMOTE_SPILLING", Kind.SPILL,
          "QUERY_INSIGHT_QUEUED_OVERLOAD", Kind.QUEUEING);

  private Insights() {}

  static List<Sighting> find(List<Insight> insights) {
    return Groups.by(insights, it -> Groups.key(Groups.runAndSpot(it.cell()), it.type())).stream()
        .map(Insights::sighting)
        .toList();
  }

  private static Sighting sighting(List<Insight> same) {
    Insight first = same.get(0);
    List<Cell> cells = same.stream().map(Insight::cell).toList();
    String name =
        first.type().replace("QUERY_INSIGHT_", "").replace('_', ' ').toLowerCase(Locale.ROOT);
    String suggested =
        ErrorMask.of(sentences(first.suggestions()), first.cell().origin().example());
    return new Sighting(
        Kind.INSIGHT,
        first.type(),
        Sighting.slowest(cells),
        cells,
        Gain.UNKNOWN,
        "Snowflake reports \"%s\" (%s) for %s %s."
            .formatted(
                name,
                first.type(),
                Words.queries(same.stream().mapToLong(Insight::queries).sum()),
                Phrases.within(first.cell())),
        suggested.isBlank()
            ? "Open the query's profile in Snowsight, which marks the part that it is about."
            : "Snowflake suggests: " + suggested);
  }

  private static String sentences(@Nullable String suggestions) {
    if (suggestions == null) {
      return "";
    }
    try {
      return String.join(" ", new ObjectMapper().readValue(suggestions, String[].class));
    } catch (JsonProcessingException e) {
      // An export may hold them as plain text.
      return suggestions;
    }
  }
}
