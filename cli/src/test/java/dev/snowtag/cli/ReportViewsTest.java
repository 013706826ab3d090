package dev.snowtag.cli;

import static dev.snowtag.cli.Reports.FAILING;
import static dev.snowtag.cli.Reports.MANY_RUNS;
import static dev.snowtag.cli.Reports.WASTEFUL;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** What each of the report's views says. */
class ReportViewsTest {
  /** The colours, from the top, in a lane's column of pixels at this share of its width. */
  private static List<String> paint(Browser page, int lane, double share) {
    return Browser.strings(
        page.run(
            """
            const canvas = document.querySelectorAll('canvas')[arguments[0]];
            const x = Math.floor((canvas.width - 1) * arguments[1]);
            const { data } = canvas.getContext('2d').getImageData(x, 0, 1, canvas.height);
            const colours = Array.from({ length: canvas.height }, (_, y) => data.slice(4 * y, 4 * y + 4))
                .filter(pixel => pixel[3] === 255)
                .map(pixel => '#' + [...pixel.slice(0, 3)].map(n => n.toString(16).padStart(2, 0)).join(''));
            const style = getComputedStyle(canvas);
            return ['failed', 'compiling', 'queued', 'blocked', 'running', 'other']
                .filter(name => colours.includes(style.getPropertyValue(`--${name}`)));
            """,
            lane,
            share));
  }

  @Test
  void thePageOpensOnTheFailureWithItsCodeAndOwner() {
    Browser page = FAILING.open();
    assertThat(page.texts("h2").get(0)).isEqualTo("2 failures");
    assertThat(page.text("#failures"))
        .contains("Checks.margins:88", "002003: Division by zero", "FROM mart.orders")
        .contains("src/com/acme/Checks.java:88", "@acme/finance-data");
    assertThat(page.text("#failures mark")).isEqualTo("db.query(MARGINS);");

    page.click("#failures .line", "timeout in the queue");
    assertThat(page.texts("td.sql code")).containsExactly("COPY INTO @out FROM bills");
    assertThat(page.text("#failures")).contains("This site is not in the checkout.");
  }

  @Test
  void withNoFailureItOpensOnTheCommandsAdviceWhichLeadsToItsQueries() {
    Map<String, Object> finding = WASTEFUL.ask("advise", "--output", "json").rows().get(0);
    Browser page = WASTEFUL.open();
    assertThat(page.texts("h2").get(0)).isEqualTo("Advice");
    assertThat(page.text("#findings"))
        .contains("n-plus-one Carts.items:3", "200 queries", "db.query(sql);", "Would save about")
        .contains((String) finding.get("evidence"), (String) finding.get("advice"));

    assertThat(page.click("#findings .line", "n-plus-one").texts("#findings .finding")).isEmpty();
    page.press(Keys.SPACE).focus("#findings button", "Show its queries").press(Keys.ENTER);
    assertThat(page.focused()).isEqualTo("Queries");
    assertThat(page.text("#query-count")).isEqualTo("200");
    assertThat(page.text("#site mark")).isEqualTo("db.query(sql);");
    assertThat(WASTEFUL.open("#search=count(*)").texts("h2")).doesNotContain("Advice");
  }

  @Test
  void aRunThatDiedOutsideAnyQueryLeadsToItsLastOne() {
    Browser page = Reports.KILLED.open();
    assertThat(page.text("header .status")).isEqualTo("unfinished");
    assertThat(page.text("#failures")).contains("never finished", "Dao.save:9", "COMMIT");
    assertThat(page.texts("h2")).doesNotContain("Cost");
  }

  @Test
  void eachPhaseHasItsColourAndItsTime() {
    Browser page = FAILING.open("#where.app=orders&open=locked&open=timed-out");
    assertThat(page.texts("#legend li"))
        .containsExactly("Queued 1m 30s", "Waiting for a lock 2m 00s", "Running 1m 02s", "Failed");
    assertThat(page.texts(".detail .legend"))
        .containsExactly("Waiting for a lock 2m 00s Running 2.0 s", "Queued 1m 00s");

    assertThat(paint(page, 0, 60 / 270.0)).containsExactly("blocked");
    assertThat(paint(page, 0, 121 / 270.0)).containsExactly("running");
    assertThat(paint(page, 1, 145 / 270.0)).containsExactly("queued", "running");
    assertThat(paint(page, 1, 175 / 270.0)).containsExactly("running");
    assertThat(paint(page, 3, 240 / 270.0)).containsExactly("queued");
    assertThat(paint(page, 3, 1)).containsExactly("failed");
  }

  @Test
  void theFlameGraphHasWholePathsAndATrailToAQuickFailure() {
    Browser page = FAILING.open();
    assertThat(page.texts(".frame"))
        .containsExactly(
            "orders",
            "Job.main:12",
            "Job.nightly:20",
            "Job.work:31",
            "orders.Dao.save:7",
            "billing.Dao.save:9",
            "Checks.margins:88",
            "Export.send:5",
            "tag: tableau");
    assertThat(page.find(".frame.failing", "Checks.margins").getSize().width).isGreaterThan(80);
  }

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
    assertThat(page.text("#totals")).contains("Queries 1 ", "Credits ≈ 2.00");

    page.click("#cost-table td", "late");
    assertThat(page.text("#totals")).contains("Credits ≈ 0.500");
    assertThat(page.text("#cost-notes")).contains("Idle time is left out");
  }

  @Test
  void costIsChartedByDayAndNamesWhatGrew() {
    Browser page = MANY_RUNS.open();
    assertThat(page.text("#growth"))
        .startsWith("science-and-machine-learning grew most")
        .endsWith("2026-12-05 to 2026-12-08 against 2026-12-01 to 2026-12-04.");
    assertThat(page.texts(".bar")).hasSize(8);
    Map<String, Object> grown =
        Cli.run(
                "cost",
                "--by",
                "team",
                "--compare",
                "--output",
                "json",
                "--csv",
                MANY_RUNS.page().resolveSibling("many.csv"),
                "--since",
                "2026-12-05",
                "--until",
                "2026-12-09")
            .rows()
            .get(0);
    assertThat(page.text("#growth"))
        .contains(
            "from %s to %s credits"
                .formatted(
                    decimals(grown.get("previous_credits"), 2), decimals(grown.get("credits"), 2)));

    page.pointAt(page.find(".bar:last-child")).perform();
    assertThat(page.text("#tooltip")).startsWith("2026-12-08: ").contains("finance: ");
    page.pointAt(page.find(".bar:last-child")).click().perform();
    assertThat(page.texts(".chip")).containsExactly("2026-12-08 00:00:00 to 2026-12-09 00:00:00");
    assertThat(page.text("#cost")).doesNotContain("Growth");
  }

  @Test
  void anExportWithNoStatusIsUnknownAndNeverOk() {
    Browser page = MANY_RUNS.open();
    assertThat(page.texts(".status")).isNotEmpty().containsOnly("unknown");
    assertThat(page.text("#totals")).contains("Failed unknown");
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
