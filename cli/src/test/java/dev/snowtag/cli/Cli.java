package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a command printed, and how it ended. */
record Cli(int exitCode, String out, String err) {
  static final ObjectMapper JSON = new ObjectMapper();

  /** Runs a command in this JVM. */
  static Cli run(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
    int exitCode = Snowtag.run(new PrintWriter(out), new PrintWriter(err), words);
    return new Cli(exitCode, out.toString().replace("\r\n", "\n"), err.toString());
  }

  /** For reading the rows of a check, which has them whether or not it passes. */
  Cli checked() {
    return exitCode == 4 ? new Cli(0, out, err) : this;
  }

  Cli succeeded() {
    assertThat(exitCode).as(err).isZero();
    return this;
  }

  List<Map<String, Object>> rows() {
    try {
      return JSON.readValue(succeeded().out, new TypeReference<>() {});
    } catch (JsonProcessingException e) {
      throw new AssertionError(out, e);
    }
  }

  /** Each row's values for these fields, joined by spaces. */
  List<String> fields(String... names) {
    return rows().stream()
        .map(
            row ->
                String.join(
                    " ", Stream.of(names).map(name -> String.valueOf(row.get(name))).toList()))
        .toList();
  }
}
