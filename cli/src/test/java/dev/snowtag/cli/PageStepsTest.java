package dev.snowtag.cli;

import static dev.snowtag.cli.Reports.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.cli.browser.Browser;
import dev.snowtag.cli.browser.InBrowser;
import java.util.List;
import org.junit.jupiter.api.Test;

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
            "Owners.pets:34 SELECT * FROM pets WHERE owner = ? 19 × · 3.8 s");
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
