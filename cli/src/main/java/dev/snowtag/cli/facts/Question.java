package dev.snowtag.cli.facts;

import dev.snowtag.cli.source.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A relation to ask for, with the values of its {@code :parameters} and of those that it reads. */
public final class Question {
  final String sql;
  final Selection selection;
  final Map<String, String> parameters;
  final List<String> kept;

  private Question(
      String sql, Selection selection, Map<String, String> parameters, List<String> kept) {
    this.kept = kept;
    this.sql = sql;
    this.selection = selection;
    this.parameters = parameters;
  }

  /** The relation in the file {@code NAME.sql}. */
  public static Question named(String name) {
    return of(SqlFiles.find(name).orElseThrow(() -> new IllegalArgumentException(name + ".sql")));
  }

  /** A query that is too small for a file. */
  public static Question of(String sql) {
    return new Question(sql, Selection.EVERYTHING, Map.of(), List.of());
  }

  /** Sets what {@code selected} and {@code :selection} stand for. */
  public Question about(Selection selection) {
    return new Question(sql, selection, parameters, kept);
  }

  /**
   * Names relations that a local engine works out first, in this order, each in a statement of its
   * own. DuckDB frees nothing of a statement before its end, so a long one would spill to disk.
   */
  public Question keeping(String... relations) {
    return new Question(sql, selection, parameters, List.of(relations));
  }

  /** Binds text, which stays text whatever it holds. */
  public Question with(String parameter, @Nullable String text) {
    return withSql(parameter, text == null ? "NULL::VARCHAR" : Sql.literal(text));
  }

  public Question with(String parameter, long number) {
    return withSql(parameter, Long.toString(number));
  }

  public Question with(String parameter, boolean flag) {
    return withSql(parameter, flag ? "TRUE" : "FALSE");
  }

  /** Binds a piece of SQL, such as a list of {@link TagKeys#column}s. Never a user's text. */
  public Question withSql(String parameter, String piece) {
    Map<String, String> all = new HashMap<>(parameters);
    all.put(parameter, piece);
    return new Question(sql, selection, all, kept);
  }
}
