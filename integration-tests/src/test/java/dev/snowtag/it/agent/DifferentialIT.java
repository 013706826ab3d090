package dev.snowtag.it.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import dev.snowtag.emulator.Emulator;
import dev.snowtag.emulator.QueryRequest;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.Query;
import dev.snowtag.it.harness.RemoteJob;
import dev.snowtag.it.harness.RemoteJob.Link;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Random jobs get the same results, errors and tags of their own with the agent as without. */
class DifferentialIT {
  private static final int JOBS = Integer.getInteger("test.jobs", 6);
  private static final int STEPS = 60;
  private static final String UUID = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

  @Test
  void nothingThatTheJobCanSeeDiffers() throws Exception {
    FutureTask<Transcript> plain = new FutureTask<>(() -> runAll(new Jvm(Jdk.current())));
    new Thread(plain).start();
    Transcript tagged = runAll(new Jvm(Jdk.current()).agent(""));

    assertIterableEquals(plain.get().seen, tagged.seen);
    assertIterableEquals(plain.get().ownTags, tagged.ownTags);
    assertThat(tagged.taggedQueries).isGreaterThan(JOBS * STEPS / 3);
    assertThat(String.join("\n", tagged.seen)).contains("cancel: 57014", "timeout: 57014");
  }

  private record Transcript(List<String> seen, List<String> ownTags, long taggedQueries) {}

  private static Transcript runAll(Jvm jvm) throws Exception {
    try (Account account = new Account();
        RemoteJob job = new RemoteJob(jvm.driver(Built.NEWEST_DRIVER), account)) {
      account.execute(PriorTagIT.tagSetter("set_tag"));
      List<String> seen = new ArrayList<>();
      for (int seed = 0; seed < JOBS; seed++) {
        // A user for each job, so that each makes a look-up.
        account.execute("alter user u" + seed + " set query_tag = 'default-" + seed + "'");
        Consumer<QueryRequest> delay = seed % 6 == 1 ? LoginsIT::delayLookUp : request -> {};
        try (Emulator.Rule slow = account.emulator().onRequest(delay)) {
          new RandomJob(job, seed, seen).run();
        }
      }
      List<Query> history =
          account.history().stream().filter(query -> query.sql().contains("/*")).toList();
      return new Transcript(
          seen,
          history.stream().map(DifferentialIT::ownTag).sorted().toList(),
          history.stream().filter(query -> query.get("snowtag") != null).count());
    }
  }

  private static String ownTag(Query query) {
    String step = query.sql().replaceAll("(?s).*?(/\\*.*?\\*/).*", "$1 ");
    if (query.get("team") != null) {
      return step + "team " + query.get("team");
    }
    return step
        + (query.get("snowtag") == null ? query.tag() : Objects.toString(query.get("prior"), ""));
  }

  private static final class RandomJob {
    private final RemoteJob job;
    private final int seed;
    private final Random random;
    private final List<String> seen;
    private final List<Link> links = new ArrayList<>();
    private Link link;
    private String table;
    private String mark;

    RandomJob(RemoteJob job, int seed, List<String> seen) {
      this.job = job;
      this.seed = seed;
      this.seen = seen;
      random = new Random(seed * 7919L);
    }

    void run() throws Exception {
      for (int step = 0; step < STEPS; step++) {
        mark = " /* job " + seed + " step " + step + " */";
        if (links.isEmpty() || (links.size() < 4 && random.nextInt(12) == 0)) {
          connect();
        }
        int chosen = random.nextInt(links.size());
        link = links.get(chosen);
        // A table for each connection, so that none waits for another's transaction.
        table = "t" + seed + "_" + chosen;
        takeStep();
      }
      for (Link each : links) {
        link = each;
        readTag();
      }
    }

    private void connect() throws Exception {
      Map<String, String> own = random.nextInt(3) == 0 ? Map.of("query_tag", tag()) : Map.of();
      link = job.connect("&user=u" + seed, own);
      link.setParameter("MULTI_STATEMENT_COUNT", 0);
      execute("create table t" + seed + "_" + links.size() + " (n int)");
      links.add(link);
    }

    private void takeStep() throws Exception {
      int n = random.nextInt(100);
      String set = "alter session set query_tag = '" + tag() + "'";
      String insert = "insert into " + table + " values (" + n + ")";
      switch (random.nextInt(24)) {
        case 0, 1 -> execute(insert);
        case 2 -> record("batch", () -> link.executeBatch(insert.replace(n + ")", "?)") + mark, 3));
        case 3 -> execute(pick("begin", "commit", "rollback"));
        case 4 -> link.setAutoCommit(n % 2 == 0);
        case 5, 6 -> execute(set);
        case 7 -> execute(pick("alter session unset query_tag", set + ", nonsense = 1"));
        case 8 -> execute(pick(set + "; " + insert, insert + "; " + set + "; select nothing"));
        case 9 -> execute("begin " + pick(set, "select 1 query_tag, 2 session_id") + "; end");
        case 10 -> execute(pick("call set_tag('called')", "execute immediate $$" + set + "$$"));
        case 11 -> {
          if (n < 30) {
            link.setParameter("QUERY_TAG", tag());
          }
        }
        case 12, 13 -> execute(resultOf(1 + n % 4));
        case 14 -> execute(pick(resultOf(-1), resultOf(-2), "select 1; " + resultOf(2)));
        case 15 -> execute(pick("select nothing", "select 1 / 0", "selec"));
        case 16, 17 -> readTag();
        case 18 -> {
          String wait = "select system$wait(60)" + mark;
          if (n < 15) {
            record("timeout", () -> link.executeWithinASecond(wait));
          } else {
            record("cancel", () -> link.executeAndCancel(wait));
          }
        }
        default -> execute("select count(*), sum(n) from " + table);
      }
    }

    private void readTag() throws Exception {
      execute(pick("show parameters like 'query_tag'", "select current_query_tag()"));
    }

    private String resultOf(int index) {
      String query = pick("last_query_id(" + index + ")", Integer.toString(index));
      return "select * from table(result_scan(" + query + "))";
    }

    private String tag() {
      int n = random.nextInt(100);
      return pick("step-" + n, "{\"team\":\"t" + n + "\"}", "é \"" + n + "\"", "");
    }

    private String pick(String... choices) {
      return choices[random.nextInt(choices.length)];
    }

    private void execute(String sql) throws Exception {
      // After the first word, as history drops a leading comment.
      record(sql, () -> link.execute(sql.replaceFirst("^\\w+", "$0" + mark)));
    }

    private void record(String what, Callable<Object> call) throws Exception {
      String outcome;
      try {
        outcome = call.call().toString();
      } catch (SQLException failure) {
        // An error that quotes the SQL shows the index that was sent.
        outcome = failure.getSQLState() + " " + failure.getMessage().replaceAll("\\(\\d\\)", "(n)");
      }
      seen.add(mark + " " + what + ": " + outcome.replaceAll(UUID, "<id>"));
    }
  }
}
