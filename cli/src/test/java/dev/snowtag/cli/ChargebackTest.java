package dev.snowtag.cli;

import static dev.snowtag.cli.Account.EMULATOR;
import static dev.snowtag.cli.Account.ask;
import static dev.snowtag.cli.Past.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.snowtag.emulator.History.View;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The options of {@code cost}. Each warehouse costs one credit an hour. */
class ChargebackTest {
  private static final int HOUR = 3600;

  @TempDir Path folder;

  @Test
  void aQueryIsSplitAtTheZonesMidnight() throws IOException {
    Path file = export("a 2026-10-31T17:30:00Z 2", "a 2026-11-02T05:00:00Z 1");

    assertThat(overTime(file, "day", "Asia/Kolkata"))
        .containsExactly("2026-10-31 1 1", "2026-11-01 0 1", "2026-11-02 1 1");
    // New York's clocks went back on the first, so that day ended at 05:00 UTC.
    assertThat(overTime(export("a 2026-11-02T04:00:00Z 3"), "day", "America/New_York"))
        .containsExactly("2026-11-01 1 1", "2026-11-02 0 2");
    assertThat(overTime(file, "week", "UTC")).containsExactly("2026-10-26 1 2", "2026-11-02 1 1");
    assertThat(overTime(file, "month", "UTC")).containsExactly("2026-10 1 2", "2026-11 1 1");
    assertThat(Cli.run("cost", "--csv", file, "--per", "month").out())
        .containsPattern("a +2026-10 .* █{24}\n +2026-11 .* █{12}\n");
  }

  @Test
  void aMonthStandsBesideTheWholeMonthBeforeWithTheGreatestGrowthFirst() throws IOException {
    Path file =
        export(
            "steady 2026-09-30T00:00:00Z 7",
            "steady 2026-10-01T00:00:00Z 9",
            "gone 2026-10-20T00:00:00Z 2",
            "steady 2026-11-02T00:00:00Z 10",
            "new 2026-11-05T00:00:00Z 3");
    Object[] november = {
      "--csv", file, "--compare", "--since", "2026-11-01", "--until", "2026-12-01"
    };

    assertThat(json(november).fields("app", "credits", "previous_credits"))
        .containsExactly("new 3 0", "steady 10 9", "gone 0 2");
    assertThat(
            json("--csv", file, "--compare", "--per", "month", "--since", "2026-10-01")
                .fields("period", "app", "credits", "previous_credits"))
        .containsExactly(
            "2026-10 steady 9 7",
            "2026-10 gone 2 0",
            "2026-11 new 3 0",
            "2026-11 steady 10 9",
            "2026-11 gone 0 2");
  }

  @Test
  void aPeriodThatTheSourceLacksIsUnknownAndNotZero() throws IOException {
    Path file = export("a 2026-11-02T00:00:00Z 1");

    Cli answer = json("--csv", file, "--compare", "--since", "2026-11-01", "--until", "2026-12-01");

    assertThat(answer.fields("credits", "previous_credits")).containsExactly("1 null");
    assertThat(answer.err()).contains("2026-10-01 00:00:00 to 2026-11-01 00:00:00, is unknown");
    assertThat(json("--csv", file, "--compare").err()).contains("--compare needs --since");
  }

  @Test
  void rulesGiveAKeyOnlyToWorkThatLacksIt() throws IOException {
    Account.has(
        query("labelled", 0, HOUR).tag("app", "a", "team", "finance").with("USER_NAME", "ETL_1"),
        query("by-user", HOUR, 3 * HOUR).with("USER_NAME", "ETL_1"),
        query("by-tag", 3 * HOUR, 6 * HOUR).with("QUERY_TAG", "looker:42"),
        query("nobody's", 6 * HOUR, 7 * HOUR).with("USER_NAME", "ANA"));
    Path rules =
        write("rules.csv", "user_name,query_tag,team\netl_*,,data\n,looker*,bi\nbob,,ml\n");

    Cli answer = ask("cost", "--by", "team", "--rules", rules, "-o", "json");

    assertThat(answer.fields("team", "credits", "kind"))
        .containsExactly("bi 3 tagged", "data 2 tagged", "finance 1 tagged", "null 1 untagged");
    assertThat(answer.err()).contains("Rules that gave no work to anyone: line 4.");
    Cli mistyped = ask("cost", "--by", "team", "--rules", write("typo.csv", "usr,team\nana,x"));
    assertThat(mistyped.exitCode()).isEqualTo(2);
    assertThat(mistyped.err()).contains("\"usr\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Remarks", "why", "Asked for by"})
  void aColumnOfRemarksIsNoKeyThoughAMistypedKeyIsRefused(String heading) throws IOException {
    Account.has(
        query("a", 0, HOUR).tag("app", "a").with("USER_NAME", "ETL_1"),
        query("b", HOUR, 3 * HOUR).with("USER_NAME", "ANA"));
    Path rules =
        write(
            "rules.csv",
            "user,team," + heading + "\netl_*,data,\"the loads, since May\"\nana,bi,\n");
    Path mistyped = write("typo.csv", "user,warehous,team\netl_*,OTHER_WH,data\n");

    assertThat(
            ask("cost", "--by", "team", "--rules", rules, "-o", "json").fields("team", "credits"))
        .containsExactly("bi 2", "data 1");
    assertThat(ask("cost", "--by", "team", "--rules", mistyped).err())
        .contains("\"warehous\"", "a column of " + mistyped);
  }

  @Test
  void aLineThatMovedBetweenTwoPeriodsIsOneSiteThatDidNotGrow() {
    Books books =
        new Books(
            folder,
            query("before", 0, HOUR).tag("run", "1", "caller", "a.Dao.find", "line", 7),
            query("after", 2 * HOUR, 3 * HOUR).tag("run", "2", "caller", "a.Dao.find", "line", 9));

    assertThat(
            books
                .ask(
                    "cost",
                    "--by",
                    "site",
                    "--compare",
                    "--since",
                    Past.at(2 * HOUR),
                    "--until",
                    Past.at(4 * HOUR))
                .fields("site", "credits", "previous_credits"))
        .containsExactly("a.Dao.find:9 1 1");
  }

  @Test
  void aTeamsCostIsAMessageInWhichItsTextStaysText() {
    Account.has(
        query("a", 0, 2 * HOUR).tag("app", "a|b *@all*", "team", "finance"),
        query("b", HOUR, 2 * HOUR).tag("app", "other", "team", "growth"));

    Cli message =
        ask("cost", "--where", "team=finance", "--price", 2, "-o", "markdown").succeeded();

    assertThat(message.out().replace("\u2060", "~"))
        .startsWith(
            """
            ### Snowflake credits by app

            | APP            | QUERIES |  CREDITS |     COST |      SHARE | CLOUD SERVICES |
            |----------------|--------:|---------:|---------:|-----------:|---------------:|
            | a\\|b \\*@~all\\* |       1 |     1.50 |     3.00 |     100.0% |           0.00 |
            | **Total**      |   **1** | **1.50** | **3.00** | **100.0%** |       **0.00** |

            - Credits are an estimate""")
        .contains("\n- Covers ");
    assertThat(message.err()).isEmpty();
  }

  @Test
  void idleTimeGoesToTheUsersOfItsOwnWarehouse() {
    Account.has(
        query("a", 0, 900).tag("app", "a"),
        query("b", 900, 1200).tag("app", "b"),
        query("c", 0, 1800).tag("app", "c").with("WAREHOUSE_NAME", "OTHER"));
    meter("WH", 0, 1);
    meter("OTHER", 0, 0.6);
    meter("UNUSED", 0, 0.2);

    assertThat(ask("cost", "--spread-idle", "-o", "json").fields("app", "credits", "idle_credits"))
        .containsExactly("a 0.75 0.5", "c 0.6 0.1", "b 0.25 0.166666667", "null 0.2 0.2");
    assertThat(ask("cost", "--spread-idle", "--app", "b", "-o", "json").fields("app", "credits"))
        .containsExactly("b 0.25");
  }

  @Test
  void anOwnerIsChargedForItsCodeAndOtherCodeKeepsItsCredits() throws IOException {
    Account.has(
        query("a", 0, HOUR).tag("caller", "com.acme.Bill.run", "line", 3),
        query("b", HOUR, 3 * HOUR).tag("caller", "com.acme.Bill.undo", "line", 9),
        query("c", 3 * HOUR, 4 * HOUR).tag("caller", "com.acme.Load.run", "line", 3),
        query("d", 4 * HOUR, 5 * HOUR).tag("caller", "org.other.Tool.run", "line", 3));
    write("Bill.java", "package com.acme; class Bill {}");
    write("Load.java", "package com.acme; class Load {}");

    Cli without = ask("cost", "--by", "owner", "--source", folder);
    write("CODEOWNERS", "Bill.java @acme/finance");
    Cli answer = ask("cost", "--by", "owner", "--source", folder, "-o", "json");

    assertThat(without.exitCode()).isEqualTo(2);
    assertThat(without.err()).contains("has no CODEOWNERS file");
    assertThat(answer.fields("owner", "credits")).containsExactly("@acme/finance 3", "null 2");
    assertThat(answer.err())
        .contains("is not in the checkout, or is there twice: org.other.Tool.")
        .contains("CODEOWNERS names none: Load.java.");
    assertThat(ask("cost", "--by", "owner").err()).contains("Give --source DIR");
  }

  @Test
  void everyWayOfDividingKeepsTheBill() throws IOException {
    Random random = new Random(18);
    List<Past> queries = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      int from = random.nextInt(22 * HOUR);
      Past query = query("q" + i, from, from + random.nextInt(900));
      query.with("USER_NAME", "U" + random.nextInt(4)).with("WAREHOUSE_NAME", "W" + i % 2);
      queries.add(
          i % 3 == 0
              ? query
              : query.tag("caller", "a.B.c", "line", i % 5, "step", "s" + i % 4, "version", i % 2));
    }
    Account.has(queries);
    for (int hour = 0; hour < 24; hour++) {
      meter("W0", hour, 1);
      meter("W1", hour, 1);
    }
    Path rules = write("rules.csv", "user,step\nU1,adhoc");

    for (String options :
        List.of(
            "--by site,version --per day --zone Asia/Kathmandu",
            "--by step --spread-idle --per week --rules " + rules)) {
      Cli answer = ask((Object[]) ("cost -o json " + options).split(" ", 10));

      assertThat(answer.fields("credits").stream().mapToDouble(Double::parseDouble).sum())
          .as(options)
          .isCloseTo(48, within(1e-6));
    }
  }

  private static void meter(String warehouse, int hour, double credits) {
    Map<String, Object> bill =
        Map.of(
            "WAREHOUSE_NAME",
            warehouse,
            "START_TIME",
            Past.at(hour * HOUR),
            "END_TIME",
            Past.at((hour + 1) * HOUR),
            "CREDITS_USED_COMPUTE",
            credits);
    EMULATOR.history().add(View.WAREHOUSE_METERING_HISTORY, List.of(bill));
  }

  private static List<String> overTime(Path file, String per, String zone) {
    return json("--csv", file, "--per", per, "--zone", zone).fields("period", "queries", "credits");
  }

  private static Cli json(Object... options) {
    return Cli.run(Stream.concat(Stream.of("cost", "-o", "json"), Stream.of(options)).toArray());
  }

  /** Each query is its app, its start and its hours. */
  private Path export(String... queries) throws IOException {
    StringBuilder text = new StringBuilder("QUERY_TAG,START_TIME,END_TIME,WAREHOUSE_SIZE\n");
    for (String query : queries) {
      String[] parts = query.split(" ", -1);
      Instant end = Instant.parse(parts[1]).plus(Duration.ofHours(Long.parseLong(parts[2])));
      text.append(
          "\"{\"\"app\"\":\"\"%s\"\"}\",%s,%s,X-Small\n".formatted(parts[0], parts[1], end));
    }
    return Files.writeString(Files.createTempFile(folder, "history", ".csv"), text);
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
