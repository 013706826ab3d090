package dev.snowtag.cli.facts;

import static dev.snowtag.cli.source.Sql.literal;

import dev.snowtag.tags.internal.format.Keys;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which of the period's queries a command is about. With nothing set, all of them.
 *
 * @param keys for each key, the values of which any will do. The empty one stands for none.
 * @param conditions further conditions on {@link Facts}
 * @param needs what all of this reads
 */
public record Selection(
    @Nullable String app,
    @Nullable String run,
    @Nullable String traceId,
    boolean oursOnly,
    Map<String, List<String>> keys,
    List<String> conditions,
    Needs needs) {
  public static final Selection EVERYTHING = ofApp(null);

  /** Text that a JSON writer has no reason to escape. */
  private static final Pattern PLAIN = Pattern.compile("[\\w .:+-]+");

  public static Selection ofApp(@Nullable String app) {
    return new Selection(app, null, null, false, Map.of(), List.of(), Needs.of());
  }

  public Selection withRun(String run) {
    return new Selection(app, run, traceId, true, keys, conditions, needs);
  }

  public Selection withTrace(String traceId) {
    return new Selection(app, run, traceId, true, keys, conditions, needs.and(Fact.TRACE_ID));
  }

  /** Leaves out queries that Snowtag did not tag. */
  public Selection onlyOurs() {
    return new Selection(app, run, traceId, true, keys, conditions, needs);
  }

  /** Adds a value that a key may have, or with the empty text lets it have none. */
  public Selection withKey(String key, String value) {
    Map<String, List<String>> all = new LinkedHashMap<>(keys);
    all.put(key, plus(all.getOrDefault(key, List.of()), value));
    return new Selection(app, run, traceId, oursOnly, all, conditions, needs.andKeys(List.of(key)));
  }

  /** Adds a condition, in which a user's text must be a {@code Sql.literal}. */
  public Selection where(String condition, Fact... itReads) {
    return new Selection(
        app, run, traceId, oursOnly, keys, plus(conditions, condition), needs.and(itReads));
  }

  public boolean isEverything() {
    return equals(EVERYTHING);
  }

  /**
   * The whole selection in SQL.
   *
   * @param keyTest gives the condition that a key has a value
   */
  String condition(BiFunction<String, String, String> keyTest) {
    List<String> all = new ArrayList<>(List.of(oursOnly ? "ours" : "TRUE"));
    if (app != null) {
      all.add("app = " + literal(app));
    }
    if (run != null) {
      all.add("run = %1$s OR own_run = %1$s".formatted(literal(run)));
    }
    if (traceId != null) {
      all.add("trace_id = " + literal(traceId));
    }
    keys.forEach(
        (key, values) ->
            all.add(
                String.join(" OR ", values.stream().map(it -> keyTest.apply(key, it)).toList())));
    all.addAll(conditions);
    return "(" + String.join(") AND (", all) + ")";
  }

  /**
   * Texts that the tag of each selected query, or of its parent, must contain. The run and the
   * trace are not among them, since sites are judged by all runs of an app.
   */
  List<String> tagMentions() {
    return Stream.of(oursOnly ? Keys.VERSION : null, app)
        .filter(Objects::nonNull)
        .filter(text -> PLAIN.matcher(text).matches())
        .toList();
  }

  private static List<String> plus(List<String> list, String item) {
    return Stream.concat(list.stream(), Stream.of(item)).toList();
  }
}
