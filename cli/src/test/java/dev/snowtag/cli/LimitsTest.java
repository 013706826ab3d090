package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
  @TempDir private Path folder;

  @Test
  void timeoutsAndDelaysAreJudgedOnAnAccountWithinEachJvm() throws IOException {
    Account.has(
        export("a", 0, 40, "one:1").session(1),
        export("b", 10, 20, "one:1").session(2),
        export("elsewhere", 10, 20, "two:1").session(3),
        export("begin", 1, 2, "one:1").session(4).with("QUERY_TEXT", "begin"),
        export("write", 3, 4, "one:1").session(4).with("QUERY_TEXT", "delete from t"),
        export("holds-locks", 30, 31, "one:1").session(4),
        export("commit", 32, 33, "one:1").session(4).with("QUERY_TEXT", "commit"),
        export("after", 40, 41, "one:1").session(2));
    Path file =
        write(
            """
            exports.when.step=GET /exports/*
            exports.timeout=30s
            exports.max_concurrent=1
            typo.when.user_name=*
            typo.block=true
            """);

    Cli replay = Cli.run("limits", file, "--url", Account.EMULATOR.jdbcUrl(), "-o", "json");

    assertThat(replay.fields("rule", "queries", "refused", "timed_out", "delayed", "sites"))
        .containsExactly("exports 7 0 1 3 [a.Exports.run:7]", "typo 0 0 0 0 []");
    assertThat(replay.err()).contains("The rule 'typo' fits no query");
  }

  @Test
  void aBatchJobIsCountedOnlyPerRun() throws IOException {
    new JournalFile(folder, "r", 0)
        .times(5, "Job.main:1 > Dao.find:7", "select ?")
        .query("Job.main:2", "commit")
        .ends();
    Path file = write("steps.max_queries=2\nruns.max_queries=2\nruns.per=run\nruns.mode=warn");

    assertThat(Cli.run("limits", file, "--journal", folder).succeeded().out())
        .containsPattern("steps +5 +0 +0 +0\\s+runs \\(warn\\) +5 +3 +0 +0 +Dao.find:7 \\(3\\)")
        .contains("'steps' does not count 5 queries with no step_id");
  }

  @Test
  void aBadFileIsNamedBeforeAnyHistoryIsRead() throws IOException {
    Cli bad = Cli.run("limits", write("r.wen.step=x\nr.block=true"), "--journal", "nowhere");
    assertThat(bad.exitCode()).isEqualTo(2);
    assertThat(bad.err()).contains("has a mistake in the rule 'r': 'wen.step'");
    assertThat(Cli.run("limits", folder.resolve("none")).err()).contains("does not exist");
  }

  private static Past export(String id, double start, double end, String jvm) {
    return Past.query(id, start, end)
        .tag(
            "app",
            "shop",
            "run",
            "r",
            "caller",
            "a.Exports.run",
            "line",
            7,
            "jvm",
            jvm,
            "step",
            "GET /exports/{id}");
  }

  private Path write(String rules) throws IOException {
    return Files.writeString(folder.resolve("limits.properties"), rules);
  }
}
