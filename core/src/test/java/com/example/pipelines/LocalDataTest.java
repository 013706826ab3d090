package com.example.pipelines;

import static com.example.support.Snowflake.EMULATOR;
import static dev.snowtag.core.Functions.col;
import static dev.snowtag.core.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.snowtag.core.Column;
import dev.snowtag.core.DataFrame;
import dev.snowtag.core.QueryException;
import dev.snowtag.core.Row;
import dev.snowtag.core.Session;
import dev.snowtag.core.types.DataTypes;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import dev.snowtag.core.types.Variant;
import dev.snowtag.emulator.QueryRequest;
import dev.snowtag.emulator.RequestLog;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalDataTest extends OnEmulator {
  private static final StructType ONE_TEXT =
      StructType.create(new StructField("text", DataTypes.StringType));

  private final TimeZone defaultZone = TimeZone.getDefault();

  record Order(long orderId, String customer, BigDecimal total, LocalDate placedOn) {}

  @BeforeAll
  void leaveUtc() {
    TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
  }

  @AfterAll
  void restoreZone() {
    TimeZone.setDefault(defaultZone);
  }

  @ParameterizedTest(name = "{0} copies")
  @ValueSource(ints = {1, 200})
  void everyTypeSurvivesInSqlAndThroughAStage(int copies) {
    List<EveryType> many =
        Collections.nCopies(copies, EveryType.EDGES).stream().flatMap(List::stream).toList();
    try (RequestLog log = EMULATOR.recordRequests()) {
      DataFrame frame = session.createDataFrame(many, EveryType.class);

      assertThat(log.requests().stream().anyMatch(request -> request.sql().startsWith("PUT")))
          .isEqualTo(copies > 1);
      List<EveryType> back = frame.sort(col("id")).collect(EveryType.class);
      assertThat(back).hasSameSizeAs(many);
      EveryType.assertSame(
          IntStream.range(0, 4).mapToObj(i -> back.get(i * copies)).toList(), EveryType.EDGES);
    }
  }

  @Test
  void rowsOfAResultGoBackUnchanged() {
    DataFrame first = session.createDataFrame(EveryType.EDGES, EveryType.class).cacheResult();

    DataFrame second = session.createDataFrame(first.collect(), first.schema());

    EveryType.assertSame(second.sort(col("id")).collect(EveryType.class), EveryType.EDGES);
  }

  @Test
  void everyTypeSurvivesAsAConstant() {
    EveryType edge = EveryType.EDGES.get(0);
    List<Object> values =
        List.of(
            edge.whole(),
            edge.exact(),
            edge.real(),
            edge.flag(),
            edge.text(),
            edge.bytes(),
            edge.day(),
            edge.time(),
            edge.ntz(),
            edge.ltz(),
            edge.tz(),
            edge.variant(),
            Long.MIN_VALUE,
            0.1f,
            1e300,
            Double.POSITIVE_INFINITY);
    List<Column> columns = new ArrayList<>();
    values.forEach(value -> columns.add(lit(value).as("c" + columns.size())));

    Row row = session.range(1).select(columns.toArray(Column[]::new)).collect()[0];

    for (int i = 0; i < values.size(); i++) {
      assertThat((Object) row.getAs(i, values.get(i).getClass())).isEqualTo(values.get(i));
    }
  }

  @Test
  void nanosecondsAreSent() {
    record Tick(LocalTime time, Instant moment) {}
    Tick tick = new Tick(LocalTime.ofNanoOfDay(1), Instant.ofEpochSecond(0, 2));
    DataFrame frame =
        session
            .createDataFrame(List.of(tick), Tick.class)
            .withColumn("again", lit(tick.moment().plusNanos(1)));

    // The emulator refuses them, so the statement is read from its error.
    assertThatThrownBy(frame::collect)
        .hasMessageContaining("holds microseconds")
        .isInstanceOfSatisfying(
            QueryException.class,
            refusal ->
                assertThat(refusal.getSql().orElseThrow())
                    .contains("00.000000001", "00.000000002", "00.000000003"));
  }

  @Test
  void theClassesOfJavaSqlShowTheSameClockOnTheWayBack() {
    Timestamp timestamp = Timestamp.valueOf("2024-07-01 01:02:03.456789");
    Row row =
        Row.create(
            Date.valueOf("2024-07-01"), Time.valueOf("01:02:03"), timestamp, timestamp, timestamp);
    StructType schema =
        StructType.create()
            .add("day", DataTypes.DateType)
            .add("time", DataTypes.TimeType)
            .add("ntz", DataTypes.TimestampType)
            .add("ltz", DataTypes.TimestampLtzType)
            .add("tz", DataTypes.TimestampTzType);

    Row back = session.createDataFrame(new Row[] {row}, schema).collect()[0];

    assertThat(back.toList()).isEqualTo(row.toList());
  }

  @ParameterizedTest(name = "{0} rows")
  @ValueSource(ints = {300, 15_000})
  void anyTextSurvives(int count) {
    Random random = new Random(count);
    List<String> sent = Stream.generate(() -> anyText(random)).limit(count).toList();

    Row[] back =
        session
            .createDataFrame(sent.stream().map(text -> Row.create(text)).iterator(), ONE_TEXT)
            .collect();

    assertThat(Arrays.stream(back).map(row -> row.getString(0)).toList()).isEqualTo(sent);
  }

  @Test
  void recordsMapToColumnsByName() {
    List<Order> orders =
        List.of(new Order(1, "Ada", new BigDecimal("9.95"), LocalDate.of(2027, 1, 2)));

    DataFrame frame = session.createDataFrame(orders, Order.class);
    List<Order> back = frame.collect(Order.class);

    assertThat(back).isEqualTo(orders);
    assertThat(frame.schema().names())
        .containsExactly("ORDER_ID", "CUSTOMER", "TOTAL", "PLACED_ON");
    assertThat(
            frame
                .withColumn("extra", lit(1))
                .rename("\"orderId\"", col("order_id"))
                .toLocalIterator(Order.class))
        .toIterable()
        .containsExactlyElementsOf(orders);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> frame.drop("total").collect(Order.class))
        .withMessageContaining("Order.total needs one column TOTAL, but there is none");
  }

  @Test
  void listsMapsInnerRecordsAndEnumsSurvive() {
    record Point(int x, BigDecimal y) {}
    record Shape(Thread.State state, List<Point> points, Map<String, Variant> notes) {}
    List<Shape> shapes =
        List.of(
            new Shape(
                Thread.State.NEW,
                List.of(new Point(1, new BigDecimal("0.25"))),
                Map.of("a", new Variant(1))));

    assertThat(session.createDataFrame(shapes, Shape.class).collect(Shape.class)).isEqualTo(shapes);
  }

  @Test
  void fewRowsCostNoRequestAndNoRowsKeepTheirSchema() {
    try (RequestLog log = EMULATOR.recordRequests()) {
      DataFrame empty = session.createDataFrame(List.of(), EveryType.class);

      assertThat(empty.schema().size()).isEqualTo(13);
      assertThat(log.requests()).isEmpty();
      assertThat(empty.collect()).isEmpty();
    }
  }

  @Test
  void aValueThatDoesNotFitIsRefusedWithItsRowAndColumn() {
    StructType schema = StructType.create(new StructField("n", DataTypes.IntegerType, false));

    assertRefused(
        schema, Row.create("1; --"), "Row 2, column N holds the String 1; --, which is no INT.");
    assertRefused(
        schema, Row.create(1.5), "Row 2, column N holds the Double 1.5, which is no INT.");
    assertRefused(
        schema,
        Row.create((Object) null),
        "Row 2, column N holds NULL, but the column is not nullable.");
    assertRefused(schema, Row.create(1, 2), "Row 2 has 2 values, but the schema has 1 columns.");
  }

  private void assertRefused(StructType schema, Row bad, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> session.createDataFrame(new Row[] {Row.create(1), bad}, schema))
        .withMessage(message);
  }

  @Test
  void anUploadNeverCommitsTheOpenTransaction() {
    run("create table ledger (n int)");
    run("begin");
    try {
      run("insert into ledger values (1)");

      assertThat(session.createDataFrame(wideRows(200), ONE_TEXT).count()).isEqualTo(200);
      assertThatIllegalStateException()
          .isThrownBy(() -> session.createDataFrame(wideRows(5000), ONE_TEXT))
          .withMessageContaining("would commit the open transaction");
    } finally {
      run("rollback");
    }
    assertThat(session.table("ledger").count()).isZero();
  }

  @Test
  void anUploadOutlivesARollbackAndGoesWithTheSession() throws SQLException {
    try (Connection connection = EMULATOR.connect()) {
      connection.setAutoCommit(false);
      try (Session borrowed = Session.builder().connection(connection).create()) {
        DataFrame frame = borrowed.createDataFrame(wideRows(200), ONE_TEXT);
        connection.rollback();

        assertThat(frame.count()).isEqualTo(200);
        assertThat(borrowed.sql("show tables like 'SNOWTAG_TEMP%'").collect()).hasSize(1);
      }
      try (Session next = Session.builder().connection(connection).create()) {
        assertThat(next.sql("show tables like 'SNOWTAG_TEMP%'").collect()).isEmpty();
      }
    }
  }

  @Test
  void everyStatementOfAnUploadIsTaggedWithItsCaller() {
    try (RequestLog log = EMULATOR.recordRequests()) {
      session.createDataFrame(wideRows(200), ONE_TEXT);

      assertThat(log.requests())
          .extracting(QueryRequest::parameters)
          .hasSize(4)
          .allSatisfy(
              parameters ->
                  assertThat(parameters.get("QUERY_TAG"))
                      .asString()
                      .contains(
                          "\"action\":\"createDataFrame\"", "everyStatementOfAnUploadIsTagged"));
    }
  }

  /** Half of the characters are those that mean something in SQL or CSV. */
  private static String anyText(Random random) {
    String special = "\"',\\\r\n N";
    StringBuilder text = new StringBuilder();
    for (int length = random.nextInt(12); length > 0; length--) {
      int any = random.nextInt(Character.MAX_CODE_POINT);
      boolean plain = random.nextBoolean() && Character.getType(any) != Character.SURROGATE;
      text.appendCodePoint(plain ? any : special.charAt(random.nextInt(special.length())));
    }
    return random.nextInt(20) == 0 ? null : text.toString();
  }

  private static Row[] wideRows(int count) {
    return Collections.nCopies(count, Row.create("x".repeat(1000))).toArray(Row[]::new);
  }
}
