package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Row numbers and random values, computed in the FROM clause. So they can stand where DuckDB takes
 * no window, and are the same wherever an alias repeats them.
 */
final class AddedColumns {
  /** Whether random values are added too, which they cannot be beside an aggregate. */
  final boolean takesRandom;

  private final Translation translation;
  private final List<String> columns = new ArrayList<>();
  private @Nullable Value rowNumber;
  private boolean hasRandom;

  AddedColumns(Translation translation, boolean takesRandom) {
    this.translation = translation;
    this.takesRandom = takesRandom;
  }

  /** Counts from 0. */
  Value rowNumber() {
    if (rowNumber == null) {
      rowNumber = add(new Value("row_number() OVER () - 1", SqlType.number(19, 0)));
    }
    return rowNumber;
  }

  Value random(Value value) {
    hasRandom = true;
    return add(value);
  }

  boolean hasRandom() {
    return hasRandom;
  }

  FromClause addTo(FromClause rows) {
    return columns.isEmpty() ? rows : rows.plus(String.join(", ", columns));
  }

  private Value add(Value value) {
    String name = translation.newName();
    columns.add(value.sql() + " AS " + name);
    return new Value(name, value.type());
  }
}
