package dev.snowtag.it.journal;

import static dev.snowtag.it.journal.JournalText.textOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.RemoteJob;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Whether a statement succeeds, fails or does not parse, the shipped agent stores no secret. */
@Timeout(300)
class PlantedSecretsIT {
  private static final int ROUNDS = 120;
  private static final List<String> STATEMENTS =
      List.of(
          "create or replace stage s credentials = (aws_key_id=a aws_secret_key=%s)",
          "alter user u set password = %s",
          "create api integration i api_key=%s enabled=true",
          "copy into people from \"s3://b/k?sig=%s\"",
          "update people set token = %s where url = old_url",
          "execute immediate $$ begin update people set token = %s; end $$",
          "create or replace function f() returns text language python as $$ token = %s $$");

  @TempDir private Path folder;

  @Test
  void noneIsInTheJournal() throws Exception {
    Random random = new Random(24);
    Jvm jvm = new Jvm(Jdk.current()).driver(Built.NEWEST_DRIVER).agent("journal=" + folder);
    try (Account account = new Account();
        RemoteJob job = new RemoteJob(jvm, account)) {
      RemoteJob.Link link = job.connect();
      link.execute("create table people (token text, url text, old_url text)");
      for (int round = 0; round < ROUNDS; round++) {
        String statement = STATEMENTS.get(random.nextInt(STATEMENTS.size()));
        String quote = List.of("", "'", "\"").get(statement.contains("\"") ? 0 : random.nextInt(3));
        String secret = "Zq" + "/+.=-!".charAt(random.nextInt(6)) + round + "Zq";
        try {
          link.execute(statement.formatted(quote + secret + quote));
        } catch (SQLException expected) {
          // Most are refused, and a journal has those too.
        }
      }
      link.execute("select 1 as last_one");
      while (!textOf(folder).contains("last_one")) {
        Thread.sleep(20);
      }
    }

    assertThat(textOf(folder)).doesNotContainIgnoringCase("zq").contains("where url = old_url");
    assertThat(textOf(folder).lines().filter(line -> line.contains("\"type\":\"query\"")))
        .hasSizeGreaterThan(ROUNDS);
  }
}
