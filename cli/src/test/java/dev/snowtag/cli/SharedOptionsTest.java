package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --where}, {@code --by}, {@code --from} and lengths of time mean one thing everywhere. */
class SharedOptionsTest {
  private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";

  @TempDir Path folder;
  private Books books;

  private static Past sent(String run, int second, String team, String sql) {
    return Past.query(run + second, second, second + 1)
        .sql(sql)
        .tag("app", "shop", "run", run, "caller", "a.Job.main", "line", 7)
        .tag("team", team, "trace_id", TRACE);
  }

  @BeforeEach
  void history() throws IOException {
    books =
        new Books(
            Files.createDirectory(folder.resolve("export")),
            sent("a", 0, "sales", "select n from sales"),
            sent("a", 2, "ops", "select n from alerts").failing("No"),
            sent("a", 4, "sales", "select n from sales"),
            sent("b", 6, "sales", "select n from sales"),
            sent("b", 8, "sales", "select n from sales"));
  }

  @Test
  void whereNarrowsEachAnswer() {
    assertThat(books.ask("runs", "--where", "team=sales").fields("run", "queries", "status"))
        .containsExactly("b 2 ok", "a 2 ok");
    assertThat(books.ask("show", "latest", "--where", "team=ops").fields("query_id"))
        .containsExactly("a2");
    assertThat(books.ask("trace", TRACE, "--where", "team=sales", "--where", "run=b").rows())
        .hasSize(2);
    assertThat(books.ask("diff", "a", "b").rows()).hasSize(1);
    assertThat(books.ask("diff", "a", "b", "--where", "team=sales").rows()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "runs --where taem=ops",
        "now --where taem=ops",
        "diff a b --where taem=ops",
        "show a --by taem",
        "show a --by team,taem -o csv"
      })
  void aMistypedKeyIsRefused(String command) {
    Cli answer = books.onExport((Object[]) command.split(" "));

    assertThat(answer.exitCode()).isEqualTo(2);
    assertThat(answer.err()).contains("\"taem\"", "tags have:", "team");
  }

  @Test
  void showSumsUpByAnyKeysInEachFormat() {
    assertThat(
            books
                .ask("show", "a", "--by", "team, site")
                .fields("team", "site", "queries", "failed"))
        .containsExactly("ops a.Job.main:7 1 1", "sales a.Job.main:7 2 0");
    assertThat(books.onExport("show", "a", "--by", "hour,team", "-o", "csv").out().lines())
        .hasSize(3)
        .startsWith("hour,team,start_time,queries,failed,query_ms");
    assertThat(books.onExport("show", "a", "--by", "team", "-o", "json", "--check").exitCode())
        .isEqualTo(4);
  }

  @Test
  void aCheckoutAddsTheSqlFileAndItsOwner() throws IOException {
    Path code = Files.createDirectory(folder.resolve("code"));
    Files.writeString(code.resolve("night.sql"), "select n from alerts;\n\nselect n from sales;\n");
    Files.writeString(code.resolve("CODEOWNERS"), "*.sql @data\n");

    assertThat(
            books
                .ask("show", "a", "--by", "sql_file,owner", "--source", code)
                .fields("sql_file", "owner"))
        .containsExactly("night.sql:1 @data", "night.sql:3 @data");
    assertThat(
            books
                .ask("queries", "--where", "sql_file=night.sql:1", "--source", code)
                .fields("query_id", "sql_file"))
        .containsExactly("a2 night.sql:1");
    assertThat(books.onExport("show", "a", "--source", code).out())
        .containsPattern("FAILED +night.sql:1 ");
  }

  @Test
  void aTimeMayBeAnyLengthAgo() throws IOException {
    Instant now = Instant.now();
    String row = "%s;{\"snowtag\":1,\"run\":\"%s\"}\n";
    Path export =
        Files.writeString(
            folder.resolve("recent.csv"),
            "START_TIME;QUERY_TAG\n"
                + row.formatted(now.minus(Duration.ofHours(1)), "old")
                + row.formatted(now.plus(Duration.ofHours(1)), "new"));

    assertThat(Cli.run("runs", "--from", export, "--since", "30s", "-o", "json").fields("run"))
        .containsExactly("new");
    assertThat(Cli.run("runs", "--from", export, "--since", "1.5H", "-o", "json").fields("run"))
        .containsExactly("new", "old");
  }
}
