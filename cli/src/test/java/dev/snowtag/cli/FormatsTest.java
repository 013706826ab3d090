package dev.snowtag.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.cli.source.local.LocalDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Exports in other formats, and of several views, are priced rightly or refused by name. */
class FormatsTest {
  private static final String FRACTIONS =
      """
      QUERY_ID,QUERY_TAG,WAREHOUSE_SIZE,START_TIME,COMPILATION_TIME,EXECUTION_TIME
      a,"{""team"":""x""}",Small,2026-12-01T10:00:00.000+00:00,1.125,1800000.25
      b,"{""team"":""y""}",Small,2026-12-01T11:00:00.000+00:00,2.5,900000.25
      c,"{""team"":""y""}",Small,2026-11-30T11:00:00.000+00:00,2,900000
      """;

  @TempDir Path folder;

  private static Cli cost(Path export) {
    return Cli.run("cost", "--by", "team", "-o", "json", "--since", "2026-12", "--csv", export);
  }

  private Cli cost(String csv) throws IOException {
    return cost(Files.writeString(folder.resolve("h.csv"), csv));
  }

  @Test
  void gzipJsonAndParquetReadLikeCsv() throws IOException, SQLException {
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("h[1].csv.gz")))) {
      out.write(FRACTIONS.getBytes(UTF_8));
    }
    Files.writeString(
        folder.resolve("h.json"),
        """
        [{"query_id":"a","query_tag":{"team":"x"},"warehouse_size":"Small","start_time":1796119200000,"execution_time":1800000.25},
         {"query_id":"b","query_tag":"{'team':'y'}","warehouse_size":"Small","start_time":1796122800000,"execution_time":900000}]
        """);
    try (LocalDatabase duck = new LocalDatabase(0)) {
      duck.duck(
          "COPY (SELECT * REPLACE (execution_time::BIGINT AS execution_time, 0 AS compilation_time) FROM read_csv(%s)) TO '%s'"
              .formatted(
                  LocalDatabase.literal(folder.resolve("h[1].csv.gz")),
                  folder.resolve("h.parquet")));
    }

    for (String name : List.of("h[1].csv.gz", "h.json", "h.parquet")) {
      assertThat(cost(folder.resolve(name)).fields("team", "credits"))
          .as(name)
          .containsExactly("x 1", "y 0.5");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[[{'status':'Statement executed successfully.'}],\n[A,\nB]]",
        "[[A],[],[{'N':1}],[B]]",
        "[{'status':'done'}]\n[A,B]\n",
        "{'select * from query_history': [A,B]}",
        "\uFEFF[A,B]"
      })
  void resultsAreFoundHoweverAToolWrapsThem(String layout) throws IOException {
    String row =
        "{'query_id':'%s','query_tag':{'team':'%s'},'session_id':28190000000000001,'bind_values':[{'value':1}],"
            + "'warehouse_size':'Small','start_time':'2026-12-01T%s:00:00.001Z','execution_time':%s}";
    String json =
        layout
            .replace("A", row.formatted("a", "x", 10, 1_800_000))
            .replace("B", row.formatted("b", "y", 11, 900_000))
            .replace('\'', '"');

    assertThat(cost(Files.writeString(folder.resolve("h.json"), json)).fields("team", "credits"))
        .containsExactly("x 1", "y 0.5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '`',
      value = {
        "h.json ~ [[{'status':'ok'}],/[{'QUERY_ID':'a','START_TIME':1}]] ~ has no QUERY_TAG column",
        "h.json ~ [[{'status':'ok'}],/[{'QUERY_TAG':'a', ~ is not valid JSON at line 2",
        "h.txt  ~ [/{'QUERY_TAG':'a','START_TIME':1}/] ~ seems to be JSON. Give it a name that ends in .json",
        "h.txt  ~ +---+/| QUERY_TAG | START_TIME |/|---+---|/| a | 2026-12-01 10:00:00 |/+---+ ~ is a table drawn for a terminal",
        "h.json ~ [] ~ has no rows",
        "h.xlsx ~ PK ~ is a workbook or an archive"
      })
  void aFileThatCannotBeReadIsRefusedWithTheCause(String name, String text, String cause)
      throws IOException {
    Cli refused =
        cost(Files.writeString(folder.resolve(name), text.replace('\'', '"').replace('/', '\n')));

    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.err()).contains(name, cause);
  }

  @Test
  void aJoinOfTwoViewsMayRepeatItsColumnsAndItsQueries() throws IOException {
    String joined =
        """
        QUERY_ID,QUERY_TAG,START_TIME,END_TIME,QUERY_ID,QUERY_TAG,QUERY_METERING_HOUR,CREDITS_USED_COMPUTE
        a,,2026-12-01 10:40:00,2026-12-01 11:10:00,a,"{""team"":""x""}",2026-12-01 10:00:00,1
        a,,2026-12-01 10:40:00,2026-12-01 11:10:00,a,"{""team"":""x""}",2026-12-01 11:00:00,1
        CREDITS_ATTRIBUTED_COMPUTE,START_TIME,QUERY_TAG,QUERY_ID
        0.5,2026-12-01 12:00:00,"{""team"":""y""}",b
        """;

    assertThat(cost(joined).fields("team", "queries", "credits"))
        .containsExactly("x 1 2", "y 1 0.5");
    assertThat(cost(joined.replace("00,a,", "00,other,")).err())
        .contains("two columns are called QUERY_ID");
  }

  @Test
  void whatAnEstimateLacksIsNamed() throws IOException {
    Cli rounded =
        cost(
            """
            QUERY_ID,QUERY_TAG,WAREHOUSE_SIZE,START_TIME,END_TIME,EXECUTION_TIME
            a,,Small,2026-12-01 10:00:00,2026-12-01 10:00:00,300
            b,,Small,2026-12-01 10:00:00,2026-12-01 10:00:00,400
            """);

    assertThat(rounded.exitCode()).isEqualTo(2);
    assertThat(rounded.err()).contains("without milliseconds");
    assertThat(cost(FRACTIONS).succeeded().err())
        .contains("no WAREHOUSE_NAME", "no CLUSTER_NUMBER");
  }

  @Test
  void aFileThatEndsInsideAQuoteIsRefused() throws IOException {
    Cli cut = cost(FRACTIONS.replaceAll("\\.\\d+([,\\n])", "$1") + "d,\"{\"\"team");

    assertThat(cut.exitCode()).as(cut.out()).isEqualTo(2);
    assertThat(cut.err()).contains("line 5");
  }

  @Test
  void controlCharactersReachNoOutputRaw() throws IOException {
    Path export =
        Files.writeString(
            folder.resolve("c.csv"), FRACTIONS.replace("x\"\"", "\\u001b[2J\\u009b\"\""));

    for (String format : List.of("table", "csv", "json")) {
      assertThat(Cli.run("cost", "--by", "team", "-o", format, "--csv", export).succeeded().out())
          .contains("[2J")
          .doesNotContain("\u001b", "\u009b");
    }
  }
}
