package dev.snowtag.sqltext;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A shape with gaps, which any text fills. Spacing and letter case count as little as in shapes.
 */
public final class ShapePattern {
  /** A letter that no SQL has, so that it can stand for a part of a name or of a path too. */
  public static final String GAP = "\u01c2";

  /** What a digest stands for may have a gap in it. */
  private static final Pattern DIGEST = Pattern.compile("(?:…)?#\\p{XDigit}{16}");

  private final String[] parts;

  /**
   * @param sql a statement or a shape, with {@link #GAP} for each part that varies
   */
  public ShapePattern(String sql) {
    parts = DIGEST.matcher(compact(Shape.of(sql).text())).replaceAll(GAP).split(GAP, -1);
  }

  public boolean fits(Shape shape) {
    String text = compact(shape.text());
    if (parts.length == 1) {
      return text.equals(parts[0]);
    }
    int at = text.startsWith(parts[0]) ? parts[0].length() : -1;
    for (int i = 1; at >= 0 && i < parts.length - 1; i++) {
      int found = text.indexOf(parts[i], at);
      at = found < 0 ? -1 : found + parts[i].length();
    }
    String last = parts[parts.length - 1];
    return at >= 0 && text.length() - last.length() >= at && text.endsWith(last);
  }

  private static String compact(String shape) {
    StringBuilder text = new StringBuilder();
    for (SqlTokens tokens = new SqlTokens(shape); !tokens.atEnd(); tokens.advance()) {
      if (tokens.isString()) {
        text.append('\'').append(compact(tokens.unquoted())).append('\'');
      } else {
        text.append(tokens.isQuotedName() ? tokens.text() : tokens.text().toLowerCase(Locale.ROOT));
      }
    }
    return text.toString();
  }
}
