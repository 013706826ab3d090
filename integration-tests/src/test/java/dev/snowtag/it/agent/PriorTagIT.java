package dev.snowtag.it.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.Query;
import dev.snowtag.it.harness.RemoteJob;
import dev.snowtag.it.harness.RemoteJob.Link;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The application's own tag is never lost. */
@ParameterizedClass(name = "driver {0}")
@ValueSource(strings = {"3.12.17", "3.13.30", Built.NEWEST_DRIVER})
@Tag("account")
class PriorTagIT {
  private static Account account;
  private static RemoteJob job;

  @Parameter String driver;

  @BeforeParameterizedClassInvocation
  static void start(String driver) throws Exception {
    account = new Account();
    job = new RemoteJob(new Jvm(Jdk.current()).driver(driver).agent("run=r"), account);
  }

  @AfterParameterizedClassInvocation
  static void stop() throws Exception {
    job.close();
    account.close();
  }

  @Test
  void fromTheUrlOrAPropertyAndNeverOnAnotherConnection() throws Exception {
    Link byUrl = job.connect("&query_tag=from-url", Map.of());
    Link byProperty = job.connect("", Map.of("Query_Tag", "from 'a' property"));
    assertMerged(byUrl.probe(), "from-url");
    assertMerged(byProperty.probe(), "from 'a' property");
    assertMerged(job.connect().probe(), null);
  }

  @Test
  void theStatementsOwnBeatsTheSessionsAndSurvivesReuseAndFailure() throws Exception {
    Link link = job.connect("&query_tag=login", Map.of());
    link.execute("alter session set query_tag = 'session'");
    assertMerged(link.probe(), "session");
    link.setParameter("query_tag", "statement");
    assertMerged(link.probe(), "statement");
    assertThatThrownBy(() -> link.execute("select nothing")).isInstanceOf(SQLException.class);
    assertMerged(link.probe(), "statement");
    assertThat(link.execute("select current_query_tag()")).containsExactly("statement");
  }

  @Test
  void howeverTheAlterSessionIsWritten() throws Exception {
    Link link = job.connect();
    link.execute("/* a */ AlTeR -- b\n SESSION set timezone = 'UTC', Query_Tag = $$it's \\n$$");
    assertMerged(link.probe(), "it's \\n");
    link.setParameter("MULTI_STATEMENT_COUNT", 0);
    link.execute("select 1; alter session set query_tag = 'a''b\\tc'; select 2");
    assertMerged(link.probe(), "a'b\tc");
    link.execute("alter session unset query_tag");
    assertMerged(link.probe(), null);
  }

  @Test
  void anAlterSessionThatFailsChangesNothing() throws Exception {
    Link link = job.connect("&query_tag=login", Map.of());
    assertThatThrownBy(() -> link.execute("alter session set query_tag = 'no', nonsense = 1"))
        .isInstanceOf(SQLException.class);
    assertMerged(link.probe(), "login");
  }

  @Test
  void aJsonTagKeepsItsKeys() throws Exception {
    Link link = job.connect("", Map.of("query_tag", "{\"run\":7,\"dbt\":{\"model\":\"m\"}}"));
    Query query = link.probe();
    assertThat(query.get("run")).isEqualTo("7");
    assertThat(query.get("snowtag_run")).isEqualTo("r");
    assertThat(Query.parse(query.tag()).at("/dbt/model").asText()).isEqualTo("m");
    assertThat(query.get("prior")).isNull();
  }

  @Test
  void aLongTagPushesOutOurKeysAndThenUs() throws Exception {
    Link link = job.connect();
    link.setParameter("QUERY_TAG", "x".repeat(1900));
    Query shortened = link.probe();
    assertMerged(shortened, "x".repeat(1900));
    assertThat(shortened.get("via")).isNull();
    link.setParameter("QUERY_TAG", "x".repeat(2000));
    assertThat(link.probe().tag()).isEqualTo("x".repeat(2000));
  }

  @Test
  void codeThatSavesAndRestoresItsTagSeesOnlyItsOwn() throws Exception {
    Link link = job.connect("&query_tag=mine", Map.of());
    link.probe();
    assertThat(link.execute("show parameters like 'query_tag'").get(1)).isEqualTo("mine");
    assertThat(link.execute("select current_query_tag()")).containsExactly("mine");
  }

  @Test
  void aTagFromAVariableIsLeftAloneWithOneLineUntilItIsSetAgain() throws Exception {
    Link link = job.connect();
    link.execute("set mine = 'hidden'");
    link.execute("alter session set query_tag = $mine");
    assertThat(link.probe().tag()).isEqualTo("hidden");
    assertThat(link.probe().tag()).isEqualTo("hidden");
    assertThat(job.agentLines()).filteredOn(line -> line.contains("a variable")).hasSize(1);
    link.execute("alter session set query_tag = 'seen'");
    assertMerged(link.probe(), "seen");
  }

  @Test
  void aTagThatAProcedureLeavesIsKept() throws Exception {
    Link link = job.connect();
    for (String name : List.of("set_query_tag", "begin_step")) {
      // The first is known by its name alone.
      if (name.contains("tag")) {
        account.execute(tagSetter(name));
      } else {
        link.execute(tagSetter(name));
      }
      assertMerged(link.probe(), null);
      link.execute("call " + name + "('x')");
      assertThat(link.probe().tag()).isEqualTo("x");
      link.execute("alter session unset query_tag");
    }
  }

  @Test
  void aBlockThatOnlyNamesTheTagIsTaggedAndSoIsWhatFollows() throws Exception {
    Link link = job.connect();
    link.execute("create table audit_log (query_tag text, session_id int)");
    String block = "begin select query_tag, session_id from audit_log; end";
    link.execute(block);
    assertMerged(account.query(block), null);
    assertMerged(link.probe(), null);
  }

  @Test
  void aScriptThatSetsItsOwnTagIsTaggedAndItsStatementsHaveThatTag() throws Exception {
    Link link = job.connect();
    link.setParameter("MULTI_STATEMENT_COUNT", 0);
    String script = "alter session set query_tag = 'month-end'; select 'in script'";
    link.execute(script);
    assertMerged(account.query(script), null);
    assertThat(account.query("select 'in script'").tag()).isEqualTo("month-end");
    assertMerged(link.probe(), "month-end");
  }

  @Test
  void aParameterSetDuringARequestStays() throws Exception {
    assumeTrue(account.isEmulated());
    Link link = job.connect();
    for (String tag : List.of("first", "second")) {
      link.executeAndSetTag("select system$wait(300, 'MILLISECONDS')", tag);
      assertMerged(link.probe(), tag);
    }
  }

  static String tagSetter(String name) {
    return "create procedure "
        + name
        + "(t varchar) returns varchar language sql execute as caller as $$ begin execute"
        + " immediate 'alter session set query_tag = ''' || t || ''''; return 'ok'; end $$";
  }

  static void assertMerged(Query query, String prior) {
    assertThat(query.get("caller")).as(query.tag()).endsWith("ObedientJob.execute");
    assertThat(query.get("prior")).isEqualTo(prior);
  }
}
