package dev.snowtag.core.internal.jdbc;

import dev.snowtag.core.types.StructType;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A row with which PUT, GET, COPY, LIST or SHOW reports. Its columns vary with the outcome. */
public final class ReportRow {
  private final StructType schema;
  private final @Nullable Object[] values;

  ReportRow(StructType schema, @Nullable Object[] values) {
    this.schema = schema;
    this.values = values;
  }

  public @Nullable Object[] values() {
    return values;
  }

  /** Empty where the column is missing or NULL. */
  public String text(String column) {
    for (int i = 0; i < values.length; i++) {
      if (schema.get(i).columnIdentifier().exactName().equalsIgnoreCase(column)) {
        return Objects.toString(values[i], "");
      }
    }
    return "";
  }

  /** Zero where the column is missing or NULL. */
  public long count(String column) {
    String text = text(column);
    return text.isEmpty() ? 0 : new BigDecimal(text).longValueExact();
  }
}
