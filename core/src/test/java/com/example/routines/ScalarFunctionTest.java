package com.example.routines;

import static com.example.support.Snowflake.requestsOf;
import static com.example.support.Snowflake.rows;
import static dev.snowtag.core.Functions.col;
import static dev.snowtag.core.Functions.lit;
import static dev.snowtag.core.Functions.udf;
import static dev.snowtag.core.types.DataTypes.BinaryType;
import static dev.snowtag.core.types.DataTypes.BooleanType;
import static dev.snowtag.core.types.DataTypes.ByteType;
import static dev.snowtag.core.types.DataTypes.DateType;
import static dev.snowtag.core.types.DataTypes.DoubleType;
import static dev.snowtag.core.types.DataTypes.FloatType;
import static dev.snowtag.core.types.DataTypes.IntegerType;
import static dev.snowtag.core.types.DataTypes.LongType;
import static dev.snowtag.core.types.DataTypes.ShortType;
import static dev.snowtag.core.types.DataTypes.StringType;
import static dev.snowtag.core.types.DataTypes.TimeType;
import static dev.snowtag.core.types.DataTypes.TimestampLtzType;
import static dev.snowtag.core.types.DataTypes.TimestampType;
import static dev.snowtag.core.types.DataTypes.TimestampTzType;
import static dev.snowtag.core.types.DataTypes.VariantType;
import static dev.snowtag.core.types.DataTypes.createArrayType;
import static dev.snowtag.core.types.DataTypes.createDecimalType;
import static dev.snowtag.core.types.DataTypes.createMapType;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.support.Snowflake;
import dev.snowtag.core.Column;
import dev.snowtag.core.DataFrame;
import dev.snowtag.core.Functions;
import dev.snowtag.core.QueryException;
import dev.snowtag.core.Session;
import dev.snowtag.core.UDFRegistration;
import dev.snowtag.core.UserDefinedFunction;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.Variant;
import dev.snowtag.core.udf.JavaUDF1;
import dev.snowtag.core.udf.JavaUDF10;
import dev.snowtag.emulator.QueryRequest;
import java.io.Serializable;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.util.Strings;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ScalarFunctionTest {
  /** It could not be made inside Snowflake, so this shows that unused static fields stay behind. */
  @AutoClose private static final Session SESSION = Snowflake.newSession();

  private final Object unserialisable = new Object();

  private record Greeting(String word) implements Serializable {
    String to(String name) {
      return word + ", " + name;
    }
  }

  @Test
  void lambdaCarriesItsCapturedValuesButNotInItsDefinition() {
    Map<Long, String> names = Map.of(1L, "secret-one");
    List<QueryRequest> requests =
        requestsOf(
            () ->
                SESSION
                    .udf()
                    .registerTemporary(
                        "name_of", (Long id) -> names.get(id), LongType, StringType));

    assertThat(rows(SESSION.sql("SELECT name_of(1), name_of(2)")))
        .containsExactly("secret-one,null");
    String definition = requests.get(requests.size() - 1).sql();
    assertThat(definition).contains("RUNTIME_VERSION = '17'").doesNotContain("secret");
  }

  @Test
  void methodReferencesAndEveryEndOfTheArities() {
    JavaUDF1<String, String> bound = new Greeting("Hello")::to;
    JavaUDF1<String, String> ofJdk = String::trim;
    JavaUDF10<Long, Long, Long, Long, Long, Long, Long, Long, Long, Long, Long> ten =
        (a, b, c, d, e, f, g, h, i, j) -> a + b + c + d + e + f + g + h + i - j;
    DataType[] longs = Collections.nCopies(10, LongType).toArray(DataType[]::new);
    Column[] oneToTen =
        IntStream.rangeClosed(1, 10).mapToObj(Functions::lit).toArray(Column[]::new);
    Column trimmed =
        SESSION.udf().registerTemporary(ofJdk, StringType, StringType).apply(lit(" Ada "));

    DataFrame result =
        SESSION
            .range(1)
            .select(
                SESSION
                    .udf()
                    .registerTemporary(bound, StringType, StringType)
                    .apply(trimmed)
                    .as("a"),
                SESSION.udf().registerTemporary(ten, longs, LongType).apply(oneToTen).as("b"),
                udf(() -> 7, IntegerType).apply().as("c"));
    assertThat(rows(result)).containsExactly("Hello, Ada,35,7");
  }

  static Stream<Arguments> values() {
    return Stream.of(
        Arguments.of(BooleanType, "TRUE", Boolean.class),
        Arguments.of(ShortType, "-32768", Short.class),
        Arguments.of(IntegerType, "2147483647", Integer.class),
        Arguments.of(LongType, "-9223372036854775808", Long.class),
        Arguments.of(FloatType, "'-inf'", Float.class),
        Arguments.of(DoubleType, "1.2345678901234567e-300", Double.class),
        Arguments.of(
            createDecimalType(38, 10),
            "'-1234567890123456789012345678.0123456789'",
            BigDecimal.class),
        Arguments.of(StringType, "''", String.class),
        Arguments.of(BinaryType, "X'00FF80'", byte[].class),
        Arguments.of(DateType, "'0001-01-01'", Date.class),
        Arguments.of(TimeType, "'23:59:58.123'", Time.class),
        Arguments.of(TimestampType, "'2027-03-14 02:30:00.123456'", Timestamp.class),
        Arguments.of(TimestampLtzType, "'1969-12-31 23:59:59.999999 +05:30'", Timestamp.class),
        Arguments.of(TimestampTzType, "'9999-12-31 23:00:00 -08:00'", Timestamp.class),
        Arguments.of(VariantType, "PARSE_JSON('{\"a\":[1.5,null,\"1\"]}')", Variant.class),
        Arguments.of(
            createArrayType(StringType), "PARSE_JSON('[\"1\",null,\"\"]')", String[].class),
        Arguments.of(
            createArrayType(VariantType), "PARSE_JSON('[1,\"1\",null,{}]')", Variant[].class),
        Arguments.of(
            createMapType(StringType, StringType),
            "PARSE_JSON('{\"a\":\"1\",\"b\":null}')",
            Map.class),
        Arguments.of(
            createMapType(StringType, VariantType),
            "PARSE_JSON('{\"a\":[1],\"b\":\"2\"}')",
            Map.class));
  }

  @ParameterizedTest
  @MethodSource("values")
  void everyTypeAndNullPassThrough(DataType type, String sql, Class<?> seenAs) {
    UserDefinedFunction same =
        SESSION.udf().registerTemporary((Object value) -> seenAs.cast(value), type, type);
    DataFrame values =
        SESSION.sql("SELECT (%s)::%s AS v UNION ALL SELECT NULL".formatted(sql, type.sql()));

    Column back = same.apply(col("v"));
    assertThat(
            rows(values.select(back.equal_null(col("v")).as("same"), back.is_null().as("absent"))))
        .containsExactlyInAnyOrder("true,false", "true,true");
  }

  @Test
  void exceptionComesWithItsMessageAndLine() {
    int line = new Throwable().getStackTrace()[0].getLineNumber() + 1;
    JavaUDF1<String, Integer> parse = text -> Integer.valueOf(text);
    UserDefinedFunction function = SESSION.udf().registerTemporary(parse, StringType, IntegerType);

    assertThatThrownBy(() -> SESSION.range(1).select(function.apply(lit("seven"))).collect())
        .isInstanceOf(QueryException.class)
        .hasMessageContaining("NumberFormatException: For input string: \"seven\"")
        .hasMessageContaining("(ScalarFunctionTest.java:" + line + ")");
  }

  @Test
  void wrongResultAndMissingLibraryAreNamed() {
    UserDefinedFunction wrong = SESSION.udf().registerTemporary(() -> 1, LongType);
    UserDefinedFunction lacking =
        SESSION.udf().registerTemporary(() -> Strings.quote("x"), StringType);

    assertThatThrownBy(() -> SESSION.range(1).select(wrong.apply()).collect())
        .hasMessageContaining("returned a java.lang.Integer, but LongType takes a java.lang.Long");
    assertThatThrownBy(() -> SESSION.range(1).select(lacking.apply()).collect())
        .hasMessageContaining("needs org/assertj/core/util/Strings, which was not uploaded");
  }

  @Test
  void clientRefusesByNameBeforeAnyRequest() {
    long offset = 1;
    List<Thread> workers = List.of(Thread.currentThread());
    UDFRegistration functions = SESSION.udf();

    assertThat(
            requestsOf(
                () -> {
                  assertThatThrownBy(
                          () ->
                              functions.registerTemporary(() -> offset + workers.size(), LongType))
                      .hasMessageContaining(
                          "captures 'workers', and java.lang.Thread is not serialisable");
                  assertThatThrownBy(
                          () ->
                              functions.registerTemporary(
                                  () -> unserialisable.toString(), StringType))
                      .hasMessageContaining("captures 'this'");
                  assertThatThrownBy(() -> functions.registerTemporary(() -> 1, ByteType))
                      .hasMessageContaining("cannot take or return ByteType");
                  assertThatThrownBy(
                          () ->
                              functions.registerTemporary(
                                  (Long a, Long b) -> a, new DataType[] {LongType}, LongType))
                      .hasMessageContaining("takes 2 arguments, but 1 input types");
                  assertThatThrownBy(
                          () ->
                              functions.registerTemporary(
                                  "f(); DROP TABLE t", () -> 1, IntegerType))
                      .hasMessageContaining("not a valid object name");
                }))
        .isEmpty();
  }

  @Test
  void registeringDoesNotCommitAnOpenTransaction() {
    try (Session other = Snowflake.newSession()) {
      other.getSessionStage();
      other.sql("BEGIN").collect();

      assertThatThrownBy(() -> other.udf().registerTemporary(() -> 1, IntegerType))
          .hasMessageContaining("would commit the open transaction");
    }
  }

  @Test
  void permanentFunctionOutlivesItsSessionAndItsCodeIsUploadedOnce() {
    String schema = SESSION.getFullyQualifiedCurrentSchema();
    SESSION.sql("CREATE STAGE code").collect();

    assertThat(uploadsOf(schema, "twice", 2)).hasSize(1);
    assertThat(uploadsOf(schema, "twice_again", 2)).isEmpty();
    assertThat(uploadsOf(schema, "thrice", 3)).hasSize(1);
    assertThat(rows(SESSION.sql("SELECT twice(2), twice_again(3), thrice(4)")))
        .containsExactly("4,6,12");
    assertThat(SESSION.sql("LIST @code").collect())
        .extracting(row -> row.getString(0).replaceFirst("code/my udfs/snowtag/(\\w+)-.*", "$1"))
        .containsExactlyInAnyOrder("classes", "snowtag", "function", "function");
  }

  private static List<QueryRequest> uploadsOf(String schema, String name, long factor) {
    JavaUDF1<Long, Long> times = n -> n * factor;
    try (Session other = Snowflake.newSession()) {
      String stage = "@" + schema + ".code/my udfs";
      return requestsOf(
              () ->
                  other
                      .udf()
                      .registerPermanent(schema + "." + name, times, LongType, LongType, stage))
          .stream()
          .filter(request -> request.sql().startsWith("PUT"))
          .toList();
    }
  }
}
