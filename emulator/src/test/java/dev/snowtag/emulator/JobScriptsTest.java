package dev.snowtag.emulator;

import static dev.snowtag.emulator.Jdbc.connect;
import static dev.snowtag.emulator.Jdbc.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the scripts beside this class through the driver. A statement starts at a line's start, and
 * after {@code -->} come its rows, or {@code error}, its code and a part of its message.
 */
class JobScriptsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"definitions", "scripting", "pipelines", "migrations", "monitoring", "listings"})
  void statementsMeanWhatSnowflakeDocuments(String script) throws IOException, SQLException {
    List<String> mismatches = new ArrayList<>();
    try (InputStream in = getClass().getResourceAsStream(script + ".sql");
        Connection connection = connect()) {
      for (String entry : new String(in.readAllBytes(), UTF_8).split("\\n+(?=\\S)", -1)) {
        String[] parts = entry.split(" -->", 2);
        String expected = parts.length == 1 ? null : parts[1].strip();
        String actual = entry.startsWith("--") ? "" : outcome(connection, parts[0], expected);
        if (expected == null ? actual.startsWith("error ") : !actual.equals(expected)) {
          mismatches.add(entry + "\n  but got " + actual);
        }
      }
    }
    assertThat(String.join("\n", mismatches)).isEmpty();
  }

  private static String outcome(Connection connection, String sql, String expected) {
    try {
      return String.join("; ", rows(connection, sql));
    } catch (SQLException e) {
      String code = "error " + e.getErrorCode() + " ";
      boolean fits =
          expected != null
              && expected.startsWith(code)
              && e.getMessage().contains(expected.substring(code.length()));
      return fits ? expected : code + e.getMessage();
    }
  }
}
