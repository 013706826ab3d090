package dev.snowtag.cli.facts;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.tags.internal.format.Keys;
import java.util.List;
import java.util.Optional;

/** Tells a mistyped key from one that the selected queries happen to lack. */
public final class UnknownKeys {
  private static final int MOST_NAMED = 40;

  private UnknownKeys() {}

  /**
   * A note for a key that has no value in an answer, unless other queries of the period have it.
   *
   * @throws Failure if the period has JSON tags, and none has the key
   */
  public static Optional<String> explain(String key, History history) {
    String note = "No query has the key \"" + key + "\".";
    if (TagKeys.OF_HISTORY.contains(key) || key.equals(TagKeys.TEXT_TAG)) {
      return Optional.of(note);
    }
    Question uses =
        Question.of("SELECT COUNT(:key) AS uses FROM facts").withSql("key", TagKeys.column(key));
    Question existing = Question.named("tag_keys");
    history.expect(uses, existing);
    if (history.one(uses, row -> row.number("uses")) > 0) {
      return Optional.empty();
    }
    List<String> keys =
        history.list(existing, row -> row.text("name")).stream()
            .filter(name -> !name.equals(Keys.VERSION) && !name.equals(Keys.PRIOR))
            .map(name -> name.replaceFirst("^" + Keys.CLASH_PREFIX, ""))
            .distinct()
            .limit(MOST_NAMED)
            .toList();
    if (keys.isEmpty()) {
      return Optional.of(note + " No tag is JSON; the key query_tag has the text of the others.");
    }
    throw Failure.badInput(
        note
            + " Keys are case-sensitive. The period's tags have: "
            + String.join(", ", keys)
            + ".");
  }
}
