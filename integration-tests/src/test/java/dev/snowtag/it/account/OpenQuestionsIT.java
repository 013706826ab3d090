package dev.snowtag.it.account;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.snowtag.it.harness.Account;
import dev.snowtag.it.harness.Built;
import dev.snowtag.it.harness.Jvm;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * What Snowflake's documentation leaves open, as the shipped {@code snowtag doctor} asks it, with
 * an old driver under the agent. On the emulator, an answer is only the emulator's guess.
 */
@Tag("account")
class OpenQuestionsIT {
  /** The emulator reuses no result, charges no credits, and has no Snowsight. */
  private static final List<String> BEYOND_THE_EMULATOR =
      List.of("result-cache", "script-parents", "export");

  @AutoClose private static Account account;
  private static final List<JsonNode> checks = new ArrayList<>();

  @BeforeAll
  static void ask() throws Exception {
    account = new Account();
    List<String> command = new ArrayList<>(List.of("doctor"));
    command.addAll(List.of("--output", "json", "--timeout", "100"));
    command.addAll(List.of("--scratch", account.execute("select current_schema()")));
    command.addAll(List.of("--driver", Built.driver("3.13.30").toString()));
    if (System.getProperty("test.export") != null) {
      command.addAll(List.of("--csv", System.getProperty("test.export")));
    }
    Jvm.Finished doctor =
        Jvm.cli().variable("SNOWTAG_URL", account.url()).run(command.toArray(String[]::new));
    assertThat(doctor.err()).doesNotContain("snowtag: ");
    new ObjectMapper().readTree(doctor.out()).forEach(checks::add);
  }

  @TestFactory
  Stream<DynamicTest> whatSnowtagReliesOnHolds() {
    return checks.stream().map(it -> dynamicTest(it.get("check").asText(), () -> holds(it)));
  }

  @Test
  void theManualNamesEveryCheck() throws Exception {
    String page = Files.readString(Built.ROOT.resolve("docs/doctor.md"));

    assertThat(checks)
        .hasSizeGreaterThan(30)
        .allSatisfy(check -> assertThat(page).contains("`" + check.get("check").asText() + "`"));
  }

  private static void holds(JsonNode check) {
    String name = check.get("check").asText();
    String status = check.get("status").asText();
    if (account.isEmulated()) {
      assertThat(status)
          .as(check.toString())
          .isEqualTo(BEYOND_THE_EMULATOR.contains(name) ? "unknown" : "ok");
    } else {
      System.out.println(name + ": " + check.get("found").asText());
      assertThat(status).as(check.toString()).isNotEqualTo("failed");
      assumeFalse(status.equals("unknown"), check.get("remedy").asText());
    }
  }
}
