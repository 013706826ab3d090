package dev.snowtag.emulator.internal.routine;

import static java.util.stream.Collectors.joining;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.sql.Translator;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Casts;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A routine at one place in one statement.
 *
 * @param values the arguments, in the order of the parameters
 */
record Invocation(Routine routine, List<Value> values) {
  /** Picks the overload that needs the fewest conversions, and holds it for the statement. */
  static Invocation of(
      List<Routine> overloads,
      List<Value> positional,
      Map<String, Value> named,
      Execution execution) {
    Routine best = null;
    List<Value> values = List.of();
    int lowestCost = Integer.MAX_VALUE;
    for (Routine routine : overloads) {
      List<Column> parameters = routine.definition().parameters();
      List<Value> ordered = inOrder(routine.definition(), positional, named, execution);
      if (ordered != null && cost(parameters, ordered) < lowestCost) {
        best = routine;
        values = ordered;
        lowestCost = cost(parameters, ordered);
      }
    }
    if (best == null) {
      String given =
          Stream.concat(positional.stream().map(Value::type), named.keySet().stream())
              .map(Object::toString)
              .collect(joining(", "));
      throw SqlError.compilation(
          ErrorCode.INVALID_ARGUMENT_TYPES,
          "Invalid argument types for function '%s': (%s)"
              .formatted(overloads.get(0).definition().name().name(), given));
    }
    best.holdFor(execution);
    return new Invocation(best, values);
  }

  JavaRoutine javaRoutine() {
    return (JavaRoutine) routine;
  }

  /** A DuckDB expression for the text of each argument, as a Java handler takes it. */
  List<String> texts() {
    List<Column> parameters = routine.definition().parameters();
    return IntStream.range(0, values.size())
        .mapToObj(i -> DuckText.encode(Casts.coerce(values.get(i), parameters.get(i).type())))
        .toList();
  }

  /** A DuckDB list of those texts. */
  String textList() {
    return "CAST([" + String.join(", ", texts()) + "] AS VARCHAR[])";
  }

  /** Null unless the arguments, with the defaults, fill exactly the routine's parameters. */
  private static @Nullable List<Value> inOrder(
      Definition routine, List<Value> positional, Map<String, Value> named, Execution execution) {
    List<Value> values = new ArrayList<>(positional);
    Map<String, Value> unused = new HashMap<>(named);
    for (Column parameter : routine.parameters().stream().skip(positional.size()).toList()) {
      Value value = unused.remove(parameter.name());
      String fallback = routine.defaults().get(parameter.name());
      if (value == null && fallback != null) {
        value = Translator.expression(new TokenCursor(fallback), execution.context());
      } else if (value == null) {
        return null;
      }
      values.add(value);
    }
    return unused.isEmpty() && values.size() == routine.parameters().size() ? values : null;
  }

  private static int cost(List<Column> parameters, List<Value> values) {
    int cost = 0;
    for (int i = 0; i < values.size(); i++) {
      SqlType wanted = parameters.get(i).type();
      SqlType given = values.get(i).type();
      boolean related =
          (wanted.isNumeric() && given.isNumeric())
              || (wanted.isTimestamp() && given.isTimestamp())
              || (wanted.isSemiStructured() && given.isSemiStructured());
      cost += wanted.is(given.kind()) ? 0 : related ? 1 : 2;
    }
    return cost;
  }
}
