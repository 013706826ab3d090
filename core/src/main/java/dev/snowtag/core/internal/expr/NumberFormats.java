package dev.snowtag.core.internal.expr;

import java.util.Locale;

/** The NUMBER that holds whatever a format such as {@code $999.99} can read. */
public final class NumberFormats {
  private NumberFormats() {}

  /** The digits after the point. Snowflake itself would take none, and round. */
  public static int scale(Expr format) {
    if (!(format instanceof Expr.Literal constant) || !constant.sql().startsWith("'")) {
      throw noScale("is no constant");
    }
    String elements = constant.sql().replaceAll("\"[^\"]*\"", "").toUpperCase(Locale.ROOT);
    if (elements.matches("(?s).*(TM|EE|AUTO).*")) {
      throw noScale(constant.sql() + " allows any number of digits");
    }
    int scale = 0;
    for (String alternative : elements.split("\\|", -1)) {
      String fraction = alternative.replaceFirst("^[^.D]*", "");
      int digits = fraction.replaceAll("[^09]", "").length();
      scale = Math.max(scale, digits + (alternative.contains("%") ? 2 : 0));
    }
    return scale;
  }

  private static IllegalArgumentException noScale(String why) {
    return new IllegalArgumentException(
        "The format " + why + ", so it gives no scale. Give the precision and the scale too.");
  }
}
