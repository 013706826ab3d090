package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
  private static final String CARTS = "select id from carts where day in (?, ?)";
  private static final String ITEMS = "select * from items where cart = ?";

  /** Its shapes are stored data too: a release that wrote others would fail every user's check. */
  private static final String BASELINE =
      """
      # snowtag baseline 2

      a.Carts.items
           2  select * from items where cart = ?  -- saw 2

      a.Carts.load
           1  select id from carts where day in (?)  -- saw 1
      """;

  @TempDir private Path folder;
  private Path file;

  @BeforeEach
  void commitBaseline() throws IOException {
    file = Files.writeString(folder.resolve("queries.txt"), BASELINE);
  }

  @Test
  void updateWritesWhatTheRunSent() throws IOException {
    Files.delete(file);
    run("good", 0)
        .query("Carts.load:5 > Db.query:3", CARTS)
        .times(2, "Carts.items:9 > Db.query:3", ITEMS)
        .ends();
    assertThat(check().err()).contains("does not exist. --update writes it");
    check("--update").succeeded();
    assertThat(Files.readString(file).replaceAll("(?m)^# [He].*\n", "")).isEqualTo(BASELINE);
    assertThat(check("-o", "json").rows()).isEmpty();
  }

  @Test
  void aPartOfTheTestsPassesThoughLinesMovedAndTheHelperIsNowTheSite() {
    run("part", 0).query("Carts.items:70 > Db.query:30", ITEMS).ends();
    assertThat(check("-o", "json").fields("change", "site", "expected", "actual"))
        .containsExactly("fewer a.Db.query:30 2 1", "gone a.Carts.load 1 0");
  }

  @Test
  void aBaselineFromAJournalHoldsForHistoryWithItsValues() {
    Account.has(
        Past.query("q", 0, 1)
            .tag("run", "r", "caller", "a.Carts.load", "line", 5)
            .sql("select id /* 2 */ from carts\n where day in ('a', 'b', -3)"));
    assertThat(Account.ask("check", "--baseline", file, "-o", "json").fields("change"))
        .containsExactly("gone");
  }

  @Test
  void anAddedLoopFailsAndIsPutOnItsLine() throws IOException {
    run("old", 0).ends();
    run("new", 60)
        .query("Carts.load:5", CARTS)
        .times(300, "Carts.load:6 > Carts.items:9", ITEMS)
        .query("Carts.load:7", "delete from carts")
        .ends();
    Path source = Files.createDirectories(folder.resolve("src/a")).resolve("Carts.java");
    Files.writeString(source, "package a;\n" + "\n".repeat(7) + "  lookUp(cart);\n");

    Cli table = check("--source", folder);
    assertThat(table.exitCode()).isEqualTo(4);
    assertThat(table.out())
        .containsSubsequence(
            "NEW     a.Carts.load:7",
            "MORE    a.Carts.items:9",
            "Sent 300 times, where the baseline allows 2.",
            "Path: Carts.load:6 > Carts.items:9",
            ">    9    lookUp(cart);",
            "Run new does not pass, with 302 queries.");
    JsonNode results =
        Cli.JSON.readTree(check("-o", "sarif", "--source", folder).out()).at("/runs/0/results");
    assertThat(results.findValuesAsText("ruleId")).containsExactly("new", "more");
    assertThat(results.findValuesAsText("uri")).containsOnly("src/a/Carts.java");
    assertThat(results.findValuesAsText("startLine")).containsExactly("7", "9");
    assertThat(check("-o", "markdown").out()).contains("- **More queries** at `a.Carts.items:9`");
    assertThat(file).hasContent(BASELINE);
  }

  @Test
  void aFailureMustBeRetriedWithSuccessOrBeInTheBaseline() {
    run("retried", 0)
        .query("Carts.load:5", CARTS, "outcome", "failed", "hash", "same")
        .query("Carts.load:5", CARTS, "hash", "same")
        .ends();
    check("retried").succeeded();

    run("failed", 60).query("Carts.load:5", CARTS, "outcome", "failed", "error_code", 625).ends();
    assertThat(check().out()).contains("FAILED  a.Carts.load:5", "with error 000625");
    assertThat(check().exitCode()).isEqualTo(4);
    check("--update").succeeded();
    check().succeeded();
  }

  @Test
  void aRunThatIsNotWholeNeitherPassesNorUpdates() {
    run("killed", 0).query("Carts.load:5", CARTS);
    Cli updated = check("--update");
    assertThat(updated.exitCode()).isEqualTo(4);
    assertThat(updated.out()).contains("Run killed is unfinished", "is left as it was");
    assertThat(file).hasContent(BASELINE);
  }

  @Test
  void budgetsHoldForTheWholeRun() {
    run("r", 0).times(2, "Carts.items:9", ITEMS).ends();
    check("--max-queries", 2, "--max-time", "10ms").succeeded();
    Cli over = check("--max-queries", 1, "--max-time", "9ms");
    assertThat(over.exitCode()).isEqualTo(4);
    assertThat(over.out())
        .contains(
            "sent 2 queries, where --max-queries allows 1 query",
            "10 ms, where --max-time allows 9 ms");
    assertThat(check("--max-time", "9").err()).contains("needs a number and a unit");
    assertThat(check("--max-credits", 1).err()).contains("--max-credits cannot be checked");

    Account.has(Past.query("q", 0, 1800).tag("run", "r"));
    Account.ask("check", "--max-credits", 0.51).succeeded();
    assertThat(Account.ask("check", "--max-credits", 0.49).exitCode()).isEqualTo(4);
  }

  private JournalFile run(String name, int startSeconds) {
    return new JournalFile(folder, name, startSeconds);
  }

  private Cli check(Object... more) {
    return Cli.run(
        Stream.concat(Stream.of("check", "--journal", folder, "--baseline", file), Stream.of(more))
            .toArray());
  }
}
