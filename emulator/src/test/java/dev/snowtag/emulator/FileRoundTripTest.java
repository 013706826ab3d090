package dev.snowtag.emulator;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.ShrinkingMode;

/** Whatever a table holds comes back the same from the files that it is unloaded to. */
class FileRoundTripTest {
  private static final String TIMES =
      " time_format = 'HH24:MI:SS.FF9' timestamp_format = 'YYYY-MM-DD HH24:MI:SS.FF9 TZH:TZM'";
  private static final String COLUMNS =
      "id int, text varchar, number number(38,9), real float, bytes binary, flag boolean, day date, clock time, ntz timestamp_ntz";

  @Property(seed = "20270102", tries = 12, shrinking = ShrinkingMode.OFF)
  void throughCsv(@ForAll("rows") List<String> rows, @ForAll("csvFormats") String format)
      throws SQLException {
    try (StagedFiles db = filled(rows)) {
      db.run(
          "create table source as select * replace (real::varchar::float as real), ntz::timestamp_ltz as ltz, convert_timezone('Asia/Kathmandu', ntz::timestamp_ltz) as tz, array_construct(text, id)::variant as v from t",
          "create file format f " + format + TIMES,
          "copy into @s from source file_format = f max_file_size = 2000");
      assertComesBack(db, "file_format = f");
    }
  }

  @Property(seed = "20270102", tries = 4, shrinking = ShrinkingMode.OFF)
  void throughParquet(@ForAll("rows") List<String> rows) throws SQLException {
    try (StagedFiles db = filled(rows)) {
      db.run(
          "create table source as select * replace (ntz::timestamp(3)::timestamp as ntz) from t",
          "copy into @s from source file_format = (type = parquet) header = true");
      String format = "file_format = (type = parquet binary_as_text = false null_if = ())";
      assertComesBack(db, format + " match_by_column_name = case_sensitive");
      db.run(
          "truncate copied",
          "copy into copied from (select $1:ID, $1:TEXT, $1:NUMBER, $1:REAL, $1:BYTES::varchar, $1:FLAG, $1:DAY, $1:CLOCK, $1:NTZ from @s) "
              + format);
      assertSame(db);
    }
  }

  @Property(seed = "20270102", tries = 4, shrinking = ShrinkingMode.OFF)
  void throughJson(@ForAll("rows") List<String> rows) throws SQLException {
    try (StagedFiles db = filled(rows)) {
      db.run(
          "create table source as select id, text, flag, day, array_construct(text, id) as list from t",
          "copy into @s from (select object_construct(*) from source) file_format = (type = json)");
      assertComesBack(
          db, "file_format = (type = json null_if = ()) match_by_column_name = case_sensitive");
    }
  }

  private static StagedFiles filled(List<String> rows) throws SQLException {
    StagedFiles db = new StagedFiles();
    String values =
        IntStream.range(0, rows.size())
            .mapToObj(i -> "(" + i + ", " + rows.get(i) + ")")
            .collect(joining(", "));
    db.run(
        "alter session set timezone = 'Asia/Kolkata'",
        "create table t (" + COLUMNS + ")",
        "insert into t values " + values);
    return db;
  }

  private static void assertComesBack(StagedFiles db, String options) throws SQLException {
    db.run("create table copied like source", "copy into copied from @s " + options);
    assertSame(db);
  }

  /** The first check sees offsets, and the second the digits that the driver does not print. */
  private static void assertSame(StagedFiles db) throws SQLException {
    assertThat(db.rows("select * from copied order by id"))
        .isNotEmpty()
        .isEqualTo(db.rows("select * from source order by id"));
    assertThat(db.rows("select * from source minus select * from copied")).isEmpty();
  }

  @Provide
  Arbitrary<String> csvFormats() {
    return Arbitraries.of(
        "field_optionally_enclosed_by = '\"' null_if = ()",
        "field_optionally_enclosed_by = '''' escape = '\\\\' null_if = () field_delimiter = '||' compression = zstd",
        "empty_field_as_null = false null_if = ('<none>')",
        "empty_field_as_null = false null_if = ('<none>') field_delimiter = '¢' record_delimiter = '\\r\\n' compression = none");
  }

  @Provide
  Arbitrary<List<String>> rows() {
    Arbitrary<Integer> awkward =
        Arbitraries.of("\"',|¢\\N\n\r\t \0\1\2\uFEFF".chars().boxed().toList());
    Arbitrary<Integer> any =
        Arbitraries.integers()
            .between(0, Character.MAX_CODE_POINT)
            .filter(code -> Character.getType(code) != Character.SURROGATE);
    Arbitrary<String> text =
        Arbitraries.oneOf(awkward, awkward, any)
            .map(Character::toString)
            .list()
            .ofMaxSize(8)
            .map(letters -> String.join("", letters).replace("\\", "\\\\").replace("'", "''"));
    BigInteger most = BigInteger.TEN.pow(38).subtract(BigInteger.ONE);
    Arbitrary<LocalDateTime> time =
        Arbitraries.longs()
            .between(0, 7_000_000_000_000_000L)
            .withDistribution(RandomDistribution.uniform())
            .map(micros -> LocalDateTime.of(1950, 1, 1, 0, 0).plus(micros, ChronoUnit.MICROS));
    List<Arbitrary<?>> columns =
        List.of(
            text,
            Arbitraries.bigIntegers()
                .between(most.negate(), most)
                .map(digits -> new BigDecimal(digits, 9).toPlainString()),
            Arbitraries.longs()
                .withDistribution(RandomDistribution.uniform())
                .map(Double::longBitsToDouble),
            Arbitraries.bytes().array(byte[].class).ofMaxSize(4).map(HexFormat.of()::formatHex),
            Arbitraries.of(true, false),
            time.map(LocalDateTime::toLocalDate),
            time.map(DateTimeFormatter.ISO_LOCAL_TIME::format),
            time.map(DateTimeFormatter.ISO_LOCAL_DATE_TIME::format));
    return Combinators.combine(
            columns.stream()
                .map(column -> column.map(value -> "'" + value + "'").injectNull(0.1))
                .toList())
        .as(values -> String.join(", ", values))
        .list()
        .ofSize(40);
  }
}
