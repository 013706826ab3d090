package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.sqltext.SqlMask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Release 0.2.0 wrote the journal and the baseline here, from a job that sent {@code sent.sql}. */
class FormatOneTest {
  private Path released;
  private Path file;
  @TempDir private Path folder;

  @BeforeEach
  void copyBaseline() throws Exception {
    released = Path.of(getClass().getResource("/baseline-1").toURI());
    file = Files.copy(released.resolve("queries.txt"), folder.resolve("queries.txt"));
  }

  @Test
  void itsOwnJournalStillFitsExactly() {
    assertThat(check(released, "-o", "json").rows()).isEmpty();
  }

  @Test
  void theSameJobUnderTodaysAgentFitsExactly() throws IOException {
    today().query("Job.main:7", "show parameters like ?").ends();

    assertThat(check(folder, "-o", "json").rows()).isEmpty();
  }

  @Test
  void itCountsTheWholeRunWithItsTestsAndByTheOldShapes() throws IOException {
    JournalFile run = today();
    String inRequest = run.tag("Job.send:9").replace("{", "{\"step\":\"GET /\",\"step_id\":\"1\",");
    run.query("Job.send:9", "select $1, \"a 1\", ? from t_20261110", "tag", inRequest)
        .query("JobTest.runs:3", "select ?", "main_path", "", "test_step", true)
        .query("Job.send:9", "EXECUTE IMMEDIATE ?")
        .ends();

    assertThat(check(folder, "-o", "json").checked().fields("change", "site", "expected", "actual"))
        .containsExactlyInAnyOrder(
            "more a.Job.send:9 1 2", "new a.JobTest.runs:3 0 1", "new a.Job.send:9 0 1");
  }

  @Test
  void anUpdateWritesFormatTwoAndKeepsWhatPeopleWrote() throws IOException {
    Files.writeString(
        file,
        Files.readString(file)
            .replace("its SQL.\n", "its SQL.\n# Ours.\n")
            .replace("     1  insert into", "  # One for each row.\n    50  insert into")
            .replace("     1  execute", "  # Purges.\n     1  execute")
            .replace(
                "1  create temporary table ? (id int)  -- saw 1", "any  create temporary ..."));
    today().ends();
    check(folder, "--update").succeeded();

    assertThat(Files.readString(file))
        .startsWith("# snowtag baseline 2\n")
        .doesNotContain("in one run. To widen")
        .contains(
            "# Ours.\n",
            "  # One for each row.\n    50  insert into t_? (id, url) values (?, ?)  -- saw 1\n",
            "  # Purges.\n     1  execute immediate $$ delete from t_? where id = ? $$  -- saw 1\n",
            "   any  create temporary ...\n");
    assertThat(check(folder, "-o", "json").rows()).isEmpty();
  }

  private JournalFile today() throws IOException {
    JournalFile run = new JournalFile(folder, "new", 0);
    for (String sql : Files.readAllLines(released.resolve("sent.sql"))) {
      run.query(
          "Job.send:9", SqlMask.of(sql), "outcome", sql.contains("missing") ? "failed" : "ok");
    }
    return run;
  }

  private Cli check(Path journal, Object... more) {
    return Cli.run(
        Stream.concat(Stream.of("check", "--journal", journal, "--baseline", file), Stream.of(more))
            .toArray());
  }
}
