package com.example.routines;

import static com.example.support.Snowflake.rows;
import static dev.snowtag.core.types.DataTypes.LongType;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.pipelines.OnEmulator;
import com.example.support.Snowflake;
import dev.snowtag.core.AggregateFunction;
import dev.snowtag.core.Column;
import dev.snowtag.core.Functions;
import dev.snowtag.core.Row;
import dev.snowtag.core.Session;
import dev.snowtag.core.StoredProcedure;
import dev.snowtag.core.TableFunction;
import dev.snowtag.core.UserDefinedFunction;
import dev.snowtag.core.internal.handler.AggregateCall;
import dev.snowtag.core.internal.handler.ScalarCall;
import dev.snowtag.core.internal.handler.TableCall;
import dev.snowtag.core.internal.routines.Declaration;
import dev.snowtag.core.sproc.JavaSProc;
import dev.snowtag.core.sproc.JavaSProc21;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.udaf.JavaUDAF;
import dev.snowtag.core.udf.JavaUDF;
import dev.snowtag.core.udf.JavaUDF22;
import dev.snowtag.core.udtf.JavaUDTF;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each numbered interface, implemented by a function that adds up its arguments. */
class ArityTest extends OnEmulator {
  private static final String SOURCE =
      """
      import dev.snowtag.core.*;
      import dev.snowtag.core.types.*;
      import java.util.stream.Stream;

      public class Sums%1$d {
        public static Object udf = (dev.snowtag.core.udf.JavaUDF%1$d<%2$sLong>) (%3$s) -> %4$s;
        public static Object udtf = new Table();
        public static Object udaf = new Total();
        %5$s

        public static class Table implements dev.snowtag.core.udtf.JavaUDTF%1$d%6$s {
          public Stream<Row> process(%3$s) { return Stream.of(Row.create(%4$s)); }
          public Stream<Row> endPartition() { return Stream.empty(); }
          public StructType outputSchema() { return StructType.create(new StructField("n", DataTypes.LongType)); }
        }

        public static class Total implements dev.snowtag.core.udaf.JavaUDAF%1$d<%2$sLong, Long> {
          public Long initialize() { return 0L; }
          public Long accumulate(Long state%7$s) { return state + %4$s; }
          public Long merge(Long one, Long other) { return one + other; }
          public Long terminate(Long state) { return state; }
          public DataType outputType() { return DataTypes.LongType; }
        }
      }
      """;

  private ClassLoader sums;

  @BeforeAll
  void compile(@TempDir Path folder) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", folder.toString()));
    for (int n = 0; n <= 22; n++) {
      String types = "Long, ".repeat(n);
      String parameters = IntStream.range(0, n).mapToObj(i -> ", Long a" + i).collect(joining());
      String sum = IntStream.range(0, n).mapToObj(i -> " + a" + i).collect(joining("", "0L", ""));
      String procedure =
          "public static Object sproc = (dev.snowtag.core.sproc.JavaSProc%d<%sLong>) (Session s%s) -> %s;"
              .formatted(n, types, parameters, sum);
      String source =
          SOURCE.formatted(
              n,
              types,
              parameters.replaceFirst(", ", ""),
              sum,
              n < 22 ? procedure : "",
              n == 0 ? "" : "<" + types.replaceFirst(", $", ">"),
              parameters);
      arguments.add(Files.writeString(folder.resolve("Sums" + n + ".java"), source).toString());
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(new String[0])))
        .isZero();
    sums =
        new URLClassLoader(
            new java.net.URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
  }

  private Object function(String kind, int arity) throws ReflectiveOperationException {
    return sums.loadClass("Sums" + arity).getField(kind).get(null);
  }

  private static Object[] upTo(int arity) {
    return java.util.stream.LongStream.rangeClosed(1, arity).boxed().toArray();
  }

  private static DataType[] longs(int arity) {
    return Collections.nCopies(arity, LongType).toArray(new DataType[0]);
  }

  @Test
  @SuppressWarnings({"unchecked", "rawtypes"})
  void theLongestFormsRunInSnowflake() throws ReflectiveOperationException {
    Column[] values = Arrays.stream(upTo(22)).map(Functions::lit).toArray(Column[]::new);
    UserDefinedFunction scalar =
        session.udf().registerTemporary((JavaUDF22) function("udf", 22), longs(22), LongType);
    TableFunction table = session.udtf().registerTemporary((JavaUDTF) function("udtf", 22));
    AggregateFunction total = session.udaf().registerTemporary((JavaUDAF) function("udaf", 22));
    StoredProcedure procedure =
        session.sproc().registerTemporary((JavaSProc21) function("sproc", 21), longs(21), LongType);

    assertThat(rows(session.range(1).select(scalar.apply(values)))).containsExactly("253");
    assertThat(rows(session.tableFunction(table, values))).containsExactly("253");
    assertThat(rows(session.range(2).agg(total.apply(values)))).containsExactly("506");
    assertThat(rows(session.storedProcedure(procedure, upTo(21)))).containsExactly("231");
  }

  @Test
  @SuppressWarnings("unchecked")
  void everyFormGetsItsArgumentsFromItsHandler() throws ReflectiveOperationException {
    for (int n = 0; n <= 22; n++) {
      long sum = n * (n + 1L) / 2;
      Object scalar =
          Declaration.scalar((JavaUDF) function("udf", n), List.of(longs(n)), LongType).call();
      Object table =
          Declaration.table((JavaUDTF) function("udtf", n), row -> ((Row) row).toList().toArray())
              .call();
      Object total = Declaration.aggregate((JavaUDAF) function("udaf", n)).call();
      Object[] withState = Stream.concat(Stream.of(1L), Stream.of(upTo(n))).toArray();

      assertThat(((ScalarCall) scalar).apply(upTo(n))).isEqualTo(sum);
      assertThat(((TableCall) table).apply(upTo(n)).map(row -> row[0])).containsExactly(sum);
      assertThat(((AggregateCall) total).apply("accumulate", withState)).isEqualTo(sum + 1);
      if (n < 22) {
        assertThat(session.sproc().runLocally((JavaSProc) function("sproc", n), upTo(n)))
            .isEqualTo(sum);
      }
    }
  }

  /** Each gets as far as its first statement, which shows that it passed its types on. */
  @Test
  void everyOverloadRegistersItsFunction() throws ReflectiveOperationException {
    int called = 0;
    try (Session current = Snowflake.newSession();
        var refusal = Snowflake.EMULATOR.refuse(request -> true)) {
      for (Object owner : List.of(current.udf(), current.sproc(), Functions.class)) {
        for (Method method :
            (owner instanceof Class<?> type ? type : owner.getClass()).getMethods()) {
          if (method.getName().matches("register.*|udf")) {
            Object[] arguments = argumentsOf(method);
            assertThatThrownBy(() -> method.invoke(owner, arguments))
                .cause()
                .as("%s", method)
                .hasMessageContaining("CURRENT_TRANSACTION");
            called++;
          }
        }
      }
    }
    assertThat(called).isEqualTo(4 * 23 + 3 * 22);
  }

  private Object[] argumentsOf(Method method) throws ReflectiveOperationException {
    List<Object> arguments = new ArrayList<>();
    int arity = 0;
    for (Class<?> type : method.getParameterTypes()) {
      if (type.isInterface()) {
        arity = Integer.parseInt(type.getName().replaceAll("\\D", ""));
        arguments.add(function(type.getPackageName().replaceAll(".*\\.", ""), arity));
      } else {
        arguments.add(
            Map.of(
                    String.class,
                    "name",
                    DataType.class,
                    LongType,
                    DataType[].class,
                    longs(arity),
                    boolean.class,
                    true)
                .get(type));
      }
    }
    return arguments.toArray();
  }
}
