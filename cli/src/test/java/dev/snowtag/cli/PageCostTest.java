package dev.snowtag.cli;

import static dev.snowtag.cli.Reports.DECEMBER;
import static dev.snowtag.cli.Reports.FAILING;
import static dev.snowtag.cli.Reports.MANY_RUNS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.cli.browser.Browser;
import dev.snowtag.cli.browser.InBrowser;
import dev.snowtag.cli.browser.Screen;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The report's cost, and what it says has grown. */
@InBrowser
class PageCostTest {
  private static final String NO_RISE = "No rise stands out from the usual ups and downs.";

  @Test
  void costIsWhatTheCommandGivesForEachKindOfKey() {
    for (String key : List.of("user", "user_name", "site", "query_tag")) {
      List<String> expected =
          FAILING.ask("cost", "--by", key, "--output", "json").rows().stream()
              .map(row -> row.get("queries") + " " + decimals(row.get("credits"), 4))
              .toList();
      Browser page = FAILING.open("#by=" + key);
      assertThat(costRows(page, "Queries", "Credits"))
          .as(key)
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @Test
  void aBillsIdleTimeAndAQueryFromBeforeThePeriodCountAsInTheCommand() {
    List<Map<String, Object>> rows =
        Reports.BILLED.ask("cost", "--by", "team", "--output", "json").rows();
    Browser page = Reports.BILLED.open();
    assertThat(page.texts("#cost-table td.name"))
        .containsExactly("early", "late", "(idle)", "Total");
    assertThat(costRows(page, "Queries", "Credits")).containsExactly("0 1.00", "1 0.50", " 0.50");
    assertThat(rows.stream().map(row -> decimals(row.get("credits"), 2)))
        .containsExactly("1.00", "0.50", "0.50");
    assertThat(page.texts(".share")).containsExactly("50.0%", "25.0%", "25.0%");
    assertThat(page.text("#totals")).contains("Queries 1 ", "Credits ≈ 2.00");

    page.click("#cost-table td", "late");
    assertThat(page.text("#totals")).contains("Credits ≈ 0.500");
    assertThat(page.text("#cost-notes")).contains("Idle time is left out");
  }

  @Test
  void itNamesTheSiteThatGrewMostAndTheDay() {
    Browser page = DECEMBER.open();
    assertThat(page.texts("#growth p"))
        .containsExactly(
            "The team loading grew most, from 0.25 to 2.00 credits a day, starting on 2026-12-08. That costs 5.25 more a day.",
            "The site Loader.load:40 grew most, from 0.25 to 2.00 credits a day, starting on 2026-12-08. That costs 5.25 more a day.");
    assertThat(page.texts("#comparison :checked"))
        .containsExactly("2026-12-01", "2026-12-07", "2026-12-08", "2026-12-31");
    assertThat(page.text("#cost-table")).contains("+1.75 (700%)");

    assertThat(MANY_RUNS.open().text("#growth"))
        .startsWith("The team science-and-machine-learning grew most")
        .contains("starting on 2026-12-05");
  }

  @Test
  void noiseWeekendsOneDearDayAndASingleRunAreNoGrowth() {
    Browser page = DECEMBER.open();
    for (String view :
        List.of("where.team=flat&by=site", "where.run=loading-20", "by=run&where.team=flat")) {
      assertThat(page.goTo(view).text("#growth")).as(view).isEqualTo(NO_RISE);
      assertThat(page.text("#cost-table")).doesNotContain("Growth");
    }
    assertThat(FAILING.open().text("#cost")).doesNotContain("grew");
  }

  @Test
  void aPersonCanChooseTwoPeriodsWhichGiveWhatTheCommandDoes() {
    Browser page =
        DECEMBER.open("#where.team=flat").click("#comparison button", "Compare two periods");
    assertThat(page.texts("#comparison :checked"))
        .containsExactly("2026-12-04", "2026-12-17", "2026-12-18", "2026-12-31");

    page.goTo("by=site&before=2026-12-02/2026-12-05&after=2026-12-06/2026-12-07")
        .choose("select[name='after.last']", "2026-12-09");
    assertThat(page.text("#growth"))
        .startsWith("The site Loader.load:40 grew most, from 0.25 to 1.13 credits a day.");
    Map<String, Object> loading =
        Cli.run(
                "cost",
                "--by",
                "team",
                "--where",
                "team=loading",
                "--compare",
                "--output",
                "json",
                "--csv",
                DECEMBER.page().resolveSibling("december.csv"),
                "--since",
                "2026-12-06",
                "--until",
                "2026-12-10")
            .rows()
            .get(0);
    assertThat(
            decimals(loading.get("previous_credits"), 2)
                + " "
                + decimals(loading.get("credits"), 2))
        .as("four days each")
        .isEqualTo("1.00 4.50");

    page.goTo("where.team=loading&before=2026-12-10/2026-12-16&after=2026-12-20/2026-12-30");
    assertThat(page.text("#growth")).startsWith("No team costs clearly more a day");
    assertThat(page.click("#comparison button", "find the change").text("#growth"))
        .contains("starting on 2026-12-08");
  }

  @Test
  void aClickOnABarChoosesItsDay() {
    Browser page = MANY_RUNS.open().hover(".bar:first-child", "");
    assertThat(page.text(".reading")).startsWith("2026-12-01: ").contains("finance ");
    assertThat(page.click(".bar:last-child", "").texts(".chip"))
        .containsExactly("2026-12-08 00:00:00 to 2026-12-09 00:00:00");
    assertThat(page.text("#cost")).doesNotContain("Growth", "grew");
  }

  @Test
  void onAPhoneATapReadsABarAndAButtonChoosesIt() {
    Browser page =
        DECEMBER.open("#where.team=loading", Screen.PHONE_LIGHT).tap(".bar:nth-child(9)", "");
    assertThat(page.text(".reading")).startsWith("2026-12-09: 2.00 credits (costing 6.00)");
    assertThat(page.texts(".chip")).hasSize(1);
    assertThat(page.tap(".reading button", "Show only this day").texts(".chip"))
        .contains("2026-12-09 00:00:00 to 2026-12-10 00:00:00");
  }

  /** Each row's cells in two columns. */
  private static List<String> costRows(Browser page, String first, String second) {
    List<String> left = page.texts("#cost-table tbody [data-name='" + first + "']");
    List<String> right = page.texts("#cost-table tbody [data-name='" + second + "']");
    return IntStream.range(0, left.size()).mapToObj(i -> left.get(i) + " " + right.get(i)).toList();
  }

  private static String decimals(Object number, int digits) {
    return String.format(Locale.ROOT, "%." + digits + "f", ((Number) number).doubleValue());
  }
}
