package dev.snowtag.emulator.internal.sql.functions;

import static dev.snowtag.emulator.internal.sql.functions.Template.fill;

import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;

/**
 * Keeps every digit of a variant's fractions. DuckDB's JSON functions round a fraction to a DOUBLE,
 * but copy a number that is too large for one. So a long or tiny fraction is stored with a huge
 * exponent as a mark, which comes off wherever a variant becomes text or a number.
 */
public final class Fractions {
  /** The macros in {@code macros.sql} that add and remove it spell it too. */
  private static final String MARK = "E+0999";

  private Fractions() {}

  /** JSON text as a variant. */
  public static Value marked(String json) {
    return fill(SqlType.VARIANT, "CAST(sf_marked($1) AS JSON)", new Value(json, SqlType.VARCHAR));
  }

  /** A variant as JSON text. */
  public static Value unmarked(Value variant) {
    return fill(SqlType.VARCHAR, "sf_json_text($1)", variant);
  }

  /** A number as it was written, from one in a stored variant. */
  public static String unmarked(String number) {
    return number.replace(MARK, "");
  }
}
