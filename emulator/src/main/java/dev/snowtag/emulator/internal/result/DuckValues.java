package dev.snowtag.emulator.internal.result;

import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Struct;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads DuckDB's values as Java objects. */
public final class DuckValues {
  private DuckValues() {}

  /**
   * The query to run in place of this one, for {@link #read}. It gives timestamps as numbers,
   * because DuckDB's driver takes them through the JVM's zone, and so loses its repeated hour.
   */
  public static String readable(String sql, List<Column> columns) {
    if (columns.stream().noneMatch(column -> column.type().isTimestamp())) {
      return sql;
    }
    List<String> values = new ArrayList<>();
    for (Column column : columns) {
      String value = "#" + (values.size() + 1);
      values.add(
          switch (column.type().kind()) {
            case TIMESTAMP_NTZ, TIMESTAMP_LTZ -> "epoch_us(" + value + ")";
            case TIMESTAMP_TZ ->
                "struct_pack(micros := epoch_us((%1$s).instant), minutes := (%1$s).offset_minutes)"
                    .formatted(value);
            default -> value;
          });
    }
    return "SELECT " + String.join(", ", values) + " FROM (" + sql + ")";
  }

  /**
   * A column of a {@link #readable} query's current row: a Boolean, Number, String, byte[],
   * LocalDate or LocalTime; for TIMESTAMP_NTZ, _LTZ and _TZ a LocalDateTime, Instant or
   * OffsetDateTime; for semi-structured types JSON text.
   */
  public static @Nullable Object read(ResultSet row, int column, SqlType type) throws SQLException {
    return switch (type.kind()) {
      case BOOLEAN, NUMBER, FLOAT -> row.getObject(column);
      case NULL, VARCHAR, VARIANT, OBJECT, ARRAY, GEOGRAPHY, GEOMETRY -> row.getString(column);
      case BINARY -> row.getBytes(column);
      case DATE -> row.getObject(column, LocalDate.class);
      case TIME -> row.getObject(column, LocalTime.class);
      case TIMESTAMP_NTZ ->
          row.getObject(column) instanceof Long micros
              ? LocalDateTime.ofInstant(instant(micros), ZoneOffset.UTC)
              : null;
      case TIMESTAMP_LTZ -> row.getObject(column) instanceof Long micros ? instant(micros) : null;
      case TIMESTAMP_TZ -> row.getObject(column) instanceof Struct parts ? withOffset(parts) : null;
    };
  }

  private static @Nullable OffsetDateTime withOffset(Struct struct) throws SQLException {
    Object[] parts = struct.getAttributes();
    return parts[0] instanceof Long micros && parts[1] instanceof Integer minutes
        ? instant(micros).atOffset(ZoneOffset.ofTotalSeconds(minutes * 60))
        : null;
  }

  private static Instant instant(long micros) {
    return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
  }
}
