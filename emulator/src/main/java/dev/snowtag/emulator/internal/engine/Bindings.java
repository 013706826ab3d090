package dev.snowtag.emulator.internal.engine;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request's bind values, as the driver sent them.
 *
 * @param byName for {@code ?}, names count from "1"
 * @param stage where a large batch's values are instead
 */
public record Bindings(Map<String, Binding> byName, @Nullable String stage) {
  public static final Bindings NONE = new Bindings(Map.of(), null);

  private static final BigInteger NANOS_PER_SECOND = BigInteger.valueOf(1_000_000_000);

  /**
   * One bind's type, and its text in each row.
   *
   * @param array whether it belongs to a batch
   */
  public record Binding(String type, List<@Nullable String> values, boolean array) {
    /** A row's value, of a class that {@link Value#of} takes. */
    public @Nullable Object decode(int row) {
      String text = values.get(row);
      try {
        return text == null ? null : parse(text);
      } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
        throw new SqlError(
            type.equals("FIXED") || type.equals("REAL")
                ? ErrorCode.INVALID_NUMBER
                : ErrorCode.INVALID_TIME_BIND,
            "Bind value '" + text + "' is not recognized as " + type);
      }
    }

    private Object parse(String text) {
      return switch (type) {
        case "TEXT", "ANY" -> text;
        case "FIXED" -> new BigDecimal(text);
        case "REAL" -> Double.valueOf(text);
        case "BOOLEAN" -> text.equalsIgnoreCase("true") || text.equals("1");
        case "BINARY" -> HexFormat.of().parseHex(text);
        case "DATE" ->
            LocalDate.ofInstant(Instant.ofEpochMilli(Long.parseLong(text)), ZoneOffset.UTC);
        case "TIME" -> LocalTime.ofNanoOfDay(Long.parseLong(text));
        case "TIMESTAMP_NTZ" -> LocalDateTime.ofInstant(instant(text), ZoneOffset.UTC);
        case "TIMESTAMP_LTZ" -> instant(text);
        case "TIMESTAMP_TZ" -> {
          String[] parts = text.split(" ", 2);
          int minutes = parts.length == 1 ? 0 : Integer.parseInt(parts[1]) - 1440;
          yield instant(parts[0]).atOffset(ZoneOffset.ofTotalSeconds(minutes * 60));
        }
        default -> throw SqlError.unsupported("binds of type " + type);
      };
    }

    private static Instant instant(String nanos) {
      BigInteger[] parts = new BigInteger(nanos).divideAndRemainder(NANOS_PER_SECOND);
      return Instant.ofEpochSecond(parts[0].longValueExact(), parts[1].longValue());
    }
  }

  public boolean isBatch() {
    return stage != null || byName.values().stream().anyMatch(Binding::array);
  }

  /** The values for the {@code ?} of one statement among several, numbered from 1 again. */
  public Bindings slice(int skipped, int count) {
    Map<String, Binding> rest = new HashMap<>();
    for (int i = 1; i <= count; i++) {
      Binding binding = byName.get(Integer.toString(skipped + i));
      if (binding != null) {
        rest.put(Integer.toString(i), binding);
      }
    }
    return new Bindings(rest, stage);
  }

  /** How many {@code ?} a text has. */
  public static int countIn(String sql) {
    return sql.indexOf('?') < 0
        ? 0
        : (int) Lexer.tokenize(sql).stream().filter(t -> t.kind() == Token.Kind.BIND).count();
  }
}
