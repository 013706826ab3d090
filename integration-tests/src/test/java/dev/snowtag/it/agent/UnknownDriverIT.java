package dev.snowtag.it.agent;

import static dev.snowtag.it.agent.PriorTagIT.assertMerged;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.jobs.EveryStatementJob;
import com.example.jobs.Snowflake;
import dev.snowtag.emulator.RequestLog;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.Query;
import dev.snowtag.it.harness.RemoteJob;
import dev.snowtag.it.harness.RemoteJob.Link;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drivers whose insides are unknown are tagged through their public methods. */
class UnknownDriverIT {
  private static final String UUID = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

  private static Map<String, Path[]> drivers;

  @AutoClose private Account account;
  @TempDir private Path folder;

  @BeforeAll
  static void makeDrivers(@TempDir Path made) throws Exception {
    String newest = Built.NEWEST_DRIVER;
    drivers =
        Map.of(
            "a field moved",
            UnknownDrivers.hiding(made.resolve("field"), newest, "statementParametersMap"),
            "all hidden",
            UnknownDrivers.hiding(
                made.resolve("all"), newest, "executeHelper", "sfSession", "addProperty"),
            "like 5",
            UnknownDrivers.likeVersion5(Files.createDirectory(made.resolve("five"))));
  }

  @BeforeEach
  void start() throws Exception {
    account = new Account();
  }

  @ParameterizedTest
  @ValueSource(strings = {"all hidden", "like 5"})
  void eachStatementOfTheJobIsTaggedAndNothingElseChanges(String driver) throws Exception {
    RequestLog log = account.emulator().recordRequests();
    Jvm.Finished tagged = jvm(driver).agent("run=r").run(EveryStatementJob.class, "" + folder).ok();
    int withAgent = log.requests().size();

    assertThat(tagged.agentLines()).isEmpty();
    assertThat(account.historyOfRun("r").stream().map(Query::method))
        .containsSubsequence(
            "plain prepared callable batch statementBatch statementBatch largeBatch largeBatch call"
                .concat(" multiStatement putAndGet putAndGet putAndGet commit rollback rollback")
                .concat(" failure timeout cancellation lastQueryId lastQueryId")
                .split(" ", -1));
    log.clear();
    Jvm.Finished plain = jvm(driver).run(EveryStatementJob.class, "" + folder).ok();
    assertThat(tagged.out().replaceAll(UUID, "")).isEqualTo(plain.out().replaceAll(UUID, ""));
    assertThat(withAgent).isEqualTo(log.requests().size() + 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a field moved", "like 5"})
  void aStatementThatKeepsItsParameterStillShowsTheJobOnlyItsOwnTag(String driver)
      throws Exception {
    account.execute("alter user tester set query_tag = 'default'");
    try (RemoteJob job = new RemoteJob(jvm(driver).agent(""), account)) {
      Link link = job.connect();
      link.execute("select 'first'");
      assertThat(link.execute("select * from table(result_scan(1))")).containsExactly("first");
      assertMerged(link.probe(), "default");
      assertThat(link.execute("select current_query_tag()")).containsExactly("default");
      link.execute("alter session set query_tag = 'set'");
      assertThat(link.execute("select current_query_tag()")).containsExactly("set");
      assertMerged(link.probe(), "set");
      link.setParameter("QUERY_TAG", "given");
      assertMerged(link.probe(), "given");
      assertThat(link.execute("select current_query_tag()")).containsExactly("given");
      assertMerged(job.connect("&query_tag=a%20b", Map.of()).probe(), "a b");
      assertThat(job.agentLines()).isEmpty();
    }
  }

  @Test
  void itHasAJournalAndLimits() throws Exception {
    Path rules =
        Files.writeString(
            folder.resolve("limits"), "a.when.method=*.prepared\na.block=true\nb.timeout=1s");
    Jvm jvm = jvm("like 5").agent("run=r,journal=" + folder + ",limits=" + rules);
    try (RemoteJob job = new RemoteJob(jvm, account)) {
      Link link = job.connect();
      assertThatThrownBy(() -> link.executePrepared("select ?", "x"))
          .hasFieldOrPropertyWithValue("SQLState", "54000");
      assertThatThrownBy(() -> link.execute("call system$wait(60)"))
          .hasFieldOrPropertyWithValue("SQLState", "57014");
      String id = link.probe().id();

      String shown = Jvm.cli().run("show", "r", "--journal=" + folder, "-o", "json").ok().out();
      assertThat(Query.parse(shown).findValuesAsText("status"))
          .containsExactly("failed", "failed", "ok");
      assertThat(Query.parse(shown).findValuesAsText("query_id")).endsWith(id);
    }
  }

  @Test
  void doctorSettlesItForAUser() throws Exception {
    String classPath =
        Stream.of(drivers.get("like 5")).map(Path::toString).collect(joining(File.pathSeparator));
    Jvm.Finished doctor =
        Jvm.cli()
            .run(
                "doctor",
                "--url",
                account.url(),
                "--agent",
                "" + Built.AGENT,
                "--driver",
                classPath);
    assertThat(doctor.out())
        .contains("History has the tags of a job on", "The job's session kept its own tag.");
  }

  private Jvm jvm(String driver) {
    return new Jvm(Jdk.current())
        .classPath(drivers.get(driver))
        .classPathOf(Snowflake.class)
        .url(account.url());
  }
}
