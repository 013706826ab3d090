package dev.snowtag.cli.facts;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.source.Row;
import dev.snowtag.tags.internal.format.Keys;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the tags of a stream of queries. A job sends one tag again and again, so what a command
 * makes of it, a {@code T}, is kept for the next time.
 */
public final class TagReader<T> {
  /**
   * What a query's tag says.
   *
   * @param keys the built-in ones as tags spell them, and {@code query_tag}
   * @param isOurs whether Snowtag tagged the query or its parent
   * @param isForeignObject whether it has a JSON object that Snowtag did not write
   */
  public record Tag(
      Map<String, String> keys,
      Map<String, String> labels,
      boolean isOurs,
      boolean isForeignObject) {}

  private record Texts(
      @Nullable String own,
      @Nullable String parents,
      @Nullable String foreign,
      @Nullable String plain) {}

  /**
   * @param movedName what Snowtag calls it where the job has a key of the same name
   */
  private record Key(String name, String movedName, String column) {
    static Key of(Fact fact) {
      String name = fact == Fact.COMMIT_ID ? "commit" : fact.sqlName();
      return new Key(name, Keys.CLASH_PREFIX + name, "its_" + fact.sqlName());
    }
  }

  private static final List<Fact> FACTS =
      List.of(
          Fact.APP,
          Fact.RUN,
          Fact.CALLER,
          Fact.LINE,
          Fact.VIA,
          Fact.PATH,
          Fact.SCOPE,
          Fact.STEP,
          Fact.STEP_ID,
          Fact.JDBC,
          Fact.LIBRARY,
          Fact.JVM,
          Fact.ACTION,
          Fact.ACTION_ID,
          Fact.TRACE_ID,
          Fact.SPAN_ID,
          Fact.VERSION,
          Fact.COMMIT_ID);

  private static final List<Key> KEYS = FACTS.stream().map(Key::of).toList();

  public static final Needs NEEDS =
      Needs.of(FACTS.toArray(Fact[]::new))
          .and(Fact.TAG, Fact.PARENT_TAG, Fact.FOREIGN_JSON)
          .andKeys(List.of(TagKeys.TEXT_TAG));

  /**
   * What a statement must select. Each string is dear to fetch, and the tag must come for its
   * labels, so the keys come as columns only where they are not simply that tag's.
   */
  public static final String COLUMNS =
      FACTS.stream()
          .map(Fact::sqlName)
          .map(
              key ->
                  "IFF(tag IS NULL OR parent_tag IS NOT NULL, %1$s, NULL) AS its_%1$s"
                      .formatted(key))
          .collect(
              joining(
                  ", ",
                  "tag, parent_tag, foreign_json, "
                      + TagKeys.column(TagKeys.TEXT_TAG)
                      + " AS text_tag, ",
                  ""));

  private static final int MOST_KEPT = 2_000;

  private final Function<Tag, T> prepare;
  private final Map<Texts, T> kept = new HashMap<>();

  public TagReader(Function<Tag, T> prepare) {
    this.prepare = prepare;
  }

  public T read(Row row) {
    if (kept.size() == MOST_KEPT) {
      kept.clear();
    }
    return kept.computeIfAbsent(
        new Texts(
            row.optionalText("tag"),
            row.optionalText("parent_tag"),
            row.optionalText("foreign_json"),
            row.optionalText("text_tag")),
        texts -> prepare.apply(tagOf(row, texts)));
  }

  private static Tag tagOf(Row row, Texts texts) {
    Map<String, String> keys = new LinkedHashMap<>();
    Map<String, String> members = texts.own == null ? Map.of() : Labels.members(texts.own);
    boolean hasColumns = texts.own == null || texts.parents != null;
    for (Key key : KEYS) {
      String value =
          hasColumns
              ? row.optionalText(key.column)
              : members.getOrDefault(key.movedName, members.get(key.name));
      if (value != null) {
        keys.put(key.name, value);
      }
    }
    if (texts.plain != null) {
      keys.put(TagKeys.TEXT_TAG, texts.plain);
    }
    Map<String, String> labels = new TreeMap<>();
    Labels.add(members, labels);
    Labels.of(texts.foreign, texts.parents).forEach(labels::putIfAbsent);
    return new Tag(keys, labels, texts.own != null, texts.foreign != null);
  }
}
