package dev.snowtag.emulator;

import static dev.snowtag.emulator.Jdbc.assertFails;
import static dev.snowtag.emulator.Jdbc.connect;
import static dev.snowtag.emulator.Jdbc.one;
import static dev.snowtag.emulator.Jdbc.rows;
import static dev.snowtag.emulator.Jdbc.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;

/** The URL for a team's tests, and the ways past a statement that the emulator refuses. */
class WayPastTest {
  private static final String TRAVEL = "select * from dual at (offset => -60)";

  @Test
  void theUrlLeadsEveryConnectionToOneEmulatorWhateverTheRealLoginWas() throws SQLException {
    Properties real = new Properties();
    real.putAll(
        Map.of("user", "etl", "password", "the real one", "authenticator", "oauth", "ssl", "on"));
    try (Connection first =
            DriverManager.getConnection("jdbc:snowtag:emulator?db=shop&schema=sales", real);
        Connection second = DriverManager.getConnection("jdbc:snowtag:emulator")) {
      run(first, "create table t as select current_user() who");
      assertThat(one(second, "select who from shop.sales.t")).isEqualTo("ETL");
      assertThat(one(second, "select current_database()")).isEqualTo("SNOWTAG");
    }
    assertThatThrownBy(() -> DriverManager.getConnection("jdbc:snowtag:emulator?skipUnsupported"))
        .hasMessageContaining("needs a value");
  }

  @Test
  void theUrlsEmulatorTakesAnswersAndFolders() throws SQLException {
    EmulatorDriver.emulator()
        .answer(request -> request.sql().startsWith("CALL recount"), "SELECT 42");
    EmulatorDriver.emulator().mapStage("landing", Path.of("src/test/resources/landing"));
    try (Connection connection = DriverManager.getConnection("jdbc:snowtag:emulator")) {
      run(connection, "create stage landing url = 's3://bucket/in/'");

      assertThat(one(connection, "CALL recount()")).isEqualTo("42");
      assertThat(rows(connection, "select $1 from @landing")).containsExactly("1", "2");
    }
  }

  @Test
  void aRefusalLeavesAPooledConnectionOpen() throws SQLException {
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl("jdbc:snowtag:emulator");
      pool.setMaximumPoolSize(1);
      try (Connection connection = pool.getConnection()) {
        assertFails(connection, TRAVEL, 2, "Time Travel");
        assertThat(one(connection, "select 1")).isEqualTo("1");
      }
    }
  }

  @Test
  void aSkippedStatementSucceedsWithNoRowsAndIsNamed() throws SQLException {
    PrintStream err = System.err;
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    System.setErr(new PrintStream(said, true, UTF_8));
    try (Connection connection =
            DriverManager.getConnection("jdbc:snowtag:emulator?skipUnsupported=true");
        PreparedStatement insert = connection.prepareStatement("insert into earlier values (?)")) {
      assertThat(rows(connection, TRAVEL + "\nwhere 'secret' = ''")).isEmpty();
      run(connection, "create table earlier as " + TRAVEL);
      insert.setInt(1, 1);
      assertThat(insert.executeUpdate()).isZero();
      assertThat(one(connection, "begin " + TRAVEL + "; return 'went on'; end"))
          .isEqualTo("went on");
      assertFails(connection, "select * from misspelt", 2003, "MISSPELT");
    } finally {
      System.setErr(err);
    }
    assertThat(said.toString(UTF_8).lines().filter(line -> line.startsWith("snowtag emulator")))
        .hasSize(4)
        .contains(
            "snowtag emulator: skipped ["
                + TRAVEL
                + " where ...]: Unsupported feature 'Time Travel' in the emulator.",
            "snowtag emulator: skipped [insert into earlier values (?)]: The statement that creates EARLIER was skipped.");
  }

  @Test
  void anAnswerRunsInAStatementsPlaceAndHistoryKeepsWhatWasSent() throws SQLException {
    String sent = "select score(?) from dual at (offset => -1)";
    try (Connection connection = connect();
        PreparedStatement query = connection.prepareStatement(sent)) {
      Emulator.Rule rule =
          Jdbc.EMULATOR.answer(request -> request.sql().equals(sent), "select ? * 2");
      query.setInt(1, 21);
      assertThat(rows(query.executeQuery())).containsExactly("42");
      rule.close();
      assertThat(
              rows(
                  connection,
                  "select query_text from table(information_schema.query_history_by_session())"))
          .contains(sent);
      assertThatThrownBy(query::executeQuery).hasMessageContaining("Time Travel");
    }
  }
}
