package dev.snowtag.cli.checkout;

import static dev.snowtag.sqltext.ShapePattern.GAP;

import dev.snowtag.sqltext.Shape;
import dev.snowtag.sqltext.ShapePattern;
import dev.snowtag.sqltext.SqlTokens;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A statement as a file has it, with the placeholders that are filled in before it is sent. */
public final class SqlStatement {
  /** As Spring, JPA and Jdbi write a bind. */
  private static final Pattern NAMED_BIND =
      Pattern.compile("(?<![\\w$:)\\]\"']):[A-Za-z_][\\w.]*+");

  private static final Pattern MAPPER_BIND = Pattern.compile("#\\{[^{}]*+}");

  /** What is pasted in: by Flyway, MyBatis or a script runner, SnowSQL, Jinja and Snowflake CLI. */
  private static final Pattern VALUE =
      Pattern.compile(
          "[$&]\\{[^{}]*+}|(?<!&)&[A-Za-z_]\\w*+|\\{\\{[^{}]*+}}|\\{%[^%]*+%}|<%[^%]*+%>");

  /** A value is a literal, a name or a list. It adds no clause. */
  private static final Set<String> CLAUSES =
      Set.of("select", "from", "join", "where", "group", "order", "union", "set", "values");

  private final int line;
  private final int lastLine;
  private final String text;
  private final @Nullable String method;
  private final Set<Shape> shapes = new HashSet<>();
  private final @Nullable ShapePattern pattern;
  private final Predicate<String> mayAdd;

  /**
   * @param outline the text with a gap for each part that is sent only at times
   * @param method the mapper's method that sends it, where the file says
   */
  SqlStatement(int line, int lastLine, String text, String outline, @Nullable String method) {
    this.line = line;
    this.lastLine = lastLine;
    this.text = text;
    this.method = method;
    // In a script, :name may also be a variable of a block, which is sent as it stands.
    String bound = MAPPER_BIND.matcher(outline).replaceAll("?");
    String gapped = VALUE.matcher(bound).replaceAll(GAP);
    Set<String> variants = new HashSet<>();
    variants.add(bound);
    variants.add(NAMED_BIND.matcher(VALUE.matcher(bound).replaceAll("?")).replaceAll("?"));
    variants.forEach(variant -> shapes.add(Shape.of(variant)));
    // Gaps with hardly a word between them would fit anything.
    boolean hasPattern = gapped.contains(GAP) && wordsIn(gapped.replace(GAP, " ")).size() >= 2;
    pattern = hasPattern ? new ShapePattern(gapped) : null;
    Set<String> words = hasPattern ? wordsIn(text) : Set.of();
    boolean takesValues = VALUE.matcher(text).find();
    mayAdd = word -> words.contains(word) || (takesValues && !CLAUSES.contains(word));
  }

  public int line() {
    return line;
  }

  public int lastLine() {
    return lastLine;
  }

  /** With its placeholders, and with every part that a mapper may send. */
  public String text() {
    return text;
  }

  /** Whether it can have been sent in this shape. */
  public boolean fits(Shape shape) {
    return shapes.contains(shape) || fitsWithGaps(shape, wordsIn(shape.text()), null);
  }

  /** Its shapes where each placeholder is one literal. */
  Set<Shape> shapes() {
    return shapes;
  }

  boolean continues(SqlStatement previous) {
    return method == null && shapes.equals(previous.shapes);
  }

  boolean hasGaps() {
    return pattern != null;
  }

  /** Where the path names this statement's own method, a gap may hold anything. */
  boolean fitsWithGaps(Shape shape, Set<String> words, @Nullable String sender) {
    return pattern != null
        && (isSentBy(sender) || words.stream().allMatch(mayAdd))
        && pattern.fits(shape);
  }

  boolean isSentBy(@Nullable String sender) {
    return method != null && method.equals(sender);
  }

  static Set<String> wordsIn(String sql) {
    Set<String> words = new HashSet<>();
    for (SqlTokens tokens = new SqlTokens(sql); !tokens.atEnd(); tokens.advance()) {
      if (tokens.isWord()) {
        words.add(tokens.word());
      }
    }
    return words;
  }
}
