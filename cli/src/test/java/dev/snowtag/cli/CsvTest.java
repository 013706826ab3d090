package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Exports, from the file to the answer. */
class CsvTest {
  @TempDir Path folder;

  private Path file(String content) throws IOException {
    return Files.writeString(folder.resolve("it's a history (1).csv"), content);
  }

  @Test
  void aSpreadsheetsFileGivesTheSameAnswerAsACleanOne() throws IOException {
    Cli clean =
        Cli.run(
            "cost",
            "--by",
            "team",
            "-o",
            "json",
            "--csv",
            file(
                """
                QUERY_ID,QUERY_TAG,WAREHOUSE_NAME,WAREHOUSE_SIZE,START_TIME,EXECUTION_TIME,CREDITS_USED_CLOUD_SERVICES
                a,"{""snowtag"":1,""team"":""Zoë""}",WH,Small,2026-12-01 15:00:00.000 -0800,7200000,0.25
                b,,WH,Small,2026-12-01 16:00:00.000 -0800,3600000,0.5
                c,nightly,WH,,2026-12-24 16:00:00.000 -0800,15,0
                """));
    Cli saved =
        Cli.run(
            "cost",
            "--by",
            "team",
            "-o",
            "json",
            "--csv",
            file(
                """
                \uFEFFQuery history;;;;;;
                ;;;;;;
                Query ID;Query Tag;Warehouse;Warehouse Size;Start Time;Execution Time;Credits Used Cloud Services;
                a;"{""snowtag"":1,""team"":""Zoë""}";WH;SMALL;01/12/2026 23:00:00;7.200.000;0,25;
                ;;;;;;;
                b;;wh ;small;02/12/2026 00:00:00;3.600.000;0,5;
                b;;wh ;small;02/12/2026 00:00:00;3.600.000;0,5;
                c;nightly;WH;NULL;25/12/2026 00:00:00;15;0;
                Total;;;;;10.800.015;0,75;
                """
                    .replace("\n", "\r\n")));

    assertThat(clean.fields("team", "queries", "credits", "cloud_services_credits"))
        .containsExactly("Zoë 1 3 0.25", "null 2 1 0.5");
    assertThat(clean.err())
        .contains("Gen1", "Covers 2026-12-01 23:00:00 to 2026-12-25 00:00:00 UTC");
    assertThat(saved.out()).isEqualTo(clean.out());
    assertThat(saved.err()).contains("repeat a QUERY_ID");
  }

  @Test
  void textSurvivesLoadingAndAParentIsFoundFromItsSql() throws IOException {
    Path export =
        file(
            """
            SESSION_ID,START_TIME,END_TIME,QUERY_TEXT,QUERY_TAG
            7,2026-12-01T10:00:00Z,2026-12-01T10:00:09Z,call p('\\n'),"{""snowtag"":1,""run"":""r""}"
            7,2026-12-01T10:00:01Z,2026-12-01T10:00:02Z,"SELECT ""a,b"",
              '🙂\\'",
            """);

    assertThat(Cli.run("show", "r", "-o", "json", "--csv", export).fields("parent_query_id", "sql"))
        .containsExactly("null call p('\\n')", "line-2 SELECT \"a,b\",\n  '🙂\\'");
  }

  @Test
  void anExportOfSnowflakesAttributionNeedsNoEstimate() throws IOException {
    Path export =
        file(
            """
            QUERY_ID,ROOT_QUERY_ID,QUERY_TAG,START_TIME,CREDITS_ATTRIBUTED_COMPUTE,CREDITS_USED_QUERY_ACCELERATION
            a,,"{""snowtag"":1,""app"":""orders""}",2026-12-01 10:00:00,1.5,
            b,a,,2026-12-01 10:00:01,2.5E-1,1
            """);

    Cli cost = Cli.run("cost", "-o", "json", "--csv", export);

    assertThat(cost.fields("app", "queries", "credits")).containsExactly("orders 2 2.75");
    assertThat(cost.err()).contains("Snowflake's own").doesNotContain("upper bound");
  }

  @Test
  void costNamesTheColumnThatItLacksAndAReportGoesWithout() throws IOException {
    Path export = file("QUERY_TAG,START_TIME,TOTAL_ELAPSED_TIME\n,2026-12-01 10:00:00,1800000\n");

    assertThat(Cli.run("cost", "--csv", export).err())
        .contains("no WAREHOUSE_SIZE", "--warehouse-size");
    assertThat(
            Cli.run("cost", "--csv", export, "--warehouse-size", "xl", "-o", "json")
                .fields("credits"))
        .containsExactly("8");
    assertThat(Cli.run("report", "--csv", export, "-f", folder.resolve("r.html")).succeeded().out())
        .contains("1 query");
  }

  @Test
  void theFileBeingReadIsNeverOverwritten() throws IOException {
    Path export = file("QUERY_TAG,START_TIME\n");

    assertThat(Cli.run("report", "--csv", export, "--file", export).err())
        .contains("is the file being read");
    assertThat(export).hasContent("QUERY_TAG,START_TIME");
  }
}
