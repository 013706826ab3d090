package dev.snowtag.emulator.internal.sql.functions;

import static dev.snowtag.emulator.internal.sql.functions.Arguments.MANY;
import static dev.snowtag.emulator.internal.sql.functions.Arguments.joined;
import static dev.snowtag.emulator.internal.sql.functions.Template.fill;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.SqlType.Kind;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.ArrayList;
import java.util.List;

/** Comparisons, logic, and the functions that choose among their arguments. */
public final class Comparisons {
  private static final int FLOAT_DIGITS = 15;

  private Comparisons() {}

  static void register(Registry registry) {
    registry.add(
        "= <> < <= > >=", 2, 2, call -> compare(call.function(), call.get(0), call.get(1)));
    registry.add(
        "EQUAL_NULL", 2, 2, call -> compare("IS NOT DISTINCT FROM", call.get(0), call.get(1)));
    registry.add("BETWEEN", 3, 3, Comparisons::between);
    registry.add("IN", 2, MANY, Comparisons::in);
    registry.add("AND OR", 1, MANY, Comparisons::logic);
    registry.add("CASE", 3, MANY, call -> choose(call.values()));
    registry.add("IFF", 3, 3, call -> choose(call.values()));
    registry.add("DECODE", 3, MANY, Comparisons::decode);
    registry.add("COALESCE", 2, MANY, call -> coalesce(call.values()));
    registry.add("NVL IFNULL", 2, 2, call -> coalesce(call.values()));
    registry.add(
        "ZEROIFNULL", 1, 1, call -> coalesce(List.of(Casts.numeric(call.get(0)), Value.of(0))));
    registry.add("NULLIFZERO", 1, 1, call -> nullIf(Casts.numeric(call.get(0)), Value.of(0)));
    registry.add("NULLIF", 2, 2, call -> nullIf(call.get(0), call.get(1)));
    registry.add(
        "NVL2",
        3,
        3,
        call ->
            choose(
                List.of(
                    fill(SqlType.BOOLEAN, "($1 IS NULL)", call.get(0)), call.get(2), call.get(1))));
    registry.add(
        "GREATEST LEAST GREATEST_IGNORE_NULLS LEAST_IGNORE_NULLS", 1, MANY, Comparisons::extreme);
  }

  /** What DuckDB must sort by to get Snowflake's order. */
  public static Value sortKey(Value value) {
    return switch (value.type().kind()) {
      case GEOGRAPHY, GEOMETRY ->
          throw SqlError.unsupported("comparing values of type " + value.type());
      case VARIANT -> fill(value.type(), "sf_variant_order($1)", value);
      case TIMESTAMP_TZ -> Timestamps.instant(value);
      default -> value;
    };
  }

  /** Whether equal values of its type may be stored differently. */
  public static boolean hasEqualityKey(Value value) {
    return !equalityKey(value).equals(value);
  }

  /** What DuckDB must compare to find the values that Snowflake takes for equal. */
  public static Value equalityKey(Value value) {
    return switch (value.type().kind()) {
      case GEOGRAPHY, GEOMETRY ->
          throw SqlError.unsupported("comparing values of type " + value.type());
      case VARIANT -> comparable(value);
      case TIMESTAMP_TZ -> Timestamps.instant(value);
      default -> value;
    };
  }

  /** The values in a form in which DuckDB compares them as Snowflake does. */
  public static List<Value> keys(List<Value> values, boolean ordered) {
    if (values.stream().allMatch(value -> value.type().is(Kind.NUMBER))) {
      return values;
    }
    if (isVariantBesideLongNumber(values)) {
      return values.stream().map(Comparisons::exactKey).toList();
    }
    // A variant beside a plain value is read as that value's kind.
    boolean besideNumber = values.stream().anyMatch(value -> value.type().isNumeric());
    SqlType plain =
        besideNumber
            ? SqlType.FLOAT
            : CommonType.of(
                values.stream().filter(value -> !value.type().is(Kind.VARIANT)).toList());
    SqlType reading = plain.is(Kind.VARCHAR) ? SqlType.VARCHAR : plain;
    List<Value> read =
        values.stream()
            .map(value -> value.type().is(Kind.VARIANT) ? Casts.cast(value, reading) : value)
            .toList();
    return Casts.unify(read).stream()
        .map(
            value ->
                ordered
                    ? sortKey(value)
                    : value.type().isSemiStructured() ? comparable(value) : equalityKey(value))
        .toList();
  }

  private static Value comparable(Value variant) {
    return fill(variant.type(), "sf_comparable($1)", variant);
  }

  private static boolean isVariantBesideLongNumber(List<Value> values) {
    List<SqlType> types = values.stream().map(Value::type).distinct().toList();
    return types.contains(SqlType.VARIANT)
        && !types.contains(SqlType.FLOAT)
        && types.stream().anyMatch(type -> type.is(Kind.NUMBER) && type.precision() > FLOAT_DIGITS);
  }

  /** Reads it as a number, with the digits that a FLOAT lacks, such as those of a 64-bit ID. */
  private static Value exactKey(Value value) {
    Value text =
        value.type().is(Kind.VARIANT)
            ? fill(SqlType.VARCHAR, "trim(nullif(sf_number_text($1), 'null'), '\"')", value)
            : Casts.cast(value, SqlType.VARCHAR);
    if (!value.type().is(Kind.NUMBER)) {
      // The cast to FLOAT reads a boolean, and fails for what is no number.
      String digits =
          "CASE WHEN TRY_CAST($1 AS DOUBLE) IS NULL THEN CAST($2 AS VARCHAR) ELSE $1 END";
      text = fill(SqlType.VARCHAR, digits, text, Casts.coerce(value, SqlType.FLOAT));
    }
    return fill(SqlType.OBJECT, "sf_number_order($1)", text);
  }

  /** A comparison for the top of a WHERE or ON clause, where DuckDB can join on it. */
  public static Value predicate(String operator, Value left, Value right) {
    return fill(
        SqlType.BOOLEAN,
        "($1 " + operator + " $2)",
        keys(List.of(left, right), isOrdered(operator)));
  }

  public static boolean isOperator(String name) {
    return name.equals("=") || name.equals("<>") || isOrdered(name);
  }

  /**
   * A comparison as a value. DuckDB 2.0.0 on ARM gives wrong booleans for two columns of 128 bits,
   * which any NUMBER may be, unless it is choosing rows, as it does in a WHEN.
   */
  private static Value compare(String operator, Value left, Value right) {
    List<Value> keys = keys(List.of(left, right), isOrdered(operator));
    return isOperator(operator) && areNumberColumns(keys)
        ? fill(
            SqlType.BOOLEAN,
            "CASE WHEN $1 "
                + operator
                + " $2 THEN true WHEN $1 IS NOT NULL AND $2 IS NOT NULL THEN false END",
            keys)
        : predicate(operator, left, right);
  }

  private static boolean isOrdered(String operator) {
    return List.of("<", "<=", ">", ">=").contains(operator);
  }

  /** Whether the first and any other are numbers that may differ from row to row. */
  private static boolean areNumberColumns(List<Value> values) {
    return values.stream()
            .allMatch(value -> value.type().is(Kind.NUMBER) || value.type().is(Kind.NULL))
        && values.get(0).constant() == null
        && values.stream()
            .skip(1)
            .anyMatch(value -> value.type().is(Kind.NUMBER) && value.constant() == null);
  }

  private static Value between(Arguments call) {
    List<Value> keys = keys(call.values(), true);
    return areNumberColumns(keys)
        ? Functions.call(
            "AND", compare(">=", keys.get(0), keys.get(1)), compare("<=", keys.get(0), keys.get(2)))
        : range(call.values());
  }

  /** BETWEEN as a {@link #predicate}. */
  public static Value range(List<Value> operands) {
    return fill(SqlType.BOOLEAN, "($1 BETWEEN $2 AND $3)", keys(operands, true));
  }

  public static Value coalesce(List<Value> values) {
    List<Value> unified = Casts.unify(values);
    return new Value("coalesce(" + joined(unified, ", ") + ")", unified.get(0).type());
  }

  /** CASE: each condition and its result, then the result if none holds. */
  private static Value choose(List<Value> arguments) {
    List<Value> results = new ArrayList<>();
    for (int i = 1; i < arguments.size(); i += 2) {
      results.add(arguments.get(i));
    }
    results.add(arguments.get(arguments.size() - 1));
    results = Casts.unify(results);
    StringBuilder sql = new StringBuilder("CASE");
    for (int i = 0; i < results.size() - 1; i++) {
      sql.append(" WHEN ").append(Casts.coerce(arguments.get(2 * i), SqlType.BOOLEAN).sql());
      sql.append(" THEN ").append(results.get(i).sql());
    }
    Value otherwise = results.get(results.size() - 1);
    return new Value(sql + " ELSE " + otherwise.sql() + " END", otherwise.type());
  }

  private static Value in(Arguments call) {
    List<Value> keys = keys(call.values(), false);
    if (areNumberColumns(keys)) {
      return logic(
          new Arguments(
              "OR", keys.stream().skip(1).map(item -> compare("=", keys.get(0), item)).toList()));
    }
    return new Value(
        "(" + keys.get(0).sql() + " IN (" + joined(keys.subList(1, keys.size()), ", ") + "))",
        SqlType.BOOLEAN);
  }

  private static Value logic(Arguments call) {
    List<Value> operands =
        call.values().stream().map(value -> Casts.coerce(value, SqlType.BOOLEAN)).toList();
    return new Value("(" + joined(operands, " " + call.function() + " ") + ")", SqlType.BOOLEAN);
  }

  private static Value decode(Arguments call) {
    List<Value> arguments = new ArrayList<>();
    for (int i = 1; i + 1 < call.size(); i += 2) {
      arguments.add(compare("IS NOT DISTINCT FROM", call.get(0), call.get(i)));
      arguments.add(call.get(i + 1));
    }
    arguments.add(call.size() % 2 == 0 ? call.get(call.size() - 1) : Value.NULL);
    return choose(arguments);
  }

  private static Value nullIf(Value value, Value unwanted) {
    List<Value> keys = keys(List.of(value, unwanted), false);
    return keys.get(0).sql().equals(value.sql())
        ? fill(value.type(), "nullif($1, $2)", keys)
        : choose(List.of(compare("=", value, unwanted), Value.NULL, value));
  }

  private static Value extreme(Arguments call) {
    List<Value> values = Casts.unify(call.values());
    SqlType type = values.get(0).type();
    if (type.isSemiStructured()) {
      throw call.wrongTypes();
    }
    String function = call.function().startsWith("LEAST") ? "least" : "greatest";
    // DuckDB skips NULLs.
    String template =
        call.function().endsWith("NULLS")
            ? function + "($1, $2)"
            : "CASE WHEN $1 IS NOT NULL AND $2 IS NOT NULL THEN " + function + "($1, $2) END";
    return values.stream().reduce((a, b) -> fill(type, template, a, b)).orElseThrow();
  }
}
