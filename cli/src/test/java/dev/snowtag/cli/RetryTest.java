package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A retry is the same text, sent later from the same unit and method, with the same values. */
class RetryTest {
  private static final String UPDATE = "update carts set n = ? where id = ?";

  @TempDir Path folder;
  private final List<Past> queries = new ArrayList<>();

  private Past sent(String run, String method, int line, String sql) {
    int second = 2 * queries.size();
    Past query =
        Past.query("q" + second, second, second + 1)
            .sql(sql)
            .tag("app", "shop", "run", run, "caller", "a.Web." + method, "line", line);
    queries.add(query);
    return query;
  }

  private List<String> statuses() {
    Account.has(queries);
    return Account.ask("runs", "-o", "json").fields("run", "status");
  }

  @Test
  void aLaterCommitMendsNothing() {
    sent("r", "save", 3, "commit").with("QUERY_TYPE", "UNKNOWN").failing("Aborted");
    sent("r", "save", 3, "commit").with("QUERY_TYPE", "COMMIT");

    assertThat(statuses()).containsExactly("r failed");
    assertThat(Account.ask("show", "r", "--check").exitCode()).isEqualTo(4);
  }

  @Test
  void anotherRequestIsNoRetry() {
    for (String key : List.of("step_id", "trace_id")) {
      sent("other-" + key, "put", 3, UPDATE).tag(key, "1").failing("No");
      sent("other-" + key, "put", 3, UPDATE).tag(key, "2");
      sent("same-" + key, "put", 3, UPDATE).tag(key, "1").failing("No");
      sent("same-" + key, "put", 3, UPDATE).tag(key, "1");
    }

    assertThat(statuses())
        .containsExactlyInAnyOrder(
            "other-step_id failed",
            "other-trace_id failed",
            "same-step_id recovered",
            "same-trace_id recovered");
  }

  @Test
  void onTheMainThreadATraceIsNoUnit() {
    sent("r", "main", 3, UPDATE).tag("trace_id", "1").failing("No");
    sent("r", "main", 3, UPDATE).tag("trace_id", "2");

    assertThat(statuses()).containsExactly("r recovered");
  }

  @Test
  void aRetryComesLaterAndFromTheSameMethodThoughNotTheSameLine() {
    sent("in-catch", "put", 3, UPDATE).failing("No");
    sent("in-catch", "put", 8, UPDATE);
    sent("elsewhere", "put", 3, UPDATE).failing("No");
    sent("elsewhere", "post", 3, UPDATE);
    sent("before", "put", 3, UPDATE);
    sent("before", "put", 3, UPDATE).failing("No");

    assertThat(statuses())
        .containsExactlyInAnyOrder("in-catch recovered", "elsewhere failed", "before failed");
  }

  @Test
  void aStatementInsideARequestIsMendedWithThatRequest() {
    sent("r", "put", 3, "").call(7).failing("No");
    queries.add(Past.query("inside", 0.2, 0.8).session(7).failing("No"));
    sent("r", "put", 3, "").call(7);

    assertThat(statuses()).containsExactly("r recovered");
  }

  @Test
  void theNextRowOfAPreparedStatementIsNoRetry() {
    new JournalFile(folder, "next-row", 0)
        .query("Job.main:1", UPDATE, "outcome", "failed", "hash", "a")
        .query("Job.main:1", UPDATE, "hash", "b")
        .ends();
    new JournalFile(folder, "same-row", 0)
        .query("Job.main:1", UPDATE, "outcome", "failed", "hash", "a")
        .query("Job.main:1", UPDATE, "hash", "a")
        .ends();

    assertThat(Cli.run("runs", "--journal", folder, "-o", "json").fields("run", "status"))
        .containsExactlyInAnyOrder("next-row failed", "same-row recovered");
  }
}
