package dev.snowtag.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.emulator.RequestLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How queries and runs stand, what they changed, and what is read to find that out. */
class StatusTest {
  private static Books books;

  private static Past of(String run, int second, String sql) {
    return Past.query(run + second, second, second + 0.5).tag("run", run, "team", "t").sql(sql);
  }

  @BeforeAll
  static void history(@TempDir Path folder) {
    books =
        new Books(
            folder,
            of("mended", 1, "DELETE FROM t").failing("Lock timed out"),
            of("mended", 2, "DELETE FROM t")
                .with("QUERY_TYPE", "DELETE")
                .with("ROWS_DELETED", 3)
                .with("ROWS_PRODUCED", 9000),
            of("skipped", 3, "SELECT 1 / 0").failing("Division by zero"),
            of("skipped", 4, "SELECT 1 / 1"),
            of("hidden", 5, "<redacted>").failing("Syntax error"),
            of("hidden", 6, "<redacted>"));
  }

  @Test
  void aRunIsRecoveredOnlyWhereTheSameStatementLaterSucceeded() {
    assertThat(books.ask("runs").fields("run", "status", "labels"))
        .containsExactly(
            "hidden failed {team=t}", "skipped failed {team=t}", "mended recovered {team=t}");
  }

  @Test
  void rowsAreThoseChangedAndARecoveredRunPassesTheCheck() {
    assertThat(books.ask("show", "mended", "--check").fields("status", "rows", "labels"))
        .containsExactly("failed null {team=t}", "ok 3 {team=t}");
  }

  @Test
  void whatHasNotEndedOrHasNoStatusIsNeverOk(@TempDir Path folder) throws IOException {
    String tag = "\"{\"\"snowtag\"\":1,\"\"run\"\":\"\"%s\"\"}\"";
    Path export =
        Files.writeString(
            folder.resolve("now.csv"),
            """
            QUERY_ID,SESSION_ID,QUERY_TYPE,EXECUTION_STATUS,START_TIME,TOTAL_ELAPSED_TIME,QUERY_TAG
            a,1,UNKNOWN,RUNNING,2026-12-01 10:00:00,9000,%1$s
            neighbour,1,SELECT,SUCCESS,2026-12-01 10:00:01,10,
            b,2,SELECT,queued,2026-12-01 10:00:02,10,%1$s
            c,3,UPDATE,BLOCKED,2026-12-01 10:00:03,10,%1$s
            d,4,SELECT,,2026-12-01 10:00:04,10,%2$s
            """
                .formatted(tag.formatted("going"), tag.formatted("silent")));

    assertThat(Cli.run("show", "going", "-o", "json", "--csv", export).fields("query_id", "status"))
        .containsExactly("a running", "b queued", "c blocked");
    assertThat(Cli.run("runs", "-o", "json", "--csv", export).fields("run", "status"))
        .containsExactly("silent unknown", "going running");
    assertThat(Cli.run("show", "going", "--check", "--csv", export).exitCode()).isEqualTo(4);
    assertThat(Cli.run("show", "silent", "--check", "--csv", export).exitCode()).isEqualTo(4);
  }

  @Test
  void anAccountIsAskedUnderTheClisOwnTagForOnlyWhatIsNeeded() {
    try (RequestLog log = Account.EMULATOR.recordRequests()) {
      books.onAccount("runs", "--app", "orders").succeeded();

      assertThat(log.requests())
          .extracting(request -> request.parameters().get("QUERY_TAG"))
          .containsOnly("{\"snowtag\":1,\"app\":\"snowtag\"}");
      assertThat(log.requests().stream().map(request -> request.sql()).collect(joining("\n")))
          .contains(
              "CONTAINS(query_tag, 'orders')",
              "start_time < TO_TIMESTAMP_LTZ(" + Past.at(86_400).toEpochMilli())
          .doesNotContain("bytes_scanned", "warehouse_size");
    }
  }
}
