package com.example.frames;

import static com.example.support.Snowflake.rows;
import static dev.snowtag.core.Functions.col;
import static dev.snowtag.core.Functions.lit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.support.Snowflake;
import dev.snowtag.core.DataFrame;
import dev.snowtag.core.QueryException;
import dev.snowtag.core.Row;
import dev.snowtag.core.Session;
import dev.snowtag.core.SessionBuilder;
import dev.snowtag.core.types.Variant;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.sql.Timestamp;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What programs for Snowpark's later versions call, and small things that they rely on. */
class PortedProgramTest extends WithSmallTable {
  @Test
  void isEmptySortAndFieldNames() {
    DataFrame table = session.table("t");

    assertThat(table.isEmpty()).isFalse();
    assertThat(table.filter(col("a").gt(9)).isEmpty()).isTrue();
    assertThat(rows(table.sort("b", "a"))).containsExactly("3,0", "2,20", "1,30");
    assertThat(table.schema().fieldNames()).containsExactly("A", "B");
  }

  @Test
  void showCutsValuesUnlessToldNotTo() {
    DataFrame wide = session.table("t").select(lit("x".repeat(60)).as("text"));

    assertThat(printed(() -> wide.show(false))).contains("x".repeat(60)).hasLineCount(8);
    assertThat(printed(() -> wide.show(1, true)))
        .contains("|" + "x".repeat(47) + "...")
        .hasLineCount(6);
  }

  private static String printed(Runnable work) {
    PrintStream out = System.out;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    System.setOut(new PrintStream(bytes, true, UTF_8));
    try {
      work.run();
    } finally {
      System.setOut(out);
    }
    return bytes.toString(UTF_8);
  }

  @Test
  void valuesPrintAsInSnowpark() {
    Row row = Row.create(1, "a", null, Map.of("k", 2), new String[] {"x"});
    Row zoned = session.sql("select '2024-06-01 12:00:00 +05:45'::timestamp_tz").collect()[0];

    assertThat(row).hasToString("Row[1,\"a\",null,Map(\"k\":2),Array(\"x\")]");
    assertThat(Row.create(1, "a", null).mkString()).isEqualTo("1anull");
    assertThat(Row.create(1, Map.of("k", 2)).mkString("; ")).isEqualTo("1; Map(k -> 2)");
    assertThat(Row.create(1, "a").mkString("<", "|", ">")).isEqualTo("<1|a>");
    assertThat(zoned).hasToString("Row[2024-06-01 12:00:00.0]");
    assertThat(zoned.getTimestamp(0).toInstant()).hasToString("2024-06-01T06:15:00Z");
    assertThat(new Variant(Timestamp.valueOf("2020-01-02 03:04:05")))
        .hasToString("2020-01-02 03:04:05.0");
    assertThat(new Variant("\" 12 \"").asInt()).isEqualTo(12);
    assertThat(new Variant("1:2:3").asTime()).hasToString("01:02:03");
  }

  @Test
  void tableTypeSetsTheKindOfANewTable() {
    session.table("t").write().option("tableType", "temp").saveAsTable("kind_a");
    session
        .table("t")
        .write()
        .mode("overwrite")
        .option("tableType", "Transient")
        .saveAsTable("kind_b");
    session.table("t").write().mode("overwrite").saveAsTable("kind_b");
    session
        .table("t")
        .write()
        .mode("ignore")
        .option("tableType", "temporary")
        .saveAsTable("kind_c");

    assertThat(rows(session.sql("show tables like 'kind%'").sort("\"name\"").select("\"kind\"")))
        .containsExactly("TEMPORARY", "TRANSIENT", "TEMPORARY");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> session.table("t").write().option("tableType", "x").saveAsTable("kind_d"));
  }

  @Test
  void aNameThatEndsInGzGetsNoSecond() throws IOException {
    String file = session.getSessionStage() + "/a.csv.gz";
    session.file().uploadStream(file, new ByteArrayInputStream("1".getBytes(UTF_8)), true);

    try (InputStream in = session.file().downloadStream(file, true)) {
      assertThat(in).hasContent("1");
    }
  }

  @Test
  void anUnknownDatabaseIsRefusedAtLogin() {
    String url = Snowflake.EMULATOR.jdbcUrl().replaceAll("(?i)&(db|database)=[^&]*", "");
    SessionBuilder builder = Session.builder().config("url", url).config("db", "no_such_database");

    assertThatThrownBy(builder::create).hasMessageContaining("Cannot log in");
    try (Session lenient = builder.config("validateDefaultParameters", "false").create()) {
      assertThat(rows(lenient.sql("select 1"))).containsExactly("1");
    }
  }

  @Test
  void snowparksTimeoutApplies() {
    try (Session hurried =
        Session.builder()
            .config("url", Snowflake.EMULATOR.jdbcUrl())
            .config("snowpark_request_timeout_in_seconds", "1")
            .create()) {
      assertThatThrownBy(hurried.sql("select system$wait(30)")::collect)
          .isInstanceOf(QueryException.class)
          .hasMessageContaining("cancel");
    }
  }
}
