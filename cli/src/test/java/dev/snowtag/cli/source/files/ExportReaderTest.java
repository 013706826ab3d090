package dev.snowtag.cli.source.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import dev.snowtag.cli.output.Failure;
import dev.snowtag.cli.output.Progress;
import dev.snowtag.cli.source.HistoryColumn;
import dev.snowtag.cli.source.Period;
import dev.snowtag.cli.source.Scan;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as people save them load as the same rows as a clean one, or are refused by name. */
class ExportReaderTest {
  private static final String HEADER =
      "QUERY_ID,QUERY_TAG,WAREHOUSE_SIZE,START_TIME,EXECUTION_TIME,SESSION_ID,CREDITS_USED_CLOUD_SERVICES\n";
  private static final String ROWS =
      """
      a,"{""team"":""é""}",X-Small,2026-12-03 14:05:09,1200,77,0.5
      b,,2X-Large,2026-12-14 00:30:00,15,77,0
      """;
  private static final String CLEAN = HEADER + ROWS;

  @TempDir Path folder;

  private static String load(Path export, DateOrder order) {
    List<String> rows = new ArrayList<>();
    ExportOptions options = new ExportOptions(ZoneOffset.UTC, order, null);
    try (Progress progress = Progress.on(new PrintWriter(Writer.nullWriter()), false);
        ExportSource source =
            ExportSource.open(export, Period.between(null, null), options, progress)) {
      Scan all = new Scan(EnumSet.allOf(HistoryColumn.class), new TreeSet<>(), List.of(), false);
      source
          .database()
          .forEach(
              """
              SELECT ARRAY_TO_STRING(ARRAY_CONSTRUCT(query_id, start_ms, end_ms, session_id, query_tag,
                execution_time, credits_used_cloud_services::VARCHAR, warehouse_size), ',') AS cells
              FROM %s h ORDER BY query_id
              """
                  .formatted(source.kept(all, false)),
              row -> rows.add(row.text("cells")));
    }
    return String.join("\n", rows);
  }

  private String load(String content) throws IOException {
    return load(Files.writeString(folder.resolve("h.csv"), content), null);
  }

  private static String dated(String first, String second) {
    return CLEAN.replace("2026-12-03 14:05:09", first).replace("2026-12-14 00:30:00", second);
  }

  static Stream<Named<String>> savedForms() {
    String semicolons = CLEAN.replace(',', ';');
    return Stream.of(
        named("Windows", "\uFEFF" + CLEAN.replace("\n", "\r\n")),
        named("old Mac", CLEAN.replace('\n', '\r')),
        named("tabs", CLEAN.replace(',', '\t')),
        named("spaces after commas", CLEAN.replace(",", ", ")),
        named(
            "decimal comma and thousands point",
            "sep=;\n" + semicolons.replace("0.5", "0,5").replace("1200", "1.200")),
        named("thousands space", semicolons.replace("1200", "1\u00a0200")),
        named("thousands comma", CLEAN.replace("1200", "\"1,200\"")),
        named("whole numbers with a point", CLEAN.replace("1200", "1200.0").replace("77", "77.0")),
        named("title", "\"Query history\" of today\n\nExported by,me\n" + CLEAN),
        named("names as words", HEADER.toLowerCase(Locale.ROOT).replace('_', ' ') + ROWS),
        named("blank rows and a total", HEADER + "\n  \n,,,,,,\n" + ROWS + "Total,,,,1215,,0.5\n"),
        named("a code fence and a remark", "```csv\n" + CLEAN + "```\nExported by me\n"),
        named("the header again", CLEAN + HEADER),
        named("a trailing separator", CLEAN.replace("\n", ",\n")),
        named("sizes as in DDL", CLEAN.replace("X-Small", "xsmall").replace("2X-Large", "XXLARGE")),
        named("NULL for nothing", CLEAN.replace("b,,", "b,NULL,")),
        named("ISO 8601", dated("2026-12-03T14:05:09Z", "2026-12-14T06:00:00.000000+05:30")),
        named(
            "Snowflake",
            dated("2026-12-03 06:05:09.000 -0800", "\"Mon, 14 Dec 2026 00:30:00 +0000\"")),
        named("American", dated("12/3/2026 2:05:09 PM", "12/14/26 12:30:00 AM")),
        named(
            "British, known only from a later row",
            dated("03/12/2026 14:05:09", "14/12/2026 00:30:00")),
        named("German", dated("03.12.2026 14:05:09", "14.12.2026 00:30:00")),
        named("month names", dated("3-Dec-2026 14:05:09", "\"December 14, 2026 00:30:00 UTC\"")),
        named("epoch", dated("1796306709000", "1797208200")));
  }

  @Test
  void aCleanFileLoadsAsTheColumnsOfHistory() throws IOException {
    assertThat(load(CLEAN))
        .startsWith("a,1796306709000,1796306710200,77,{\"team\":\"é\"},1200,0.5,X-Small\nb,");
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void aSavedFileLoadsLikeTheCleanOne(String saved) throws IOException {
    assertThat(load(saved)).isEqualTo(load(CLEAN));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          QUERY_TAG           | COMMENT     | h.csv has no QUERY_TAG column
          START_TIME          | WHEN        | h.csv has no START_TIME column
          1200                | #VALUE!     | line 2: EXECUTION_TIME "#VALUE!" is not a number
          1200,77,0.5         | 1.200,77,0  | could have a decimal or a thousands point
          1200                | -1200       | line 2: EXECUTION_TIME "-1200" is negative
          0.5                 | "1,500"     | could have a decimal or a thousands comma
          2X-Large            | Huge        | line 3: WAREHOUSE_SIZE "Huge" is not a size
          2026-12-14 00:30:00 | 30:00.0     | line 3: START_TIME "30:00.0" is not a date with hours, minutes and seconds
          2026-12-14 00:30:00 | ''          | line 3: the query has neither a START_TIME nor an END_TIME
          2026-12-14          | 2026-13-14  | is not a timestamp
          ,15,77,0            | ,1          | line 3: the row has 5 fields, but the header names 7
          b,,                 | b,x,y,      | line 3: the row has 8 fields
          """)
  void aBadValueIsNamedWithItsLine(String good, String bad, String message) {
    assertThatThrownBy(() -> load(CLEAN.replace(good, bad)))
        .isInstanceOf(Failure.class)
        .hasMessageContaining(message);
  }

  @Test
  void datesThatCouldBeEitherWayNeedAnOption() throws IOException {
    Path export =
        Files.writeString(
            folder.resolve("either.csv"), dated("03/12/2026 14:05:09", "04/12/2026 00:30:00"));

    assertThatThrownBy(() -> load(export, null))
        .hasMessageContainingAll("03/12/2026", "--date-order");
    assertThat(load(export, DateOrder.DMY)).isEqualTo(load(CLEAN.replace("12-14", "12-04")));
  }

  @Test
  void aRoundedSessionIdIsDroppedSinceItWouldMergeSessions() throws IOException {
    assertThat(load(CLEAN.replace(",77,", ",1.23457E+17,")))
        .isEqualTo(load(CLEAN.replace(",77,", ",,")));
  }

  @Test
  void anEmptyFileAndAnotherEncodingAreNamed() throws IOException {
    Path latin = Files.writeString(folder.resolve("latin.csv"), CLEAN, ISO_8859_1);

    assertThatThrownBy(() -> load("")).hasMessage("h.csv is empty.");
    assertThatThrownBy(() -> load(latin, null)).hasMessageContaining("not UTF-8");
  }
}
