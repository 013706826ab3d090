package dev.snowtag.cli;

import static dev.snowtag.cli.Reports.FAILING;
import static dev.snowtag.cli.browser.Keys.CONTROL;
import static dev.snowtag.cli.browser.Keys.DOWN;
import static dev.snowtag.cli.browser.Keys.ENTER;
import static dev.snowtag.cli.browser.Keys.LEFT;
import static dev.snowtag.cli.browser.Keys.PAGE_UP;
import static dev.snowtag.cli.browser.Keys.RIGHT;
import static dev.snowtag.cli.browser.Keys.SHIFT;
import static dev.snowtag.cli.browser.Keys.SPACE;
import static dev.snowtag.cli.browser.Keys.TAB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.cli.browser.Browser;
import dev.snowtag.cli.browser.InBrowser;
import dev.snowtag.cli.browser.Screen;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The report by keyboard alone. {@link Browser#focused} fails where the focus cannot be seen. */
@InBrowser
class PageKeyboardTest {
  private static final String ROW = "#query-table .handle";

  @Test
  void aRowLeavesOtherKeysToTheBrowser() {
    Browser page = FAILING.open().focus(ROW, "");
    String first = page.focused();
    assertThat(page.press(DOWN).focused()).isNotEqualTo(first);

    page.run("addEventListener('copy', () => { window.copied = String(getSelection()); })");
    page.run("getSelection().selectAllChildren(find('td.sql code'))");
    page.pressWith(CONTROL, "c");
    assertThat(page.run("return window.copied").asText()).isEqualTo("UPDATE orders SET paid = ?");

    double before = page.measure("scrollY");
    assertThat(page.press(PAGE_UP).measure("scrollY")).isLessThan(before);
    assertThat(page.press(TAB).focused()).isEqualTo("Previous");
  }

  @ParameterizedTest
  @EnumSource(names = {"DESKTOP_LIGHT", "PHONE_DARK"})
  void eachControlActsOnEnterAndTheFocusFollows(Screen screen) {
    Browser page = FAILING.open("", screen);

    page.focus("#failures button", "Open this query").press(ENTER);
    assertThat(page.focused()).endsWith(":03:20.000");
    assertThat(page.text(".detail")).contains("Division by zero");
    assertThat(page.press(SPACE).texts(".detail")).isEmpty();
    assertThat(page.press(ENTER).texts(".detail")).hasSize(1);

    page.focus(".frame", "orders").press(DOWN, DOWN, DOWN, DOWN, RIGHT);
    assertThat(page.press(ENTER).focused()).startsWith("com.acme.billing.Dao.save:9");
    assertThat(page.text("#query-count")).isEqualTo("2");

    assertThat(page.focus("#query-table th button", "Took").press(ENTER).focused())
        .isEqualTo("Took");
    assertThat(page.texts("#query-table [data-name=Took]")).containsExactly("1m 00s", "30.0 s");

    assertThat(page.focus(".chip", "under").press(ENTER).focused()).isEqualTo("Search");
    assertThat(page.text("#query-count")).isEqualTo("65");
  }

  @Test
  void theTimelineZoomsAndMoves() {
    Browser page = FAILING.open().focus("#zoom button", "+").press(ENTER, "+");
    assertThat(page.focused()).isEqualTo("Zoom in");
    assertThat(page.texts("#query-table td.origin span"))
        .containsExactly(
            "billing.Dao.save:9", "billing.Dao.save:9", "Checks.margins:88", "Export.send:5");

    page.press(LEFT, LEFT, LEFT);
    assertThat(page.texts("#query-table td.origin span")).containsExactly("orders.Dao.save:7");
    assertThat(page.press("-", "-").texts(".chip")).isEmpty();
  }

  @Test
  void theFirstQueryIsAFewKeysAwayAndNoStopIsHidden() {
    Browser page = FAILING.open();
    int tabs = 0;
    while (!page.press(TAB).focused().equals("Queries")) {
      tabs++;
    }
    assertThat(tabs).isLessThan(8);

    page.press(ENTER, TAB, TAB, TAB, TAB, TAB, TAB, TAB, TAB);
    assertThat(page.focused()).endsWith(":00:00.000");
    // Backwards is the way that would slide a stop under the bar.
    int stops = 0;
    while (!page.pressWith(SHIFT, TAB).focused().equals("Search")) {
      assertThat(++stops).isLessThan(50);
    }
  }
}
