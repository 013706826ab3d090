package com.example.routines;

import static com.example.support.Snowflake.requestsOf;
import static com.example.support.Snowflake.rows;
import static dev.snowtag.core.Functions.col;
import static dev.snowtag.core.Functions.lit;
import static dev.snowtag.core.Functions.sum;
import static dev.snowtag.core.Functions.udf;
import static dev.snowtag.core.types.DataTypes.LongType;
import static dev.snowtag.core.types.DataTypes.StringType;
import static dev.snowtag.core.types.DataTypes.TimestampType;
import static dev.snowtag.core.types.DataTypes.VariantType;
import static dev.snowtag.core.types.DataTypes.createArrayType;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.support.Snowflake;
import dev.snowtag.core.Column;
import dev.snowtag.core.DataFrame;
import dev.snowtag.core.SaveMode;
import dev.snowtag.core.Session;
import dev.snowtag.core.StoredProcedure;
import dev.snowtag.core.UserDefinedFunction;
import dev.snowtag.core.sproc.JavaSProc0;
import dev.snowtag.core.sproc.JavaSProc1;
import dev.snowtag.core.sproc.JavaSProc2;
import dev.snowtag.core.types.DataType;
import dev.snowtag.core.types.Variant;
import dev.snowtag.emulator.QueryRequest;
import dev.snowtag.tags.Tag;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredProcedureTest {
  @AutoClose private static final Session SESSION = Snowflake.newSession();

  private static Long fill(Session session, String table, Variant[] values) {
    try (Tag step = Tag.named("fill").run("run-7").open()) {
      session.range(values.length).write().mode(SaveMode.Overwrite).saveAsTable(table);
      return session.table(table).count() + values[0].asLong();
    }
  }

  @Test
  void runsInSnowflakeWithItsOwnTagsAndOnTheClient() {
    JavaSProc2<String, Variant[], Long> fill = StoredProcedureTest::fill;
    DataType[] inputs = {StringType, createArrayType(VariantType)};
    Variant[] values = {new Variant(40), new Variant(true)};
    StoredProcedure procedure = SESSION.sproc().registerTemporary(fill, inputs, LongType);

    List<QueryRequest> requests =
        requestsOf(
            () ->
                assertThat(rows(SESSION.storedProcedure(procedure, "t", values)))
                    .containsExactly("42"));

    assertThat(requests.get(0).sql()).startsWith("CALL");
    assertThat(requests.get(1).sql()).isEqualTo("SELECT CURRENT_QUERY_TAG()");
    assertThat(requests.subList(2, requests.size()))
        .hasSize(4)
        .extracting(request -> new Variant(request.parameters().get("QUERY_TAG")).asMap())
        .allSatisfy(
            tag -> {
              assertThat(tag.get("caller")).hasToString(getClass().getName() + ".fill");
              assertThat(tag.get("scope")).hasToString("fill");
              assertThat(tag.get("run")).hasToString("run-7");
              assertThat(tag).doesNotContainKey("via");
            });
    assertThat(SESSION.sproc().runLocally(fill, "t", values)).isEqualTo(42L);
  }

  @Test
  void ownersRightsCanQueryButNotAlterTheSession() {
    JavaSProc1<String, String> run =
        (session, sql) -> sql == null ? null : session.sql(sql).collect()[0].getString(0);
    SESSION.sql("CREATE STAGE code").collect();
    SESSION.sproc().registerPermanent("as_owner", run, StringType, StringType, "code", false);

    assertThat(rows(SESSION.storedProcedure("as_owner", "SELECT 'it''s'"))).containsExactly("it's");
    assertThat(rows(SESSION.storedProcedure("as_owner", (Object) null))).containsExactly("null");
    assertThatThrownBy(
            () -> SESSION.storedProcedure("as_owner", "ALTER SESSION UNSET QUERY_TAG").collect())
        .hasMessageContaining("Unsupported statement type 'ALTER_SESSION'")
        .hasMessageContaining("(StoredProcedureTest.java:");
  }

  @Test
  void temporaryObjectsNeedCallersRights() {
    JavaSProc0<Long> cached = session -> session.range(3).cacheResult().count();
    SESSION.sproc().registerPermanent("callers_cache", cached, LongType, "@~", true);
    SESSION.sproc().registerPermanent("owners_cache", cached, LongType, "@~", false);

    assertThat(rows(SESSION.storedProcedure("callers_cache"))).containsExactly("3");
    assertThatThrownBy(() -> SESSION.storedProcedure("owners_cache").collect())
        .hasMessageContaining("Unsupported statement type 'temporary TABLE'");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void sessionsOwnTagSurvivesInside(boolean callersRights) {
    JavaSProc0<Long> count = session -> session.range(3).count();
    try (Session session = Snowflake.newSession()) {
      StoredProcedure procedure =
          session.sproc().registerPermanent("counts", count, LongType, "@~", callersRights);
      session.setQueryTag("nightly");

      List<QueryRequest> requests = requestsOf(() -> session.storedProcedure(procedure).collect());

      QueryRequest inner = requests.get(requests.size() - 1);
      assertThat(inner.sql()).startsWith("SELECT count");
      assertThat(inner.parameters().get("QUERY_TAG")).contains("\"prior\":\"nightly\"");
    }
  }

  @Test
  void timestampKeepsItsClockTimeBetweenArgumentLiteralRowAndResult() {
    JavaSProc1<Timestamp, Timestamp> latest =
        (session, given) -> {
          Column noon = lit(LocalDateTime.of(2027, 1, 2, 12, 0));
          DataFrame one = session.range(1).filter(lit(given).equal_to(noon));
          return one.select(noon).collect()[0].getTimestamp(0);
        };
    TimeZone zone = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
    try {
      Timestamp noon = Timestamp.valueOf("2027-01-02 12:00:00");
      StoredProcedure procedure =
          SESSION.sproc().registerTemporary(latest, TimestampType, TimestampType);

      assertThat(SESSION.storedProcedure(procedure, noon).collect()[0].getTimestamp(0))
          .isEqualTo(noon)
          .isEqualTo(SESSION.sproc().runLocally(latest, noon));
    } finally {
      TimeZone.setDefault(zone);
    }
  }

  @Test
  void procedureCanRegisterAFunction() {
    JavaSProc0<Long> sumOfSquares =
        session -> {
          UserDefinedFunction square = udf((Long n) -> n * n, LongType, LongType);
          return session.range(4).agg(sum(square.apply(col("id")))).collect()[0].getLong(0);
        };

    assertThat(
            rows(
                SESSION.storedProcedure(SESSION.sproc().registerTemporary(sumOfSquares, LongType))))
        .containsExactly("14");
  }
}
