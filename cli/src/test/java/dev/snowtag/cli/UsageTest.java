package dev.snowtag.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Help, completion, and what a user's mistake looks like. */
class UsageTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cots                                     | Did you mean
          show                                     | Missing required parameter: 'ID'
          runs --csv nowhere.csv                   | no readable file at nowhere.csv
          runs --csv a.csv --connection prod       | Give one source
          runs --url https://example.invalid       | must start with jdbc:snowflake://
          runs --csv a.csv --since yesterday       | --since "yesterday" is not a time
          runs --csv a.csv --since 2027-02-30      | --since "2027-02-30" is not a time
          runs --csv a.csv --since 1h --until 2h   | --since must be before --until
          runs --csv a.csv --zone Mars             | --zone
          runs --csv a.csv --limit 0               | at least 1
          cost --csv a.csv --by team,team          | different keys
          cost --csv a.csv --price $3              | such as 3.00
          trace abc --csv a.csv                    | 32 hex digits
          report --csv a.csv --file no/such/r.html | does not exist
          export --csv a.csv --endpoint localhost  | such as http://localhost:4318
          view --name a;b                          | not a Snowflake name
          attach 1 team                            | should be name=value
          attach 1 --agent nowhere.jar             | no agent jar
          doctor --scratch a;b                     | a schema's name
          doctor --driver nowhere.jar              | no driver at nowhere.jar
          doctor --timeout 0                       | from 1 to
          doctor --csv nowhere.csv                 | no readable file
          emulator --port 70000                    | 65535
          """)
  void aMistakeGetsItsCauseAndNoStackTrace(String arguments, String message) {
    Cli result = Cli.run((Object[]) arguments.split(" ", -1));

    assertThat(result.err()).contains(message).doesNotContain("\tat ");
    assertThat(result.out()).isEmpty();
    assertThat(result.exitCode()).isEqualTo(2);
  }

  @Test
  void noMessageShowsAPassword() {
    String url = Account.EMULATOR.jdbcUrl().replace(Account.EMULATOR.password(), "hunter2");
    Cli refused = Cli.run("runs", "--url", url);

    assertThat(refused.exitCode()).isEqualTo(1);
    assertThat(refused.err()).contains("Cannot log in").doesNotContain("hunter2");
    assertThat(Cli.run("runs", url).err())
        .contains("Unmatched", "password=***")
        .doesNotContain("hunter2");
    assertThat(Cli.run("runs", "--csv", url).err())
        .contains("no readable file")
        .doesNotContain("hunter2");
    assertThat(Cli.run("runs", "--url", url.replace("hunter2", "two words%")).err())
        .isNotEmpty()
        .doesNotContain("words", "\tat ");
    assertThat(Cli.run("runs", "--password", "hunter2").err())
        .contains("Unknown option")
        .doesNotContain("hunter2");
  }

  @Test
  void anAnswerThatCannotBeWrittenIsAFailure() throws IOException {
    Writer full = Writer.nullWriter();
    full.close();
    StringWriter err = new StringWriter();

    assertThat(Snowtag.run(new PrintWriter(full), new PrintWriter(err), "view")).isOne();
    assertThat(err.toString()).contains("standard output");
  }

  @Test
  void aPortThatIsTakenIsNamed() {
    Cli result = Cli.run("emulator", "--port", Account.EMULATOR.port());

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.err()).contains("port " + Account.EMULATOR.port()).doesNotContain("\tat ");
  }

  static Stream<String> commands() {
    String listed = Cli.run("--help").out().split("Commands:\n|\nExit codes:", -1)[1];
    return Pattern.compile("(?m)^  (\\w+)").matcher(listed).results().map(name -> name.group(1));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandHasHelpWithAnExampleOfItsOwn(String command) {
    String help = Cli.run(command, "--help").succeeded().out();

    assertThat(help).containsPattern("Examples:\n  .*snowtag " + command + "\\b");
    String[] parts = help.split("Examples:", 2);
    assertThat(Pattern.compile(" --[a-z-]+").matcher(parts[1]).results())
        .allSatisfy(option -> assertThat(parts[0]).contains(option.group()));
  }

  @Test
  void theCompletionScriptKnowsCommandsAndOptions() {
    assertThat(Cli.run("completion").succeeded().out())
        .contains("complete -F", "_picocli_snowtag_cost", "--by");
  }
}
