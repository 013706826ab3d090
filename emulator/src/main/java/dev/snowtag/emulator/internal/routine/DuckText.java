package dev.snowtag.emulator.internal.routine;

import dev.snowtag.emulator.internal.sql.functions.Casts;
import dev.snowtag.emulator.internal.sql.functions.Nanoseconds;
import dev.snowtag.emulator.internal.sql.functions.VariantNumbers;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;

/**
 * Values cross between DuckDB and Java as text, the one form that its functions take for every
 * type. This is DuckDB's side; {@link ArgumentReaders} and {@link ResultWriters} are Java's.
 */
final class DuckText {
  private DuckText() {}

  /** A DuckDB expression for the value as text. Dates and timestamps count from 1970. */
  static String encode(Value value) {
    String sql = "CAST(" + value.sql() + " AS " + value.type().storage() + ")";
    String plain =
        switch (value.type().kind()) {
          case BINARY -> "hex(" + sql + ")";
          case DATE -> sql + " - DATE '1970-01-01'";
          case TIMESTAMP_NTZ, TIMESTAMP_LTZ -> "epoch_us(" + sql + ")";
          case TIMESTAMP_TZ -> "epoch_us(struct_extract(" + sql + ", 'instant'))";
          case VARIANT, OBJECT, ARRAY, GEOGRAPHY, GEOMETRY -> VariantNumbers.unmarked(value).sql();
          default -> sql;
        };
    return "CAST(" + plain + " AS VARCHAR)";
  }

  /** A DuckDB expression for what a result's text stands for. It evaluates the text once. */
  static String decode(String text, SqlType type) {
    if (type.isSemiStructured()) {
      return VariantNumbers.marked(text).sql();
    } else if (type.isShape()) {
      return Casts.cast(new Value(text, SqlType.VARCHAR), type).sql();
    }
    return type.is(SqlType.Kind.BINARY)
        ? "unhex(" + text + ")"
        : "CAST(" + Nanoseconds.refusedIn(text, type) + " AS " + type.storage() + ")";
  }
}
