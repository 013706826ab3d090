package dev.snowtag.emulator.internal.sql.functions;

import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.SqlType.Kind;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Scalar functions by name, each written in Java or as a line of a table. */
final class Registry {
  private static final Pattern LINE = Pattern.compile("(.+?)\\((.*?)\\) (\\S+): (.+)");

  private record Overload(List<String> parameters, String result, String template) {}

  private final Map<String, Function<Arguments, Value>> functions = new HashMap<>();

  @Nullable Function<Arguments, Value> find(String name) {
    return functions.get(name);
  }

  /** Adds a function under each of the names, which have spaces between them. */
  void add(String names, int leastArguments, int mostArguments, Function<Arguments, Value> body) {
    for (String name : names.split(" ", -1)) {
      functions.put(
          name,
          call -> {
            call.requireCount(leastArguments, mostArguments);
            return body.apply(call);
          });
    }
  }

  /**
   * Adds one function for each line of the form {@code NAME|ALIAS(parameter, …) result: template}.
   *
   * <p>A parameter is a type, to which the argument is converted, or {@code any}, {@code numeric},
   * {@code int32}, {@code int64}, {@code rounded} (whether its nearest whole number is not 0) or
   * {@code clock} (a date or time as its wall clock). {@code =sql} after it gives a default. The
   * result is a type, or {@code same} for that of the first argument. Of several lines for one
   * name, the first that fits the arguments wins.
   */
  void addTable(String table) {
    Map<String, List<Overload>> overloads = new HashMap<>();
    for (String line : table.lines().toList()) {
      Matcher parts = LINE.matcher(line);
      if (!parts.matches()) {
        throw new IllegalArgumentException(line);
      }
      List<String> parameters =
          parts.group(2).isEmpty() ? List.of() : List.of(parts.group(2).split(", ", -1));
      overloads
          .computeIfAbsent(parts.group(1).replace('|', ','), unused -> new ArrayList<>())
          .add(new Overload(parameters, parts.group(3), parts.group(4)));
    }
    overloads.forEach(
        (names, choices) -> {
          for (String name : names.split(",", -1)) {
            functions.put(name, call -> apply(choices, call));
          }
        });
  }

  private static Value apply(List<Overload> choices, Arguments call) {
    Overload overload =
        choices.stream()
            .filter(choice -> fits(choice, call))
            .findFirst()
            .orElse(choices.get(choices.size() - 1));
    call.requireCount(required(overload), overload.parameters().size());
    List<Value> values = new ArrayList<>();
    for (String parameter : overload.parameters()) {
      String[] typeAndDefault = parameter.split("=", 2);
      values.add(
          values.size() < call.size()
              ? convert(call.get(values.size()), typeAndDefault[0])
              : new Value(typeAndDefault[1], SqlType.NULL, typeAndDefault[1]));
    }
    SqlType result =
        overload.result().equals("same") ? values.get(0).type() : SqlType.parse(overload.result());
    return Template.fill(result, overload.template(), values);
  }

  private static boolean fits(Overload overload, Arguments call) {
    List<String> parameters = overload.parameters();
    return call.size() >= required(overload)
        && call.size() <= parameters.size()
        && (call.size() == 0
            || parameters.get(0).equals("binary") == call.get(0).type().is(Kind.BINARY));
  }

  private static int required(Overload overload) {
    return (int) overload.parameters().stream().filter(name -> !name.contains("=")).count();
  }

  static Value convert(Value argument, String parameter) {
    return switch (parameter) {
      case "any" -> argument;
      case "numeric" -> Casts.numeric(argument);
      case "int32", "int64" ->
          Template.fill(
              SqlType.INTEGER,
              "CAST($1 AS " + parameter + ")",
              Casts.coerce(argument, SqlType.INTEGER));
      case "rounded" ->
          Casts.coerce(
              argument.type().isNumeric() ? Functions.call("ROUND", argument) : argument,
              SqlType.BOOLEAN);
      case "clock" -> Timestamps.wallClock(Timestamps.temporal(argument));
      case "text" -> Casts.coerce(argument, SqlType.VARCHAR);
      default -> Casts.coerce(argument, SqlType.parse(parameter));
    };
  }
}
