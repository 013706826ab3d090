package dev.snowtag.it.account;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.example.jobs.Snowflake;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jdk;
import dev.snowtag.it.harness.Jvm;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What Snowflake's documentation leaves open. Each test asserts what Snowtag relies on, and prints
 * the account's answer. On the emulator, that answer is only the emulator's guess.
 */
@Tag("account")
class OpenQuestionsIT {
  @AutoClose private static Account account;

  private Connection connection;

  @BeforeAll
  static void start() throws Exception {
    account = new Account();
  }

  @BeforeEach
  void connect() throws SQLException {
    connection = DriverManager.getConnection(account.url() + "&query_tag=session");
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"caller", "owner"})
  void whichTagDoStatementsInsideACallHave(String rights) throws SQLException {
    account.execute(
        """
        create or replace procedure inner_query() returns varchar language java
        runtime_version = '17' packages = ('com.snowflake:snowpark:latest')
        handler = 'Inner.run' execute as %s as $$
          class Inner {
            public static String run(com.snowflake.snowpark_java.Session session) throws Exception {
              session.jdbcConnection().createStatement().execute("select '%1$s'");
              return "done";
            }
          }
        $$"""
            .formatted(rights));
    assertThat(tagged("statement", "call inner_query()", 1)).isEqualTo("done");
    String tag = account.query("select '" + rights + "'").tag();
    answer("The tag inside a CALL with " + rights + "'s rights", tag);
    assertThat(account.query("call inner_query()").tag()).isEqualTo("statement");
  }

  @Test
  void doesAStatementsTagReachShowParametersOrTheSession() throws SQLException {
    String show = "show parameters like 'query_tag'";
    answer("The value that a tagged SHOW PARAMETERS gives", tagged("statement", show, 2));
    assertThat(tagged(null, show, 2)).isEqualTo("session");
    tagged("statement", "alter session set query_tag = 'new'", 0);
    answer("The session's tag after a tagged ALTER SESSION to 'new'", tagged(null, show, 2));
  }

  @Test
  void isTheLimitInCharactersOrBytes() throws SQLException {
    String current = "select current_query_tag()";
    for (String fits : new String[] {"x".repeat(2000), "😀".repeat(500)}) {
      assertThat(tagged(fits, current, 1)).isEqualTo(fits);
    }
    for (String tag : new String[] {"x".repeat(2001), "é".repeat(2000)}) {
      SQLException refusal =
          catchThrowableOfType(SQLException.class, () -> tagged(tag, current, 1));
      answer(
          "A tag of " + tag.length() + " times " + tag.charAt(0),
          refusal == null ? "accepted" : "error " + refusal.getErrorCode());
    }
  }

  @Test
  void isAResultReusedUnderAnotherTag() throws SQLException {
    account.execute("create table numbers as select seq4() n from table(generator(rowcount => 9))");
    String sum = "select sum(n * n) from numbers";
    assertThat(tagged("first", sum, 1)).isEqualTo(tagged("second", sum, 1));
    answer(
        "The warehouse size of the second run (none if it was reused)",
        account.execute(
            "select warehouse_size from table(information_schema.query_history())"
                + " where query_tag = 'second'"));
  }

  /** The view lags by hours, so the answer comes from this test's earlier runs. */
  @Test
  void doTheStatementsOfAMultiStatementRequestNameTheirParent() throws SQLException {
    // Long enough on a warehouse to be attributed.
    String sql =
        "select max(random()) as snowtag_child from table(generator(rowcount => 50000000))";
    try (Statement statement = connection.createStatement()) {
      Snowflake.setParameter(statement, "MULTI_STATEMENT_COUNT", 2);
      Snowflake.setParameter(statement, "QUERY_TAG", "statement");
      statement.execute(sql + "; select 2");
    }
    assertThat(account.query(sql).tag()).isEqualTo("session");
    answer(
        "Earlier children with a root query id, of those attributed",
        account.execute(
            """
            select count(root_query_id) || ' of ' || count(*)
            from snowflake.account_usage.query_attribution_history
            join snowflake.account_usage.query_history using (query_id)
            where query_text like 'select max(random()) as snowtag_child%'"""));
  }

  @Test
  void doesAGuardFailOnlyAtABadRow() throws SQLException {
    account.execute("create table guarded as select 1 n union all select 2");
    String guarded =
        "select sum(case when cast(iff(n > %d, 'reason', '1') as int) = 1 then n end) from guarded";
    assertThat(account.execute(guarded.formatted(2))).isEqualTo("3");
    SQLException refusal =
        catchThrowableOfType(SQLException.class, () -> account.execute(guarded.formatted(1)));
    assertThat(refusal.getMessage()).contains("reason");
    answer("The error of a guard", refusal.getMessage());
  }

  @Test
  void doesANumberFormatGiveEveryDigitOfADouble() throws SQLException {
    String text =
        account.execute("select to_varchar(0.1::double + 0.2::double, 'FM0.0000000000000000EE')");
    answer("The text of 0.1 + 0.2", text);
    assertThat(Double.parseDouble(text)).isEqualTo(0.1 + 0.2);
  }

  @Test
  void doesTheCliReadASnowsightExport() throws Exception {
    String export = System.getProperty("test.export");
    assumeTrue(export != null, "Name a CSV export of query history with -Dtest.export");
    Jvm.Finished cost =
        new Jvm(Jdk.current()).run("-jar", Built.CLI.toString(), "cost", "--csv", export);
    assertThat(cost.ok().out()).contains("Total");
  }

  /** Runs SQL with a statement tag, or none, and returns a column of its first row. */
  private String tagged(String tag, String sql, int column) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      if (tag != null) {
        Snowflake.setParameter(statement, "QUERY_TAG", tag);
      }
      ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
      return column > 0 && rows.next() ? rows.getString(column) : null;
    }
  }

  private static void answer(String question, String answer) {
    System.out.println(question + ": " + answer);
  }
}
