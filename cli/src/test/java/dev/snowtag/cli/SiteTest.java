package dev.snowtag.cli;

import static dev.snowtag.cli.Account.ask;
import static dev.snowtag.cli.Past.query;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** The derived key site: the innermost frame that is not a shared SQL helper. */
class SiteTest {
  private int second;

  private Past sent(String caller, String key, String frames, String sql) {
    String[] method = caller.split(":", -1);
    second++;
    return query("q" + second, second, second + 1)
        .tag("app", "shop", "run", "r", "caller", method[0], "line", method[1], key, frames)
        .sql(sql);
  }

  private Past viaDb(String outerFrames, String sql) {
    return sent("com.acme.db.Db.run:42", "path", outerFrames + " > com.acme.db.Db.run:42", sql);
  }

  private static List<String> sites() {
    return ask("show", "r", "-o", "json").fields("site");
  }

  @Test
  void helpersAreSkippedAndAFrameWithOneShapeIsNot() {
    Account.has(
        viaDb("com.acme.Job.main:12 > Job.Loader.load:31", "INSERT INTO a VALUES (1)"),
        viaDb("com.acme.Job.main:13 >> Carts.find:7", "SELECT * FROM carts WHERE id = 1"),
        viaDb("com.acme.Job.main:14 > Carts.find:7", "SELECT * FROM carts WHERE id = 22"),
        viaDb("com.acme.Job.main:15 > com.acme.db.Db.update:9", "DELETE FROM a"),
        viaDb("com.acme.Job.main:16 > … > com.acme.db.Db.update:9", "DELETE FROM b"),
        viaDb(".Main.run:3", "COMMIT"),
        sent("com.acme.Tax.due:5", "path", "com.acme.Job.main:17 > Tax.due:5", "SELECT a FROM t"),
        sent("com.acme.Tax.due:5", "path", "com.acme.Job.main:17 > Tax.due:5", "SELECT b FROM u"));

    assertThat(sites())
        .containsExactly(
            "com.acme.Job.Loader.load:31",
            "com.acme.Carts.find:7",
            "com.acme.Carts.find:7",
            "com.acme.Job.main:15",
            "com.acme.Job.main:16",
            "Main.run:3",
            "com.acme.Tax.due:5",
            "com.acme.Tax.due:5");
  }

  @Test
  void withoutAPathThatEndsInTheCallerViaStandsIn() {
    Account.has(
        sent("com.acme.Db.run:42", "via", "Job.load < Job.main", "DELETE FROM a"),
        sent("com.acme.Db.run:42", "via", "Job.publish < Job.main", "COMMIT"),
        sent("com.acme.Tax.due:5", "path", "/var/data/in", "SELECT 1"));

    assertThat(sites()).containsExactly("Job.load", "Job.publish", "com.acme.Tax.due:5");
  }

  @Test
  void aHelperIsJudgedByAllRunsOfItsOwnApp() {
    Account.has(
        viaDb("com.acme.Job.main:12", "DELETE FROM a"),
        viaDb("com.acme.Tool.main:13", "COMMIT").tag("run", "earlier"),
        viaDb("com.acme.Job.main:14", "ROLLBACK").tag("run", "foreign", "app", "other"));

    assertThat(sites()).containsExactly("com.acme.Job.main:12");
    assertThat(ask("cost", "--by", "site", "--app", "other", "-o", "json").fields("site"))
        .containsExactly("com.acme.db.Db.run:42");
  }
}
