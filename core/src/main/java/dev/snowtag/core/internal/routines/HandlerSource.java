package dev.snowtag.core.internal.routines;

import static java.util.stream.Collectors.joining;

import dev.snowtag.core.internal.handler.RoutineTypes;
import dev.snowtag.core.internal.packaging.Packager;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Writes the Java class that Snowflake compiles and calls. It hands each call to the function. */
final class HandlerSource {
  static final String CLASS = "SnowtagHandler";
  static final String METHOD = "call";

  private static final String CLASS_TEXT =
      """
      import java.io.*;
      import java.util.function.*;
      import java.util.stream.Stream;

      public class %1$s {
      %2$s
        private static volatile byte[] serialized;

        @SuppressWarnings("unchecked")
        private static <T> T load() {
          try {
            if (serialized == null) {
              try (InputStream in = %1$s.class.getResourceAsStream("/%3$s")) {
                serialized = in.readAllBytes();
              }
            }
            return (T) new ObjectInputStream(new ByteArrayInputStream(serialized)).readObject();
          } catch (IOException | ClassNotFoundException | NoClassDefFoundError e) {
            throw new IllegalStateException(
                "Cannot load the function. Session.addDependency adds missing classes. " + e, e);
          }
        }
      }
      """;

  private static final String SCALAR_TEXT =
      """
        private final Function<Object[], Object> function = load();

        public %1$s %2$s(%3$s) {
          return (%1$s) function.apply(new Object[] {%4$s});
        }
      """;

  /** Snowflake may give one handler several partitions, so each loads the function afresh. */
  private static final String TABLE_TEXT =
      """
        private Function<Object[], Stream<Object[]>> function;

        public static class Output {
      %s
          Output(Object[] row) {
      %s    }
        }

        public static Class<?> getOutputClass() {
          return Output.class;
        }

        public Stream<Output> process(%s) {
          if (function == null) {
            function = load();
          }
          return function.apply(new Object[] {%s}).map(Output::new);
        }

        @SuppressWarnings("unchecked")
        public Stream<Output> endPartition() {
          Object ended = function == null ? load() : function;
          function = null;
          return ((Supplier<Stream<Object[]>>) ended).get().map(Output::new);
        }
      """;

  /** Snowpark's own handlers have the last step under both of its names. */
  private static final String AGGREGATE_TEXT =
      """
        private final BiFunction<String, Object[], Object> function = load();

        public Serializable initialize() {
          return (Serializable) function.apply("initialize", new Object[0]);
        }

        public Serializable accumulate(Serializable state%2$s) {
          return (Serializable) function.apply("accumulate", new Object[] {state, %3$s});
        }

        public Serializable merge(Serializable one, Serializable other) {
          return (Serializable) function.apply("merge", new Object[] {one, other});
        }

        public %1$s finish(Serializable state) {
          return (%1$s) function.apply("terminate", new Object[] {state});
        }

        public %1$s terminate(Serializable state) {
          return finish(state);
        }
      """;

  private HandlerSource() {}

  static String aggregate(List<DataType> inputs, DataType output) {
    String comma = inputs.isEmpty() ? "" : ", ";
    return inClass(
        AGGREGATE_TEXT.formatted(java(output), comma + parameters(inputs), arguments(inputs)));
  }

  static String scalar(List<DataType> inputs, DataType output) {
    return inClass(
        SCALAR_TEXT.formatted(java(output), METHOD, parameters(inputs), arguments(inputs)));
  }

  static String procedure(List<DataType> inputs, DataType output) {
    String comma = inputs.isEmpty() ? "" : ", ";
    return inClass(
        SCALAR_TEXT.formatted(
            java(output),
            METHOD,
            "com.snowflake.snowpark_java.Session session" + comma + parameters(inputs),
            "session.jdbcConnection()" + comma + arguments(inputs)));
  }

  static String table(List<DataType> inputs, StructType output) {
    StringBuilder fields = new StringBuilder();
    StringBuilder assignments = new StringBuilder();
    Set<String> names = new HashSet<>();
    for (StructField column : output) {
      // Snowflake matches fields to columns in any case, and no keyword is in upper case.
      String name = column.columnIdentifier().exactName().toUpperCase(Locale.ROOT);
      if (!name.matches("[A-Z]\\w*|_\\w+") || names.contains(name)) {
        throw new IllegalArgumentException(
            "The output column %s becomes a Java field, so it needs a name of letters, digits and"
                    .formatted(column.name())
                + " underscores that differs from the others in more than case.");
      }
      String type = java(column.dataType());
      fields.append("    public %s %s;\n".formatted(type, name));
      assignments.append("      %s = (%s) row[%s];\n".formatted(name, type, names.size()));
      names.add(name);
    }
    return inClass(
        TABLE_TEXT.formatted(fields, assignments, parameters(inputs), arguments(inputs)));
  }

  /** The name of a parameter, in SQL as in Java. */
  static String parameter(int index) {
    return "arg" + (index + 1);
  }

  private static String inClass(String members) {
    return CLASS_TEXT.formatted(CLASS, members, Packager.FUNCTION_RESOURCE);
  }

  private static String parameters(List<DataType> inputs) {
    return IntStream.range(0, inputs.size())
        .mapToObj(i -> java(inputs.get(i)) + " " + parameter(i))
        .collect(joining(", "));
  }

  private static String arguments(List<DataType> inputs) {
    return IntStream.range(0, inputs.size())
        .mapToObj(HandlerSource::parameter)
        .collect(joining(", "));
  }

  private static String java(DataType type) {
    return RoutineTypes.codec(type).handlerClass().getCanonicalName();
  }
}
