package com.example.pipelines;

import static dev.snowtag.core.Functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.example.support.Jvms;
import com.example.support.Snowflake;
import dev.snowtag.core.DataFrame;
import dev.snowtag.core.DataFrameReader;
import dev.snowtag.core.QueryException;
import dev.snowtag.core.Row;
import dev.snowtag.core.SaveMode;
import dev.snowtag.core.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every type comes back exactly from a table and from each kind of file, or is refused. */
class RoundTripTest extends OnEmulator {
  private static final List<String> PLACES = List.of("table", "csv", "json", "parquet");

  record Real(int id, double value) {}

  @Test
  void withArrowResultsOnlyParquetRefusesAndOnlyTimes() {
    // An account that asks for JSON changes nothing.
    run("alter session set jdbc_query_result_format = 'JSON'");

    assertThat(refusals(session))
        .containsExactly("parquet TIME", "parquet NTZ", "parquet LTZ", "parquet TZ");
  }

  @Test
  void withJsonResultsDoublesAreRefusedToo(@TempDir Path directory) throws Exception {
    String output = inJvm(directory, "--limit-modules", "java.se,jdk.crypto.ec");

    assertThat(output)
        .contains(
            "[table REAL, csv REAL, json REAL, parquet REAL, parquet TIME, parquet NTZ, parquet LTZ, parquet TZ]");
  }

  @Test
  void theFlagThatOpensNioChangesNothing(@TempDir Path directory) throws Exception {
    assertThat(
            inJvm(directory, "--add-opens=java.base/java.nio=ALL-UNNAMED", "-Ddoubles.only=true"))
        .contains("0.30000000000000004");
  }

  @Test
  void randomDoublesKeepEveryBit() {
    Random random = new Random(7);
    List<Real> reals = new ArrayList<>();
    for (double edge :
        new double[] {0.1 + 0.2, 0, 1.5, 1e-4, 1e17, 1e-12, Double.MAX_VALUE, Double.MIN_NORMAL}) {
      reals.add(new Real(reals.size(), edge));
    }
    for (int i = 0; i < 200; i++) {
      reals.add(
          new Real(
              reals.size(),
              i % 2 == 0
                  ? Double.longBitsToDouble(random.nextLong())
                  : random.nextGaussian() * Math.pow(10, i % 23 - 6)));
    }
    DataFrame frame = session.createDataFrame(reals, Real.class);

    for (String place : PLACES) {
      assertThat(through(session, place, frame).sort(col("id")).collect(Real.class))
          .as(place)
          .isEqualTo(reals);
    }
    assertThat(frame.limit(1).async().collect().getResult()[0].getDouble(1)).isEqualTo(0.1 + 0.2);
    assertThat(frame.toLocalIterator().next().getDouble(1)).isEqualTo(0.1 + 0.2);
  }

  @Test
  void doublesInsideAListKeepEveryBitOrAreRefused() {
    record Series(List<Double> values) {}
    List<Series> exact =
        List.of(
            new Series(List.of(1.2345678901234568e-5, -1.2345678901234568e22, 1e-300, 0.1 + 0.2)));
    List<Series> tiny = List.of(new Series(List.of(1.2345678901234569e-105)));

    assertThat(
            through(session, "table", session.createDataFrame(exact, Series.class))
                .collect(Series.class))
        .isEqualTo(exact);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> session.createDataFrame(tiny, Series.class));
  }

  @Test
  void listsMapsAndMillisecondsSurviveEachPlace() {
    record Nested(
        int id, List<String> tags, Map<String, Long> counts, java.time.LocalDateTime at) {}
    List<Nested> rows =
        List.of(
            new Nested(
                1,
                List.of("a", "\\N"),
                Map.of("n", 1L),
                java.time.LocalDateTime.parse("2024-01-02T03:04:05.678")),
            new Nested(2, null, null, null));
    DataFrame frame = session.createDataFrame(rows, Nested.class);

    for (String place : PLACES) {
      assertThat(through(session, place, frame).sort(col("id")).collect(Nested.class))
          .as(place)
          .isEqualTo(rows);
    }
    String folder = newFolder();
    frame.write().parquet(folder);
    session.read().schema(frame.schema()).parquet(folder).copyInto("nested");
    assertThat(session.table("nested").sort(col("id")).collect(Nested.class)).isEqualTo(rows);
  }

  private static List<String> refusals(Session session) {
    DataFrame all = session.createDataFrame(EveryType.EDGES, EveryType.class);
    List<String> columns = List.of(all.schema().names());
    List<String> refusals = new ArrayList<>();
    for (String place : PLACES) {
      // The columns that may be refused go one by one, and the others together.
      List<String> doubtful =
          place.equals("parquet") ? List.of("REAL", "TIME", "NTZ", "LTZ", "TZ") : List.of("REAL");
      assertSame(
          place, session, all, columns.stream().filter(name -> !doubtful.contains(name)).toList());
      for (String column : doubtful) {
        try {
          assertSame(place, session, all, List.of("ID", column));
        } catch (QueryException refusal) {
          refusals.add(place + " " + column);
        }
      }
    }
    return refusals;
  }

  private static void assertSame(
      String place, Session session, DataFrame all, List<String> columns) {
    Row[] back =
        through(session, place, all.select(columns.toArray(new String[0])))
            .sort(col("id"))
            .collect();
    assertThat(back).hasSameSizeAs(EveryType.EDGES);
    for (var component : EveryType.class.getRecordComponents()) {
      String name = component.getName().toUpperCase(Locale.ROOT);
      for (int i = 0; columns.contains(name) && i < back.length; i++) {
        assertThat((Object) back[i].getAs(name, component.getType()))
            .as("%s %s %d", place, name, i)
            .isEqualTo(
                org.assertj.core.util.introspection.FieldSupport.extraction()
                    .fieldValue(component.getName(), Object.class, EveryType.EDGES.get(i)));
      }
    }
  }

  private static DataFrame through(Session session, String place, DataFrame frame) {
    String folder = session.getSessionStage() + "/" + UUID.randomUUID() + "/";
    DataFrameReader reader = session.read().schema(frame.schema());
    switch (place) {
      case "csv" -> {
        frame.write().csv(folder);
        return reader.csv(folder);
      }
      case "json" -> {
        frame.write().json(folder);
        return reader.json(folder);
      }
      case "parquet" -> {
        frame.write().parquet(folder);
        return reader.parquet(folder);
      }
      default -> {
        frame.write().mode(SaveMode.Overwrite).saveAsTable("round_trip");
        return session.table("round_trip");
      }
    }
  }

  private String inJvm(Path directory, String... flags) throws Exception {
    return Jvms.run(
        directory,
        System.getProperty("java.class.path"),
        List.of(flags),
        Program.class,
        Snowflake.EMULATOR.jdbcUrl(),
        session.getFullyQualifiedCurrentSchema());
  }

  static final class Program {
    public static void main(String[] args) {
      try (Session session = Session.builder().config("url", args[0]).create()) {
        session.sql("use schema " + args[1]).collect();
        System.out.println(
            Boolean.getBoolean("doubles.only")
                ? session.sql("select 0.1::double + 0.2::double").collect()[0]
                : refusals(session));
      }
    }
  }
}
