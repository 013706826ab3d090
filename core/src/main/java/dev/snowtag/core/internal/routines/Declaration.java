package dev.snowtag.core.internal.routines;

import static java.util.stream.Collectors.joining;

import dev.snowtag.core.internal.handler.AggregateCall;
import dev.snowtag.core.internal.handler.Codec;
import dev.snowtag.core.internal.handler.Invoker;
import dev.snowtag.core.internal.handler.RoutineTypes;
import dev.snowtag.core.internal.handler.ScalarCall;
import dev.snowtag.core.internal.handler.TableCall;
import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.sproc.JavaSProc;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import dev.snowtag.core.udaf.JavaUDAF;
import dev.snowtag.core.udf.JavaUDF;
import dev.snowtag.core.udtf.JavaUDTF;
import dev.snowtag.sqltext.SqlStrings;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * A function or procedure of any arity, in the one form that is registered.
 *
 * @param call what the generated handler reads back and calls
 * @param returns the SQL after RETURNS
 * @param rights a procedure's EXECUTE AS clause; else empty
 */
public record Declaration(
    Kind kind,
    Serializable call,
    List<DataType> inputs,
    String returns,
    String rights,
    String source) {

  /** The kinds of routine, each with the name of its action in tags. */
  public enum Kind {
    SCALAR("FUNCTION", "registerUDF"),
    TABLE("FUNCTION", "registerUDTF"),
    AGGREGATE("FUNCTION", "registerUDAF"),
    PROCEDURE("PROCEDURE", "registerSProc");

    final String keyword;
    final String action;

    Kind(String keyword, String action) {
      this.keyword = keyword;
      this.action = action;
    }
  }

  public static Declaration scalar(JavaUDF function, List<DataType> inputs, DataType output) {
    Invoker invoker = new Invoker(function, JavaUDF.class, "call");
    ScalarCall call =
        new ScalarCall(
            invoker, codecs(invoker, 0, inputs, RoutineTypes::codec), RoutineTypes.codec(output));
    return new Declaration(
        Kind.SCALAR, call, inputs, output.sql(), "", HandlerSource.scalar(inputs, output));
  }

  public static Declaration procedure(
      JavaSProc function,
      List<DataType> inputs,
      DataType output,
      boolean callersRights,
      Function<ScalarCall, Serializable> withSession) {
    Invoker invoker = new Invoker(function, JavaSProc.class, "call");
    ScalarCall call =
        new ScalarCall(
            invoker,
            codecs(invoker, 1, inputs, RoutineTypes::procedureCodec),
            RoutineTypes.procedureCodec(output));
    return new Declaration(
        Kind.PROCEDURE,
        withSession.apply(call),
        inputs,
        output.sql(),
        callersRights ? "EXECUTE AS CALLER" : "EXECUTE AS OWNER",
        HandlerSource.procedure(inputs, output));
  }

  public static Declaration table(JavaUDTF function, TableCall.RowValues rowValues) {
    Invoker invoker = new Invoker(function, JavaUDTF.class, "process");
    List<DataType> inputs = inputTypes(function, invoker.method().getParameterCount());
    StructType schema = function.outputSchema();
    if (schema.size() == 0) {
      throw new IllegalArgumentException(
          "A table function's outputSchema needs at least one column.");
    }
    List<TableCall.Output> outputs = new ArrayList<>();
    StringJoiner returns = new StringJoiner(", ", "TABLE (", ")");
    for (StructField column : schema) {
      outputs.add(TableCall.Output.of(column.dataType()));
      returns.add(
          Identifiers.quote(column.columnIdentifier().exactName()) + " " + column.dataType().sql());
    }
    TableCall call =
        new TableCall(
            invoker,
            codecs(invoker, 0, inputs, RoutineTypes::codec),
            List.copyOf(outputs),
            rowValues);
    return new Declaration(
        Kind.TABLE, call, inputs, returns.toString(), "", HandlerSource.table(inputs, schema));
  }

  public static Declaration aggregate(JavaUDAF function) {
    Function<String, Invoker> step = name -> new Invoker(function, JavaUDAF.class, name);
    Invoker accumulate = step.apply("accumulate");
    int arity = accumulate.method().getParameterCount() - 1;
    List<DataType> declared = typesOf(function.inputSchema());
    List<DataType> inputs =
        declared.isEmpty()
            ? inferredInputTypes(function.getClass(), "accumulate", 1, arity)
            : declared;
    DataType output = function.outputType();
    AggregateCall call =
        new AggregateCall(
            step.apply("initialize"),
            accumulate,
            step.apply("merge"),
            step.apply("terminate"),
            codecs(accumulate, 1, inputs, RoutineTypes::codec),
            RoutineTypes.codec(output));
    return new Declaration(
        Kind.AGGREGATE, call, inputs, output.sql(), "", HandlerSource.aggregate(inputs, output));
  }

  /** The DDL. Names are safe as they stand; imports and packages are quoted here. */
  public String create(
      String name, boolean temporary, int runtime, List<String> imports, List<String> packages) {
    String parameters =
        IntStream.range(0, inputs.size())
            .mapToObj(i -> HandlerSource.parameter(i) + " " + inputs.get(i).sql())
            .collect(joining(", "));
    String handler =
        HandlerSource.CLASS
            + (kind == Kind.TABLE || kind == Kind.AGGREGATE ? "" : "." + HandlerSource.METHOD);
    return Stream.of(
            "CREATE %s%s %s(%s)"
                .formatted(
                    (temporary ? "TEMPORARY " : "") + (kind == Kind.AGGREGATE ? "AGGREGATE " : ""),
                    kind.keyword,
                    name,
                    parameters),
            "RETURNS " + returns,
            "LANGUAGE JAVA RUNTIME_VERSION = '" + runtime + "'",
            packages.isEmpty() ? "" : "PACKAGES = " + quoted(packages),
            "IMPORTS = " + quoted(imports),
            "HANDLER = '" + handler + "'",
            rights,
            "AS $$\n" + source + "$$")
        .filter(clause -> !clause.isEmpty())
        .collect(joining("\n"));
  }

  /** As DROP takes them after the name. */
  String parameterTypes() {
    return inputs.stream().map(DataType::sql).collect(joining(", ", "(", ")"));
  }

  private static String quoted(List<String> texts) {
    return texts.stream().map(SqlStrings::quote).collect(joining(", ", "(", ")"));
  }

  private static List<Codec> codecs(
      Invoker invoker, int skipped, List<DataType> inputs, Function<DataType, Codec> codec) {
    int arity = invoker.method().getParameterCount() - skipped;
    if (arity != inputs.size()) {
      throw new IllegalArgumentException(
          "The function takes %d arguments, but %d input types were given."
              .formatted(arity, inputs.size()));
    }
    return inputs.stream().map(codec).toList();
  }

  private static List<DataType> inputTypes(JavaUDTF function, int arity) {
    try {
      return typesOf(function.inputSchema());
    } catch (UnsupportedOperationException notOverridden) {
      return inferredInputTypes(function.getClass(), "process", 0, arity);
    }
  }

  private static List<DataType> typesOf(StructType schema) {
    return StreamSupport.stream(schema.spliterator(), false).map(StructField::dataType).toList();
  }

  private static List<DataType> inferredInputTypes(
      Class<?> function, String name, int skipped, int arity) {
    List<List<DataType>> candidates =
        Arrays.stream(function.getMethods())
            .filter(
                method ->
                    method.getName().equals(name) && method.getParameterCount() == skipped + arity)
            .map(
                method ->
                    Arrays.stream(method.getGenericParameterTypes())
                        .skip(skipped)
                        .map(RoutineTypes::of)
                        .filter(Objects::nonNull)
                        .toList())
            .filter(types -> types.size() == arity)
            .distinct()
            .toList();
    if (candidates.size() != 1) {
      throw new IllegalArgumentException(
          "Cannot tell the input types of %s from its %s method. Override inputSchema()."
              .formatted(function.getName(), name));
    }
    return candidates.get(0);
  }
}
