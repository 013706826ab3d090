package dev.snowtag.emulator.internal.files.load;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Functions;
import java.util.regex.Pattern;

/**
 * The built-in functions that Snowflake documents for the SELECT of a load, and the clock, which
 * published scripts read there.
 */
final class CopyFunctions {
  private static final Pattern DOCUMENTED =
      Pattern.compile(
          """
          (?x) AND | OR | NOT | CASE | IN | I?LIKE | BETWEEN | IFF | IFNULL | NULLIF | NVL2? | EQUAL_NULL
          | (TRY_)?TO_(BINARY|BOOLEAN|DATE|DECIMAL|DOUBLE|NUMBER|NUMERIC|TIME|TIMESTAMP\\w*) | DATE | TIME
          | TO_(ARRAY|CHAR|GEOGRAPHY|GEOMETRY|OBJECT|VARCHAR|VARIANT) | CONVERT_TIMEZONE | CURRENT_(DATE|TIME|TIMESTAMP) | CEIL | FLOOR | RANDOM | UUID_STRING
          | ASCII | UNICODE | CHA?R | CONCAT | LEN(GTH)? | [LR]PAD | [LR]?TRIM | (STARTS|ENDS)WITH | REVERSE
          | (REGEXP_)?(REPLACE|SUBSTR) | SUBSTRING | SPLIT(_PART)? | MD5(_HEX)? | HEX_ENCODE
          | (TRY_)?HEX_DECODE_STRING | ARRAY_(CONSTRUCT|SIZE) | OBJECT_CONSTRUCT | GET(_PATH)? | XMLGET
          | CHECK_(JSON|XML) | PARSE_(IP|JSON|URL|XML)
          | IS_(ARRAY|BOOLEAN|DECIMAL|INTEGER|NULL_VALUE|OBJECT|TIME|TIMESTAMP\\w*)
          """);

  private CopyFunctions() {}

  /** Refuses any other, given the name before an opening parenthesis. A user's function passes. */
  static void check(String name) {
    if ((Functions.exists(name) || name.startsWith("CURRENT_"))
        && !DOCUMENTED.matcher(name).matches()) {
      throw SqlError.unsupported(
          name + " in a COPY transformation, which Snowflake does not document");
    }
  }
}
