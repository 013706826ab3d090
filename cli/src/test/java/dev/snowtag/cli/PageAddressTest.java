package dev.snowtag.cli;

import static dev.snowtag.cli.Reports.FAILING;
import static dev.snowtag.cli.browser.Keys.ENTER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.cli.browser.Browser;
import dev.snowtag.cli.browser.InBrowser;
import dev.snowtag.cli.browser.Screen;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An address that a person or an alert wrote gives what it asks for, or a notice. */
@InBrowser
class PageAddressTest {
  @Test
  void aTimeIsOnTheReportsClocksUnlessItHasAnOffset(@TempDir Path folder) {
    Path file = folder.resolve("berlin.html");
    Reports.DECEMBER.ask("report", "--zone", "Europe/Berlin", "--file", file).succeeded();
    Browser page = Browser.shared().open(file, "", Screen.DESKTOP_LIGHT);
    Map.of(
            "from=2026-12-30", "from 2026-12-30 00:00:00",
            "to=2026-12-02T01:30", "until 2026-12-02 01:30:00",
            "from=2026-12-08 14:30:15.5", "from 2026-12-08 14:30:15",
            "from=2026-12-08T14:30:00+01:00", "from 2026-12-08 14:30:00",
            "from=2026-12-08T14:30%2B0530", "from 2026-12-08 10:00:00",
            "from=2026-12-08T06:00-08:00&to=2026-12-08T15:00Z", "2026-12-08 15:00:00 to 16:00:00",
            "from=2026-10-25T02:30&to=2026-10-25T00:31Z", "2026-10-25 02:30:00 to 02:31:00")
        .forEach(
            (fragment, chip) -> {
              assertThat(page.goTo(fragment).texts(".chip")).as(fragment).containsExactly(chip);
              assertThat(page.texts("#notices p")).isEmpty();
            });
    // Each day's ten queries start at 02:00 in Berlin.
    assertThat(page.goTo("from=2026-12-30").text("#query-count")).isEqualTo("20");
    assertThat(page.goTo("to=2026-12-02T01:30").text("#query-count")).isEqualTo("10");

    assertThat(page.goTo("from=2026-12-29T00:00Z").value("#from")).isEqualTo("2026-12-29 01:00:00");
    assertThat(page.type("#to", "2026-12-30 02:01", ENTER).text("#query-count")).isEqualTo("20");
  }

  @Test
  void whatCannotBeShownGetsANotice() {
    Browser page = FAILING.open();
    Map.of(
            "from=yesterday", "“yesterday” is not a time",
            "to=2026-02-30", "“2026-02-30” is not a time",
            "from=2026-12-09&to=2026-12-08", "ends before it begins",
            "open=01b2", "No query with the ID “01b2”",
            "waterfall=quick", "ran in no step",
            "since=2026-12-01", "“since”, which means nothing here",
            "by=tenant", "No query of this report has the key “tenant”",
            "before=1999-01-01", "The periods to compare")
        .forEach(
            (fragment, notice) ->
                assertThat(page.goTo(fragment).text("#notices")).contains(notice));
    assertThat(page.goTo("").text("#notices")).isEmpty();
  }

  @Test
  void anIdLeadsToItsRowOnWhateverPageItIsInANewTabOrAnOpenOne() {
    Browser page = FAILING.open("#open=dashboard-59");
    assertThat(page.text(".detail")).contains("FROM tile_59");
    assertThat(page.focused()).endsWith(":05:39.000");

    page.run("scrollTo(0, 0)");
    assertThat(page.goTo("page=2&open=quick").focused()).endsWith(":03:20.000");
    assertThat(page.text(".detail")).contains("Division by zero");

    page.goTo("status=failed&open=locked");
    assertThat(page.text("#notices")).startsWith("The filters hide the query “locked”.");
    assertThat(page.click("#notices button", "Show it").text(".detail")).contains("UPDATE orders");
  }
}
