package dev.snowtag.cli;

import static dev.snowtag.cli.Reports.FAILING;
import static dev.snowtag.cli.Reports.MANY_RUNS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.snowtag.cli.Browser.Screen;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** The report's filters by mouse, and its one state in the address. */
class ReportStateTest {
  private static final String APPS = "select[name='where.app']";

  private static List<Object> view(Browser page) {
    return List.of(
        page.find("#search").getDomProperty("value"),
        page.texts("option:checked"),
        page.texts("header, .chip, #cost-table, #query-table"));
  }

  @Test
  void aViewSurvivesReloadingSendingAndLeavingAndBackStepsOut() {
    Browser page = FAILING.open();
    List<Object> atFirst = view(page);
    List<Object> searched = view(page.search("bills"));
    assertThat(page.address()).endsWith("#search=bills");
    List<Object> chosen = view(page.choose(APPS, "orders"));
    List<Object> drilled = view(page.click(".frame", "billing.Dao.save"));
    List<Object> opened = view(page.click("td.sql", "DELETE"));
    assertThat(page.text(".detail")).contains("parallel-0");

    assertThat(view(page.reload())).isEqualTo(opened);
    assertThat(view(page.leaveAndReturn())).isEqualTo(opened);
    String sent = page.address();
    for (List<Object> earlier : List.of(drilled, chosen, searched, atFirst)) {
      assertThat(view(page.back())).isEqualTo(earlier);
    }
    assertThat(view(page.visit("about:blank").visit(sent))).isEqualTo(opened);
  }

  @Test
  void anAddressOpensAQueryOnWhateverPageItIs() {
    assertThat(FAILING.open("#open=dashboard-59").text(".detail")).contains("FROM tile_59");
  }

  @Test
  void chipsListsAndTheHeadingAgree() {
    Browser page = MANY_RUNS.open();
    assertThat(page.text("h1")).isEqualTo("churn and ledger");

    page.click("#cost-table td", "finance");
    assertThat(page.texts(".chip")).containsExactly("team: finance");
    assertThat(page.text("select[name='where.team'] :checked")).isEqualTo("finance");
    assertThat(page.texts(APPS + " option")).containsExactly("Any app", "ledger");
    assertThat(page.text("header")).contains("ledger 500 runs", "500 of 1,001 queries");

    page.choose("select[name='where.team']", "Any team");
    assertThat(page.texts(".chip")).isEmpty();
  }

  @Test
  void oneOfAThousandRunsCanBePickedAndEachRowNamesItsOwn() {
    Browser page = MANY_RUNS.open();
    assertThat(page.texts("#query-table td.origin small"))
        .startsWith("churn · run-0", "ledger · run-1");

    assertThat(page.click("#run-table td", "run-999").text("header")).contains("Run run-999");
    page.choose("select[name='where.run']", "run-7");
    assertThat(page.texts("#query-table td.origin small")).containsExactly("ledger · run-7");
  }

  @Test
  void searchFindsTextAsThePageShowsIt() {
    Browser page = FAILING.open("", Screen.PHONE_LIGHT);
    Map<String, String> found =
        Map.of(
            "002003: division by", "1",
            "orders SET paid", "1",
            "Checks.margins:88", "1",
            "Job.nightly:20", "5",
            "SUM(profit) /", "1",
            "tag: tableau", "60");
    found.forEach(
        (text, count) -> {
          page.run("location.hash = new URLSearchParams({ search: arguments[0] })", text);
          assertThat(page.text("#query-count")).as(text).isEqualTo(count);
        });

    assertThat(page.search("nix").texts("section"))
        .containsExactly("No query matches these filters. Clear the filters");
    assertThat(page.click("button", "Clear the filters").text("#query-count")).isEqualTo("65");
    assertThat(page.focused()).isEqualTo("Search");
  }

  @Test
  void aDoubleClickDrillsOnceButSortsTwice() {
    Browser page = FAILING.open();
    page.pointAt(page.find(".frame", "billing.Dao.save")).doubleClick().perform();
    assertThat(page.texts(".chip")).containsExactly("under: billing.Dao.save");

    String took = "#query-table [data-name=Took]";
    page.pointAt(page.find("#query-table th button", "Took")).doubleClick().perform();
    assertThat(page.texts(took)).containsExactly("30.0 s", "1m 00s");
    assertThat(page.text("#query-table [aria-sort=ascending]")).isEqualTo("Took");
    assertThat(page.back().texts(took)).containsExactly("1m 00s", "30.0 s");
    assertThat(page.back().back().texts(".chip")).isEmpty();
  }

  @Test
  void selectingTextLeavesItsRowClosed() {
    Browser page = FAILING.open();
    WebElement sql = page.find("td.sql code", "UPDATE");
    page.pointAt(sql)
        .moveByOffset(5 - sql.getSize().width / 2, 0)
        .clickAndHold()
        .moveByOffset(90, 0)
        .release()
        .perform();
    assertThat((String) page.run("return String(getSelection())")).contains("ATE");
    assertThat(page.texts(".detail")).isEmpty();
  }

  @Test
  void aDragZoomsTheTimelineAndAClickOpensAQuery() {
    Browser page = FAILING.open("#where.app=orders");
    WebElement lane = page.find("canvas");
    int width = lane.getSize().width;
    page.pointAt(lane).moveByOffset(-width / 4, 0).click().perform();
    assertThat(page.text(".detail")).contains("UPDATE orders");

    Actions pointer = page.pointAt(page.find("canvas"));
    String top = "document.getElementById('plot').getBoundingClientRect().top";
    double before = page.measure(top);
    pointer
        .moveByOffset(width / 3, 0)
        .clickAndHold()
        .moveByOffset(width / 10, 0)
        .release()
        .perform();
    assertThat(page.measure(top)).as("the timeline stays in place").isCloseTo(before, within(1.0));
    assertThat(page.texts("#query-table td.origin span")).containsExactly("Export.send:5");
    assertThat(page.address()).contains("from=", "to=");
  }
}
