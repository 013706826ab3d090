package dev.snowtag.emulator;

import static dev.snowtag.emulator.Jdbc.one;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.BindException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuardsTest {
  @RegisterExtension
  static final EmulatorExtension SNOWFLAKE =
      new EmulatorExtension(Emulator.builder().password("p&ss=w%rd é").delay(Duration.ofMillis(1)));

  private final Emulator emulator = SNOWFLAKE.emulator();

  @Test
  void onlyThePasswordOpensASession() throws SQLException {
    try (Connection connection = DriverManager.getConnection(emulator.jdbcUrl())) {
      assertThat(one(connection, "select 1")).isEqualTo("1");
    }
    String wrong = emulator.jdbcUrl().replace("password=", "password=x");
    assertThatThrownBy(() -> DriverManager.getConnection(wrong).close())
        .hasMessageContaining("Incorrect username or password");
    assertThat(Jdbc.EMULATOR.password()).hasSize(32);
  }

  @ParameterizedTest
  @CsvSource({
    "table, (a int)",
    "view, as select 1 a",
    "sequence, ''",
    "schema, ''",
    "database, ''",
    "stage, ''",
    "file format, type = csv",
    "function, (a int) returns int language java handler = 'A.b'",
    "procedure, () returns int language java handler = 'A.b'"
  })
  void nothingIsReplacedByACreateThatAlsoSaysIfNotExists(String kind, String rest)
      throws SQLException {
    try (Connection connection = Jdbc.connect()) {
      String sql = "create or replace " + kind + " if not exists kept " + rest;
      Jdbc.assertFails(connection, sql, 1004, "IF NOT EXISTS and OR REPLACE are incompatible");
    }
  }

  @Test
  void aRequestNeedsASession() throws IOException {
    assertThat(
            post("/queries/v1/query-request", "", "{\"sqlText\":\"select 1\"}")
                .path("code")
                .asText())
        .isEqualTo("390111");
  }

  @Test
  void anOversizedOrBrokenRequestGetsAnError() throws IOException {
    String login = "/session/v1/login-request";
    assertThat(post(login, "", " ".repeat(2 << 20)).path("message").asText())
        .contains("limit of 1 MiB");
    assertThat(post(login, "", "{").path("success").asBoolean(true)).isFalse();
  }

  @Test
  void aRepeatedRequestRunsOnce() throws IOException {
    String credentials =
        "{\"data\":{\"LOGIN_NAME\":\"u\",\"PASSWORD\":\"" + emulator.password() + "\"}}";
    String token = post("/session/v1/login-request", "", credentials).at("/data/token").asText();
    String path = "/queries/v1/query-request?requestId=r1";
    String create = "{\"sqlText\":\"create database once\"}";
    JsonNode first = post(path, token, create);
    assertThat(first.path("success").asBoolean()).isTrue();
    assertThat(post(path + "&retryCount=1", token, create)).isEqualTo(first);
  }

  @Test
  void aTakenPortIsNamed() {
    assertThatThrownBy(() -> Emulator.builder().port(emulator.port()).start().close())
        .hasMessageContaining("port " + emulator.port())
        .hasCauseInstanceOf(BindException.class);
  }

  private JsonNode post(String path, String token, String body) throws IOException {
    HttpURLConnection http =
        (HttpURLConnection)
            URI.create("http://127.0.0.1:" + emulator.port() + path).toURL().openConnection();
    http.setDoOutput(true);
    http.setRequestProperty("Content-Encoding", "gzip");
    http.setRequestProperty("Authorization", "Snowflake Token=\"" + token + "\"");
    try (OutputStream out = new GZIPOutputStream(http.getOutputStream())) {
      out.write(body.getBytes(UTF_8));
    }
    try (InputStream in = http.getInputStream()) {
      return new ObjectMapper().readTree(in);
    }
  }
}
