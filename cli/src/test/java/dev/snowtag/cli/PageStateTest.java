package dev.snowtag.cli;

import static dev.snowtag.cli.Reports.FAILING;
import static dev.snowtag.cli.Reports.MANY_RUNS;
import static dev.snowtag.cli.browser.Keys.BACKSPACE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.snowtag.cli.browser.Browser;
import dev.snowtag.cli.browser.InBrowser;
import dev.snowtag.cli.browser.Screen;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The report's filters by mouse, and its one state in the address. */
@InBrowser
class PageStateTest {
  private static final String APPS = "select[name='where.app']";

  private static List<Object> view(Browser page) {
    return List.of(
        page.value("#search"),
        page.texts("option:checked"),
        page.texts("header, .chip, #cost-table, #query-table"));
  }

  @Test
  void aViewSurvivesReloadingSendingAndLeavingAndBackStepsOut() {
    Browser page = FAILING.open();
    List<Object> atFirst = view(page);
    List<Object> searched = view(page.type("#search", "bills"));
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
  void backUndoesASearchAndItsClearingOneAtATime() {
    Browser page = FAILING.open().choose(APPS, "orders");
    page.type("#search", "bills").press(BACKSPACE.repeat(5));
    assertThat(page.text("#query-count")).isEqualTo("5");
    assertThat(page.back().value("#search")).isEqualTo("bills");

    assertThat(page.type("#search", "margin").text("#query-count")).isEqualTo("1");
    assertThat(page.back().value("#search")).isEqualTo("bills");
    assertThat(page.back().value("#search")).isEmpty();
    assertThat(page.type("#search", "paid").back().texts(".chip")).containsExactly("app: orders");
  }

  @Test
  void aNameThatIsTypedIntoAClosedListChoosesThatValueInOneStep() {
    String runs = "select[name='where.run']";
    Browser page = MANY_RUNS.open("#where.run=run-500").focus(runs, "").press("run-7");
    assertThat(page.texts(".chip")).containsExactly("run: run-7");
    assertThat(page.press("3").texts(".chip")).containsExactly("run: run-73");
    assertThat(page.press("x").texts(".chip")).isEmpty();
    assertThat(page.back().texts(".chip")).containsExactly("run: run-500");
  }

  @Test
  void searchFindsALineOfCodeAsAnEditorOrAStackTraceSpellsIt() {
    Browser page = FAILING.open();
    Map<String, String> found =
        Map.of(
            "Checks.java:88", "1",
            "src/com/acme/Checks.java#L88", "1",
            "Dao.java", "3",
            "Job.java:20", "5",
            "\tat com.acme.Checks.margins(Checks.java:88)", "1",
            "at app//com.acme.billing.Dao$1.lambda$save$0(Dao.java:9) ~[job.jar:?]", "2",
            "at java.base/java.sql.X.y(X.java:1) at com.acme.ExportKt.send(Export.kt:5) at com.acme.Job.main(Job.java:12)",
                "1",
            "Checks.java:8", "",
            "Checks.margins:8", "");
    found.forEach(
        (text, count) ->
            assertThat(page.goTo("search=" + URLEncoder.encode(text, UTF_8)).text("#query-count"))
                .as(text)
                .isEqualTo(count));
  }

  @Test
  void aQuerysIdSqlErrorAndTraceCanBeCopiedFromItsCardAndItsRow() {
    Browser page = Reports.SERVICE.open("#open=order-3");
    assertThat(page.text("#failures")).contains("Query ID order-3");
    Map<String, String> values =
        Map.of(
            "query ID", "order-3",
            "SQL", "INSERT INTO orders (note) VALUES (?)",
            "error", "002003: Numeric value ? is not recognized",
            "trace_id", Reports.TRACE);
    for (String place : List.of("#failures", ".detail")) {
      values.forEach(
          (name, value) ->
              assertThat(page.click(place + " [title='Copy " + name + "']", "").pasted())
                  .isEqualTo(value));
    }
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
          page.goTo("search=" + URLEncoder.encode(text, UTF_8));
          assertThat(page.text("#query-count")).as(text).isEqualTo(count);
        });

    assertThat(page.type("#search", "nix").texts("section"))
        .containsExactly("No query matches these filters. Clear the filters");
    assertThat(page.click("button", "Clear the filters").text("#query-count")).isEqualTo("65");
    assertThat(page.focused()).isEqualTo("Search");
  }

  @Test
  void aDoubleClickDrillsOnceButSortsTwice() {
    Browser page = FAILING.open();
    page.doubleClick(".frame", "billing.Dao.save");
    assertThat(page.texts(".chip")).containsExactly("under: billing.Dao.save");

    String took = "#query-table [data-name=Took]";
    page.doubleClick("#query-table th button", "Took");
    assertThat(page.texts(took)).containsExactly("30.0 s", "1m 00s");
    assertThat(page.text("#query-table [aria-sort=ascending]")).isEqualTo("Took");
    assertThat(page.back().texts(took)).containsExactly("1m 00s", "30.0 s");
    assertThat(page.back().back().texts(".chip")).isEmpty();
  }

  @Test
  void draggingOverTextSelectsItAndDoesNothingElse() {
    Browser page = FAILING.open("#open=quick");
    String address = page.address();
    page.drag("td.sql code", "UPDATE", 0.005, 0.2);
    assertThat(page.run("return String(getSelection())").asText()).contains("ATE");
    page.drag(".facts .value", "friday", 0.02, 0.98);
    assertThat(page.run("return String(getSelection())").asText()).isEqualTo("friday");
    assertThat(page.address()).isEqualTo(address);

    assertThat(page.click("[title='Filter by this run']", "").texts(".chip"))
        .containsExactly("run: friday");
  }

  @Test
  void aDragZoomsTheTimelineAndAClickOpensAQuery() {
    Browser page = FAILING.open("#where.app=orders").clickAt("#lanes canvas", "", 0.25);
    assertThat(page.text(".detail")).contains("UPDATE orders");

    double before = page.scrollTo("#lanes canvas", "").top();
    page.drag("#lanes canvas", "", 0.83, 0.93);
    assertThat(page.box("#lanes canvas", "").top())
        .as("the timeline stays in place")
        .isCloseTo(before, within(1.5));
    assertThat(page.texts("#query-table td.origin span")).containsExactly("Export.send:5");
    assertThat(page.address()).contains("from=", "to=");
  }
}
