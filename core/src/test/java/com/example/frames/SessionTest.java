package com.example.frames;

import static com.example.support.Snowflake.requestsOf;
import static com.example.support.Snowflake.rows;
import static dev.snowtag.core.Functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.example.support.Snowflake;
import dev.snowtag.core.DataFrame;
import dev.snowtag.core.QueryException;
import dev.snowtag.core.Row;
import dev.snowtag.core.Session;
import dev.snowtag.emulator.QueryRequest;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionTest {

  @Test
  void aPropertiesFileIsReadAsItIsWritten(@TempDir Path directory) throws IOException {
    Path file = directory.resolve("profile.properties");
    Files.writeString(
        file,
        "\uFEFF# A profile\r\n\r\nURL = "
            + Snowflake.EMULATOR.jdbcUrl()
            + "\r\n Query_Tag=a\\b\r\n");

    try (Session session = Session.builder().configFile(file.toString()).create()) {
      assertThat(session.getQueryTag()).contains("a\\b");
      assertThat(session.getFullyQualifiedCurrentSchema()).isEqualTo("\"SNOWTAG\".\"PUBLIC\"");
      assertThat(Session.builder().getOrCreate()).isSameAs(session);
    }
  }

  @Test
  void aNamedEntryOfConnectionsTomlLogsInAndKeepsItsTag(@TempDir Path home) throws IOException {
    URI server = URI.create(Snowflake.EMULATOR.jdbcUrl().replace("jdbc:", ""));
    String entry =
        "[etl]\nhost = '%s'\nport = '%d'\nprotocol = 'http'\nquery_tag = 'nightly'\n%s'\n"
            .formatted(
                server.getHost(),
                server.getPort(),
                server.getQuery().replace("=", " = '").replace("&", "'\n"));
    Path file = Files.createDirectory(home.resolve(".snowflake")).resolve("connections.toml");
    Files.setPosixFilePermissions(
        Files.writeString(file, entry), PosixFilePermissions.fromString("rw-------"));
    assumeTrue(System.getenv("SNOWFLAKE_HOME") == null, "The driver would read another file.");
    String realHome = System.setProperty("user.home", home.toString());

    try (Session session =
        Session.builder()
            .connectionName("etl")
            .config("disablePlatformDetection", "true")
            .create()) {
      List<QueryRequest> requests = requestsOf(session.sql("SELECT 1")::collect);

      assertThat(requests.get(requests.size() - 1).parameters().get("QUERY_TAG"))
          .contains("\"prior\":\"nightly\"");
    } finally {
      System.setProperty("user.home", realHome);
    }
  }

  @Test
  void nothingThatLooksLikeAReadCommitsATransaction() {
    try (Session session = Snowflake.newSession()) {
      session.sql("BEGIN").collect();

      assertThatThrownBy(session.range(3)::cacheResult).hasMessageContaining("would commit");
      assertThatThrownBy(session::getSessionStage).hasMessageContaining("would commit");
      assertThatThrownBy(() -> session.range(3).write().saveAsTable("absent"))
          .hasMessageContaining("would commit");
    }
  }

  @Test
  void badSettingsAreExplainedWithoutTheirValues(@TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("bad.properties"), "user = a\nhunter2\n");
    String wrongPassword = Snowflake.EMULATOR.jdbcUrl().replace("password=", "password=hunter2");

    assertThatThrownBy(() -> Session.builder().configFile(file.toString()))
        .hasMessageStartingWith("Line 2 of")
        .hasMessageNotContaining("hunter2");
    assertThatThrownBy(Session.builder().config("password", "hunter2")::create)
        .hasMessage("The settings have no URL or ACCOUNT. They have: [password].");
    assertThatThrownBy(Session.builder().config("url", wrongPassword)::create)
        .hasMessageStartingWith("Cannot log in")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void resultsAreAskedForAsArrowOnABorrowedConnectionToo() throws SQLException {
    try (Connection connection = Snowflake.EMULATOR.connect();
        Session session = Session.builder().connection(connection).create()) {
      List<QueryRequest> requests = requestsOf(session.sql("SELECT 1")::collect);

      assertThat(requests.get(requests.size() - 1).parameters())
          .containsEntry("JDBC_QUERY_RESULT_FORMAT", "ARROW");
    }
  }

  @Test
  void closingEndsItsOwnConnection() throws SQLException {
    Session session = Snowflake.newSession();
    DataFrame cached = session.range(3).cacheResult();

    session.close();
    session.close();

    assertThat(session.jdbcConnection().isClosed()).isTrue();
    assertThatThrownBy(cached::count).hasMessage("This session is closed.");
  }

  @Test
  void closingDropsTemporaryObjectsFromAConnectionThatStaysOpen() throws SQLException {
    try (Connection connection = Snowflake.EMULATOR.connect();
        Statement statement = connection.createStatement()) {
      Session session = Session.builder().connection(connection).create();
      String stage = session.getSessionStage();
      DataFrame cached = session.range(3).cacheResult();
      String query = requestsOf(cached::collect).get(0).sql();
      statement.execute("LIST " + stage);

      session.close();

      assertThatThrownBy(() -> statement.execute(query)).hasMessageContaining("does not exist");
      assertThatThrownBy(() -> statement.execute("LIST " + stage))
          .hasMessageContaining("does not exist");
    }
  }

  @Test
  void closingDoesNotCommitTheApplicationsTransaction() throws SQLException {
    try (Session owner = Snowflake.newSession()) {
      owner.sql("CREATE TABLE ledger (n INT)").collect();
      try (Session guest = Session.builder().connection(owner.jdbcConnection()).create()) {
        DataFrame cached = guest.range(3).cacheResult();
        guest.sql("BEGIN").collect();
        cached.write().saveAsTable("ledger");
      }
      owner.sql("ROLLBACK").collect();

      assertThat(owner.table("ledger").count()).isZero();
    }
  }

  @Test
  void bindsTakeNullsAndDates() {
    try (Session session = Snowflake.newSession()) {
      DataFrame bound =
          session.sql("SELECT ?::DATE AS d, ?::INT AS n", LocalDate.of(2027, 1, 2), null);

      assertThat(rows(bound.withColumn("m", col("n")))).containsExactly("2027-01-02,null,null");
    }
  }

  @Test
  void aBindThatSnowflakeHasNoTypeForIsRefusedAndNotSentAsNull() {
    try (Session session = Snowflake.newSession()) {
      assertThatThrownBy(session.sql("SELECT ? AS m", YearMonth.of(2027, 1))::collect)
          .isInstanceOf(QueryException.class)
          .hasMessageContaining("YearMonth");
    }
  }

  @Test
  void anIteratorThatOutlivesItsSessionDoesNotEndEarly() {
    Iterator<Row> rows;
    try (Session session = Snowflake.newSession()) {
      rows = session.range(3).toLocalIterator();
      rows.next();
    }

    assertThatThrownBy(rows::hasNext).hasMessageContaining("closed");
  }

  @Test
  void aPrivateKeyThatCannotBeReadIsExplained() {
    assertThatThrownBy(
            Session.builder()
                    .config("url", Snowflake.EMULATOR.jdbcUrl())
                    .config("PRIVATEKEY", "aGVsbG8=")
                ::create)
        .hasMessageContaining("PRIVATE_KEY_FILE");
  }

  @Test
  void anIteratorStreamsManyChunksAndCanBeClosedEarly() throws Exception {
    try (Session session = Snowflake.newSession()) {
      long sum = 0;
      for (Iterator<Row> rows = session.range(50_000).toLocalIterator(); rows.hasNext(); ) {
        sum += rows.next().getLong(0);
      }
      Iterator<Row> unread = session.range(10).toLocalIterator();
      ((AutoCloseable) unread).close();

      assertThat(sum).isEqualTo(50_000L * 49_999 / 2);
      assertThat(unread.hasNext()).isFalse();
    }
  }
}
