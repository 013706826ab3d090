package dev.snowtag.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.snowflake.snowpark.internal.analyzer.SqlGenerator;
import dev.snowtag.core.internal.expr.ColumnNames;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Calls each function here and in Snowpark. Equal text means equal meaning and an equal name. */
class SnowparkSpellingTest {
  /** Their SQL differs in form, or by chance. They are tested by value. */
  private static final Set<String> SPELLED_OTHERWISE =
      Set.of("collect_set", "shiftleft", "shiftright", "substring_index", "random");

  private static final Map<Class<?>, Object> SAMPLES =
      Map.of(
          String.class,
          "mm",
          String[].class,
          new String[] {"other"},
          int.class,
          256,
          Integer.class,
          2,
          long.class,
          7L,
          double.class,
          0.5,
          Double.class,
          0.5,
          boolean.class,
          false);

  @Test
  void everyFunctionIsSpelledAsInSnowpark() throws ReflectiveOperationException {
    Method toScala = com.snowflake.snowpark_java.Column.class.getDeclaredMethod("toScalaColumn");
    toScala.setAccessible(true);
    SoftAssertions softly = new SoftAssertions();
    int compared = 0;
    for (Method ours : Functions.class.getMethods()) {
      Class<?>[] types = ours.getParameterTypes();
      if (!Column.class.isAssignableFrom(ours.getReturnType())
          || SPELLED_OTHERWISE.contains(ours.getName())
          || !Arrays.stream(types).allMatch(SnowparkSpellingTest::hasSample)) {
        continue;
      }
      Object[] ourArguments = arguments(types, Functions::col, Column[]::new);
      Object[] theirArguments =
          arguments(
              types,
              com.snowflake.snowpark_java.Functions::col,
              com.snowflake.snowpark_java.Column[]::new);
      Class<?>[] theirTypes = new Class<?>[types.length];
      Arrays.setAll(
          theirTypes, i -> SAMPLES.containsKey(types[i]) ? types[i] : theirArguments[i].getClass());
      Method same = snowparks(ours.getName(), theirTypes);
      if (same == null) {
        continue;
      }
      Object theirs = same.invoke(null, theirArguments);
      String theirSql =
          SqlGenerator.expressionToSql(
              ((com.snowflake.snowpark.Column) toScala.invoke(theirs)).expr());

      String ourText = ColumnNames.inSelect(((Column) ours.invoke(null, ourArguments)).expr());
      softly.assertThat(plain(ourText)).as("%s", ours).isEqualTo(plain(theirSql));
      compared++;
    }
    softly.assertAll();
    assertThat(compared).isGreaterThan(280);
  }

  /** Null for a form that came after the version of Snowpark that the tests have. */
  private static Method snowparks(String name, Class<?>[] types) {
    try {
      return com.snowflake.snowpark_java.Functions.class.getMethod(name, types);
    } catch (NoSuchMethodException later) {
      return null;
    }
  }

  private static boolean hasSample(Class<?> type) {
    return type == Column.class || type == Column[].class || SAMPLES.containsKey(type);
  }

  private static <C> Object[] arguments(
      Class<?>[] types, Function<String, C> col, IntFunction<C[]> array) {
    List<Object> arguments = new ArrayList<>();
    for (Class<?> type : types) {
      C column = col.apply("c" + arguments.size());
      Object columns =
          type == Column.class ? column : List.of(column, col.apply("more")).toArray(array);
      arguments.add(SAMPLES.getOrDefault(type, columns));
    }
    return arguments.toArray();
  }

  private static String plain(String sql) {
    return sql.strip().replace("\"", "").toUpperCase(Locale.ROOT);
  }
}
