package dev.snowtag.cli.facts;

import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.source.Row;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  private static final List<Fact> KEYS =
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

  private static final List<String> KEY_COLUMNS = KEYS.stream().map(Fact::sqlName).toList();

  public static final Needs NEEDS =
      Needs.of(KEYS.toArray(Fact[]::new))
          .and(Fact.TAG, Fact.PARENT_TAG, Fact.FOREIGN_JSON)
          .andKeys(List.of(TagKeys.TEXT_TAG));

  /** What a statement must select. */
  public static final String COLUMNS =
      KEY_COLUMNS.stream()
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
    for (String column : KEY_COLUMNS) {
      String value = row.optionalText(column);
      if (value != null) {
        keys.put(column.equals("commit_id") ? "commit" : column, value);
      }
    }
    if (texts.plain != null) {
      keys.put(TagKeys.TEXT_TAG, texts.plain);
    }
    return new Tag(
        keys,
        Labels.of(texts.own, texts.foreign, texts.parents),
        texts.own != null,
        texts.foreign != null);
  }
}
