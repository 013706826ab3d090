package dev.snowtag.it.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import dev.snowtag.it.harness.Query;
import dev.snowtag.it.harness.RemoteJob;
import dev.snowtag.it.harness.RemoteJob.Link;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("account")
class OptionsIT {
  @AutoClose private static Account account;

  private final Jvm jvm = new Jvm(Jdk.current()).driver(Built.NEWEST_DRIVER);

  @BeforeAll
  static void start() throws Exception {
    account = new Account();
  }

  @Test
  void awkwardLabelsArriveIntactAndABadOptionIsNamedOnce() throws Exception {
    String awkward = "it's \"x\" \\ \n $$ 雪 😀";
    jvm.agent("label.flag=" + awkward + ",rnu=1,app=orders,label.owner=${TEAM},label.gone=${NOPE}")
        .flags("-Dsnowtag.label.property=a,b")
        .variable("SNOWTAG_LABEL_VARIABLE", awkward)
        .variable("TEAM", "finance")
        .agent("label.last=😀")
        .variable("GITHUB_RUN_ID", "77")
        .variable("GITHUB_RUN_ATTEMPT", "2");
    try (RemoteJob job = new RemoteJob(jvm, account)) {
      Query query = job.connect().probe();
      assertThat(query.get("flag")).isEqualTo(awkward);
      assertThat(query.get("variable")).isEqualTo(awkward);
      assertThat(query.get("last")).isEqualTo("😀");
      assertThat(query.get("property")).isEqualTo("a,b");
      assertThat(query.get("owner")).isEqualTo("finance");
      assertThat(query.get("gone")).isNull();
      assertThat(query.get("app")).isEqualTo("orders");
      assertThat(query.get("run")).isEqualTo("github:77:2");
      assertThat(job.err().lines()).hasSize(2);
      assertThat(job.err()).contains("'rnu' is unknown", "'label.gone' has ${");
    }
  }

  @Test
  void aTextFormatFollowsThePriorTagAndSkipMovesTheCaller() throws Exception {
    jvm.agent("format={class}.{method}_{run},run=r,skip=com.example,include=net.snowflake");
    try (RemoteJob job = new RemoteJob(jvm, account)) {
      assertThat(job.connect("&query_tag=own", Map.of()).probe().tag())
          .isEqualTo("own net.snowflake.client.internal.core.SFStatement.executeHelper_r");
    }
  }

  @Test
  void aDisabledAgentTagsNothing() throws Exception {
    try (RemoteJob job =
        new RemoteJob(jvm.agent("").variable("SNOWTAG_ENABLED", "FALSE"), account)) {
      assertThat(job.connect().probe().tag()).isEmpty();
      assertThat(job.err()).isEmpty();
    }
  }

  @Test
  void theQueryLogHasALineForEachQueryAndNoSecretGetsOut() throws Exception {
    jvm.agent("log=debug,run=secrets").variable("DB_PASSWORD", "SECRET").flags("-Dkey=SECRET");
    try (RemoteJob job = new RemoteJob(jvm, account, "--password", "SECRET")) {
      Link link = job.connect("&application=SECRET", Map.of());
      Query query = link.probe();
      link.executePrepared("select ?", "SECRET");
      assertThatThrownBy(() -> link.execute("select SECRET")).isInstanceOf(SQLException.class);

      assertThat(job.agentLines())
          .satisfiesExactly(
              line -> assertThat(line).contains("DEBUG", "run secrets"),
              line ->
                  assertThat(line)
                      .contains(query.id(), "ObedientJob.execute(ObedientJob.java:")
                      .containsPattern(" \\d+ ms ok$"),
              line -> assertThat(line).contains("ObedientJob.prepared").endsWith("ok"),
              line ->
                  assertThat(line)
                      .contains(account.query("select SECRET").id())
                      .endsWith("failed with error 904"));
      assertThat(job.err()).doesNotContain("SECRET");
      assertThat(account.historyOfRun("secrets"))
          .hasSize(3)
          .noneMatch(tagged -> tagged.tag().contains("SECRET"));
    }
  }
}
