package dev.snowtag.cli.facts;

import static dev.snowtag.cli.source.Sql.literal;

import dev.snowtag.tags.internal.format.Keys;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which of the period's queries a command is about. With nothing set, all of them.
 *
 * @param conditions further conditions on {@code facts}
 */
public record Selection(
    @Nullable String app,
    @Nullable String run,
    @Nullable String traceId,
    boolean oursOnly,
    List<String> conditions) {
  public static final Selection EVERYTHING = ofApp(null);

  /** Text that a JSON writer has no reason to escape. */
  private static final Pattern PLAIN = Pattern.compile("[\\w .:+-]+");

  public static Selection ofApp(@Nullable String app) {
    return new Selection(app, null, null, false, List.of());
  }

  public Selection withRun(String run) {
    return new Selection(app, run, traceId, true, conditions);
  }

  public Selection withTrace(String traceId) {
    return new Selection(app, run, traceId, true, conditions);
  }

  /** Leaves out queries that Snowtag did not tag. */
  public Selection onlyOurs() {
    return new Selection(app, run, traceId, true, conditions);
  }

  /** Adds a condition on {@code facts}, in which a user's text must be a {@code Sql.literal}. */
  public Selection where(String condition) {
    List<String> all = Stream.concat(conditions.stream(), Stream.of(condition)).toList();
    return new Selection(app, run, traceId, oursOnly, all);
  }

  public boolean isEverything() {
    return equals(EVERYTHING);
  }

  String condition() {
    Stream<@Nullable String> own =
        Stream.of(
            "TRUE",
            app == null ? null : "app = " + literal(app),
            run == null ? null : literal(run) + " IN (run, own_run)",
            traceId == null ? null : "trace_id = " + literal(traceId),
            oursOnly ? "ours" : null);
    return String.join(
            ") AND (", Stream.concat(own.filter(Objects::nonNull), conditions.stream()).toList())
        .transform(all -> "(" + all + ")");
  }

  /**
   * Texts that the tag of each selected query, or of its parent, must contain.
   *
   * @param wholeApp whether the app's other runs and traces are needed too
   */
  List<String> tagMentions(boolean wholeApp) {
    return Stream.of(
            oursOnly ? Keys.VERSION : null, app, wholeApp ? null : run, wholeApp ? null : traceId)
        .filter(Objects::nonNull)
        .filter(text -> PLAIN.matcher(text).matches())
        .toList();
  }
}
