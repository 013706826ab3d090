package dev.snowtag.cli;

import static dev.snowtag.cli.Reports.FAILING;
import static dev.snowtag.cli.Reports.MANY_RUNS;
import static dev.snowtag.cli.Reports.WASTEFUL;
import static dev.snowtag.cli.browser.Keys.ENTER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.snowtag.cli.browser.Browser;
import dev.snowtag.cli.browser.InBrowser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What each of the report's views says. */
@InBrowser
class PageViewsTest {
  /** The colours, from the top, in a lane's column of pixels at this share of its width. */
  private static List<String> paint(Browser page, int lane, double share) {
    return page.strings(
        """
            const canvas = document.querySelectorAll('#lanes canvas')[given[0]];
            const x = Math.floor((canvas.width - 1) * given[1]);
            const { data } = canvas.getContext('2d').getImageData(x, 0, 1, canvas.height);
            const colours = Array.from({ length: canvas.height }, (_, y) => data.slice(4 * y, 4 * y + 4))
                .filter(pixel => pixel[3] === 255)
                .map(pixel => '#' + [...pixel.slice(0, 3)].map(n => n.toString(16).padStart(2, 0)).join(''));
            const style = getComputedStyle(canvas);
            return ['failed', 'compiling', 'queued', 'blocked', 'running', 'other']
                .filter(name => colours.includes(style.getPropertyValue(`--${name}`)));
            """,
        lane,
        share);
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
  void withNoFailureItOpensOnTheCommandsAdviceWithItsMoney() {
    Map<String, Object> finding = WASTEFUL.ask("advise", "--output", "json").rows().get(0);
    Browser page = WASTEFUL.open();
    assertThat(page.texts("h2").get(0)).isEqualTo("Advice");
    assertThat(page.text("#findings"))
        .contains(
            "n-plus-one Carts.items:4",
            "200 queries in 2 runs",
            "db.query(sql);",
            "Would save about")
        .contains((String) finding.get("evidence"), (String) finding.get("advice"))
        .containsPattern("credits \\(costing 0\\.\\d+\\)")
        .doesNotContain("It is not in");

    assertThat(page.click("#findings .line", "n-plus-one").texts("#findings .finding")).isEmpty();
    assertThat(
            page.click("#sections button", "Queries").click("#sections button", "Advice").focused())
        .isEqualTo("Advice");
  }

  @Test
  void aFindingLeadsToJustItsQueriesOnBothSidesOfAMovedLine() {
    Browser page =
        WASTEFUL.open("#search=items").focus("#findings button", "Show its queries").press(ENTER);
    assertThat(page.focused()).isEqualTo("Queries");
    assertThat(page.text("#query-count")).isEqualTo("200");
    assertThat(page.texts("#run-table td.name")).containsExactly("wednesday", "tuesday");
    assertThat(page.texts("#query-table td.origin span")).containsOnly("Carts.items:4");
  }

  @Test
  void aFindingShowsOnlyWhereItsOwnQueriesAreSelected() {
    Browser page = WASTEFUL.open("#to=" + Past.at(999));
    assertThat(page.text("#query-count"))
        .as("healthy look-ups of the same site and shape")
        .isEqualTo("36");
    assertThat(page.texts("h2, #sections button")).doesNotContain("Advice");
    assertThat(page.goTo("from=" + Past.at(2000)).text("#findings"))
        .contains("80 of its 200 are selected");
  }

  @Test
  void onlyARetryInTheSameRequestIsCalledOne() {
    Browser page = Reports.SERVICE.open();
    assertThat(page.goTo("search=order-5-first").text("#failures"))
        .contains("It was retried with success.");
    assertThat(page.goTo("search=order-3").text("#failures"))
        .contains("order-3")
        .doesNotContain("retried");
  }

  @Test
  void aRunThatDiedOutsideAnyQueryLeadsToItsLastOne() {
    Browser page = Reports.KILLED.open();
    assertThat(page.text("header .status")).isEqualTo("unfinished");
    assertThat(page.text("#failures"))
        .contains(
            "a run that did not finish", "The journal says that its JVM", "Dao.save:9", "COMMIT");
    assertThat(page.texts("h2")).doesNotContain("Cost");
  }

  @Test
  void eachPhaseHasItsColourAndItsTime() {
    Browser page = FAILING.open("#where.app=orders&open=locked&open=timed-out");
    assertThat(page.texts("#legend li"))
        .containsExactly("Queued 1m 30s", "Waiting for a lock 2m 00s", "Running 1m 02s", "Failed");
    assertThat(page.texts(".detail .legend"))
        .containsExactly("Waiting for a lock 2m 00s Running 2.0 s", "Queued 1m 00s");

    assertThat(page.texts("#lanes .amount"))
        .containsExactly(
            "1 query · 2m 02s", "2 queries · 1m 30s", "1 query · 4 ms", "1 query · 1m 00s");
    assertThat(paint(page, 0, 60 / 270.0)).containsExactly("blocked");
    assertThat(paint(page, 0, 121 / 270.0)).containsExactly("running");
    assertThat(paint(page, 1, 145 / 270.0)).containsExactly("queued", "running");
    assertThat(paint(page, 1, 175 / 270.0)).containsExactly("running");
    assertThat(paint(page, 3, 240 / 270.0)).containsExactly("queued");
    assertThat(paint(page, 3, 1)).containsExactly("failed");
  }

  @Test
  void theFlameGraphHasWholePathsAndNamesAFailureThatIsTooQuickToDraw() {
    Browser page = FAILING.open();
    assertThat(page.texts(".frame > span"))
        .containsExactly(
            "orders",
            "Job.main:12",
            "Job.nightly:20",
            "Job.work:31",
            "orders.Dao.save:7",
            "billing.Dao.save:9",
            "Export.send:5",
            "tag: tableau");
    assertThat(page.text(".frame")).startsWith("orders 4m 32s · 81.9%");

    page.click("#flame-failures button", "Checks.margins:88");
    assertThat(page.text("#query-count")).isEqualTo("1");
    assertThat(page.click("#flame-ways button", "Up one frame").text("#query-count"))
        .isEqualTo("5");
    assertThat(page.click("#flame-ways button", "All paths").text("#query-count")).isEqualTo("65");
  }

  @Test
  void byCreditsEachFrameIsAsWideAsItsShareThoughItFailed() {
    Browser page = Reports.SERVICE.open("#weight=credits");
    Map<Object, Double> credits = new HashMap<>();
    for (Map<String, Object> row :
        Reports.SERVICE.ask("cost", "--by", "step", "--output", "json").rows()) {
      credits.put(row.get("step"), ((Number) row.get("credits")).doubleValue());
    }
    double whole = credits.values().stream().mapToDouble(each -> each).sum();
    assertThat(credits.get("POST /orders") / whole).isLessThan(0.05);
    credits.forEach(
        (step, spent) ->
            assertThat(page.box(".frame", (String) step).width() / page.box("#flame", "").width())
                .isCloseTo(spent / whole, within(0.001)));
  }

  @Test
  void underARunsNameStandItsOwnTimesAndAPartSaysThatItIsOne() {
    Browser page = FAILING.open("#where.run=friday");
    String whole = page.text("#subtitle");
    for (String filter : List.of("search=margin", "from=" + Past.at(199) + "&to=" + Past.at(201))) {
      assertThat(page.goTo(filter).text("#subtitle")).isEqualTo(whole).contains("Run friday");
      assertThat(page.text("#totals"))
          .contains("Queries 1 of 5 Failed 1 of 2 The run took 4m 30s In queries 4 ms of 4m 32s");
    }
    assertThat(page.goTo("").text("#subtitle")).startsWith("1 run, and 60 queries of no run");

    page = WASTEFUL.open("#search=count(*)");
    assertThat(page.texts("#run-table tbody tr").get(0)).contains("wednesday", "20.9 s 1 of 81");
    assertThat(page.texts("#lanes .amount")).endsWith("1 of 81 queries · 1.0 s");
  }

  @Test
  void anExportWithNoStatusIsUnknownAndNeverOk() {
    Browser page = MANY_RUNS.open();
    assertThat(page.texts(".status")).isNotEmpty().containsOnly("unknown");
    assertThat(page.text("#totals")).contains("Failed unknown");
  }
}
