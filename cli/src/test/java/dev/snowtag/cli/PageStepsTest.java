package dev.snowtag.cli;

import static dev.snowtag.cli.Reports.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.cli.browser.Browser;
import dev.snowtag.cli.browser.InBrowser;
import dev.snowtag.cli.browser.Screen;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The report's steps, and its waterfall of one execution. */
@InBrowser
class PageStepsTest {
  private static List<String> column(Browser page, String name) {
    return page.texts("#step-table [data-name='" + name + "']");
  }

  @Test
  void eachStepHasThePercentilesOfItsExecutions() {
    Browser page = SERVICE.open();
    assertThat(column(page, "Step")).containsExactly("GET /owners", "POST /orders");
    assertThat(column(page, "Executions")).containsExactly("20", "6");
    assertThat(column(page, "Failed")).containsExactly("0", "1");
    assertThat(column(page, "Queries p50")).containsExactly("11", "1");
    assertThat(column(page, "Queries p95")).containsExactly("20", "2");
    assertThat(column(page, "Time p50")).containsExactly("2.5 s", "100 ms");
    assertThat(column(page, "Time p95")).containsExactly("4.3 s", "200 ms");
    assertThat(column(page, "Dearest site")).containsExactly("Owners.pets:34", "Orders.save:12");
    assertThat(Reports.FAILING.open().texts("h2, #sections button")).doesNotContain("Steps");
  }

  @Test
  void onRandomRequestsTheFiguresAreThoseOfTheCommand(@TempDir Path folder) {
    Random random = new Random(31);
    List<Past> history = new ArrayList<>();
    for (int request = 0; request < 90; request++) {
      String route = List.of("GET /a", "GET /b/{id}", "kafka c", "GET /old").get(random.nextInt(4));
      for (int i = random.nextInt(6); i >= 0; i--) {
        double start = request * 10 + i;
        Past query =
            Past.query(request + "-" + i, start, start + (1 + random.nextInt(150)) / 1000.0)
                .sql("SELECT * FROM t" + random.nextInt(2))
                .tag("app", "shop", "run", "r" + request % 2, "caller", "com.acme.A.b", "line", 1)
                .tag("step", i == 0 && !route.equals("GET /old") ? "GET /*" : route);
        if (!route.equals("GET /old")) {
          query.tag("step_id", "u" + request);
        }
        history.add(random.nextInt(8) == 0 ? query.failing("No") : query);
      }
    }
    Account.has(history);
    Path file = folder.resolve("steps.html");
    Account.ask("report", "--file", file).succeeded();
    List<String> expected =
        Account.ask("steps", "--output", "json").rows().stream()
            .filter(row -> row.get("executions") != null)
            .map(
                row ->
                    "%s %s %s %s %s %s ms %s ms"
                        .formatted(
                            Stream.of(
                                    "step",
                                    "executions",
                                    "failed",
                                    "queries_p50",
                                    "queries_p95",
                                    "p50_ms",
                                    "p95_ms")
                                .map(row::get)
                                .toArray()))
            .toList();

    Browser page = Browser.shared().open(file, "", Screen.DESKTOP_LIGHT);
    assertThat(
            page.strings(
                "return all('#step-table tbody tr').map(row => [...row.cells].slice(0, 7).map(cell => cell.innerText).join(' '))"))
        .hasSize(4)
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(page.text("footer")).contains("leaves out routes");
  }

  @Test
  void aFilterChoosesExecutionsButNeverCutsOne() {
    Browser page = SERVICE.open("#search=owners-20-19");
    assertThat(page.text("#query-count")).isEqualTo("1");
    assertThat(page.texts("#step-table tbody tr").get(0))
        .startsWith("GET /owners 1 0 21 21 4.5 s 4.5 s");
    assertThat(page.click("#fall-lanes button", "Owners.list").text(".detail"))
        .contains("FROM owners");
  }

  @Test
  void theWaterfallHasASlowRequestWithItsLoopInOneRow() {
    Browser page = SERVICE.open();
    assertThat(page.text("#fall-summary"))
        .contains(
            "it sent 20 queries. They took 4.3 s in Snowflake, and 5.3 s from first to last.");
    assertThat(page.texts("#fall-lanes .lane"))
        .containsExactly(
            "Owners.list:21 SELECT * FROM owners 500 ms",
            "Owners.pets:34 SELECT * FROM pets WHERE owner = ? 19 queries · 3.8 s");
    assertThat(
            page.measure(
                """
                (canvas => canvas.getContext('2d').getImageData(0, canvas.height / 2, canvas.width, 1).data
                    .filter((alpha, at, row) => at % 4 === 3 && alpha > 0 && !row[at - 4]).length
                )(all('#fall-lanes canvas')[1])"""))
        .as("separate bars")
        .isEqualTo(19);

    assertThat(page.click("#fall-choices button", "Median").reload().text("#fall-summary"))
        .contains("11 queries");
    assertThat(page.click("#fall-summary button", "Show its queries").text("#query-count"))
        .isEqualTo("11");
  }

  @Test
  void aRowOrAQueryChoosesTheExecution() {
    Browser page = SERVICE.open().click("#step-table td", "POST /orders");
    assertThat(page.text("#fall-name")).isEqualTo("One execution of POST /orders");
    page.click("#fall-choices button", "Last failed").click("#fall-lanes button.bad", "");
    assertThat(page.text(".detail")).contains("order-3");

    page.goTo("open=owners-2-1").click(".detail button", "Show this execution");
    assertThat(page.focused()).isEqualTo("One execution of GET /owners");
    assertThat(page.text("#fall-summary")).contains("3 queries");
  }
}
