package dev.snowtag.it.agent;

import static dev.snowtag.it.agent.PriorTagIT.assertMerged;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.RemoteJob;
import dev.snowtag.it.harness.RemoteJob.Link;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stored SQL that reads the tag gives the job the rows that it gets with no agent. */
@Tag("account")
class TagReadersIT {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          create view r as select current_query_tag() t | select 1 | select t from r
          create table r (n int, t text default current_query_tag()) | insert into r (n) values (1) | select t from r
          create function r() returns text as 'current_query_tag()' | select 1 | select r()
          """)
  void onEveryConnectionOfTheJvm(String create, String use, String read) throws Exception {
    Jvm jvm = new Jvm(Jdk.current()).driver(Built.NEWEST_DRIVER).agent("");
    try (Account account = new Account();
        RemoteJob job = new RemoteJob(jvm, account)) {
      Link user = job.connect("", Map.of("query_tag", "mine"));
      assertMerged(user.probe(), "mine");
      job.connect().execute(create);
      user.execute(use);
      assertThat(user.execute(read)).containsExactly("mine");
      assertThat(job.agentLines()).singleElement().asString().contains("CURRENT_QUERY_TAG()");
    }
  }
}
