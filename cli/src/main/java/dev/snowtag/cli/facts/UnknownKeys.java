package dev.snowtag.cli.facts;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.tags.internal.format.Keys;
import java.util.List;
import java.util.Optional;

/** Tells a mistyped key from one that the selected queries happen to lack. */
public final class UnknownKeys {
  private static final int MOST_NAMED = 40;

  /** The commonest first. The CLI's own queries do not count. */
  private static final String KEYS_IN_USE =
      """
      WITH tags AS (
        SELECT TRY_PARSE_JSON(query_tag) AS tag FROM facts
        WHERE STARTSWITH(LTRIM(query_tag), '{') AND (%s)),
      key_sets AS (
        SELECT OBJECT_KEYS(AS_OBJECT(tag)) AS names, COUNT(*) AS uses FROM tags GROUP BY 1
        UNION ALL
        SELECT OBJECT_KEYS(AS_OBJECT(TRY_PARSE_JSON(tag:prior::VARCHAR))), COUNT(*)
        FROM tags GROUP BY 1)
      SELECT f.value::VARCHAR AS name
      FROM key_sets, LATERAL FLATTEN(INPUT => names) f
      GROUP BY 1 ORDER BY SUM(uses) DESC, 1 LIMIT 200"""
          .formatted(Queries.NOT_THE_CLIS);

  private UnknownKeys() {}

  /**
   * A note for a key that no query of the period has.
   *
   * @param facts with the key among their needs
   * @throws Failure if the period has JSON tags, and none has the key
   */
  public static Optional<String> explain(String key, Facts facts) {
    return facts.history().isDefined(key) || isUsed(key, facts)
        ? Optional.empty()
        : explain(key, facts.history());
  }

  private static boolean isUsed(String key, Facts facts) {
    String sql = "SELECT COUNT(" + TagKeys.column(key) + ") AS uses FROM facts";
    return facts.about(Selection.EVERYTHING).one(sql, row -> row.number("uses")) > 0;
  }

  /** The same for all apps and users, of which the first reading may have had only some. */
  private static Optional<String> explain(String key, History history) {
    String note = "No query has the key \"" + key + "\".";
    if (TagKeys.OF_HISTORY.contains(key) || key.equals(TagKeys.TEXT_TAG)) {
      return Optional.of(note);
    }
    Facts all = history.facts(Selection.EVERYTHING, Needs.of(Fact.QUERY_TAG).andKeys(List.of(key)));
    if (isUsed(key, all)) {
      return Optional.empty();
    }
    List<String> keys =
        all.list(KEYS_IN_USE, row -> row.text("name")).stream()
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
