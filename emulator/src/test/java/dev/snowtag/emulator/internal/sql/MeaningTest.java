package dev.snowtag.emulator.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the scripts beside this class, in the time zone America/Los_Angeles. A line is a statement,
 * and after {@code -->} its rows, or {@code columns} and their names and types, or {@code error},
 * its code and a part of its message.
 */
class MeaningTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "queries",
        "equality",
        "changes",
        "numbers",
        "text",
        "dates",
        "variants",
        "refusals"
      })
  void statementsMeanWhatSnowflakeDocuments(String script) throws IOException {
    List<String> mismatches = new ArrayList<>();
    try (InputStream in = getClass().getResourceAsStream(script + ".sql")) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        if (!line.isBlank() && !line.startsWith("--")) {
          check(line, mismatches);
        }
      }
    }
    assertThat(String.join("\n", mismatches)).isEmpty();
  }

  private static void check(String line, List<String> mismatches) {
    String[] parts = line.split(" -->", 2);
    String expected = parts.length == 1 ? null : parts[1].strip();
    String actual;
    try {
      actual =
          expected != null && expected.startsWith("columns ")
              ? columns(parts[0])
              : Engine.SHARED.run(parts[0]);
      if (expected == null || actual.equals(expected)) {
        return;
      }
    } catch (SqlError error) {
      String code = "error " + error.code().number() + " ";
      if (expected != null
          && expected.startsWith(code)
          && error.getMessage().contains(expected.substring(code.length()))) {
        return;
      }
      actual = code + error.getMessage();
    } catch (AssertionError wrongType) {
      actual = wrongType.getMessage();
    }
    mismatches.add(line + "\n  but got " + actual);
  }

  private static String columns(String sql) {
    return Engine.SHARED.plan(sql).columns().stream()
        .map(column -> column.name() + " " + column.type())
        .collect(Collectors.joining(", ", "columns ", ""));
  }
}
