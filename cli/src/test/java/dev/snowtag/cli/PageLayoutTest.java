package dev.snowtag.cli;

import static dev.snowtag.cli.Reports.FAILING;
import static dev.snowtag.cli.Reports.MANY_RUNS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.cli.browser.Browser;
import dev.snowtag.cli.browser.InBrowser;
import dev.snowtag.cli.browser.Screen;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The report can be read on each screen, and axe finds nothing wrong with it. */
@InBrowser
class PageLayoutTest {
  /** The matches whose text is cut off, or lies beyond the edge of the window. */
  private static List<String> cutOff(Browser page, Screen screen, String selector) {
    assertThat(page.texts(selector)).isNotEmpty();
    assertThat(page.measure("document.documentElement.scrollWidth"))
        .isLessThanOrEqualTo(screen.width);
    return page.strings(
        """
            return [...document.querySelectorAll(given[0])]
                .filter(node => node.scrollWidth > node.clientWidth + 1
                    || node.scrollHeight > node.clientHeight + 1
                    || node.getBoundingClientRect().right > innerWidth)
                .map(node => node.textContent);
            """,
        selector);
  }

  @ParameterizedTest
  @EnumSource(names = {"DESKTOP_LIGHT", "PHONE_DARK"})
  void aFailure(Screen screen) throws IOException {
    Browser page =
        FAILING.open("#where.app=orders&where.user=grace&frame=orders&open=quick", screen);
    assertThat(
            cutOff(
                page,
                screen,
                "h3, .error, pre, .source, .path li, .facts dd, .chip, #lists :is(select, input), #sections button, .amount"))
        .isEmpty();
    assertThat(page.box("#bar", "").height()).isLessThan(screen.height / 6.0);
    assertThat(page.accessibilityFaults()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"DESKTOP_DARK", "PHONE_LIGHT"})
  void advice(Screen screen) throws IOException {
    Browser page = Reports.WASTEFUL.open("#where.run=wednesday", screen);
    assertThat(cutOff(page, screen, "#findings :is(.line, p, pre)")).isEmpty();
    assertThat(page.accessibilityFaults()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"DESKTOP_DARK", "PHONE_LIGHT"})
  void stepsAndAWaterfall(Screen screen) throws IOException {
    Browser page = Reports.SERVICE.open("#where.step=GET+/owners&search=owners", screen);
    assertThat(
            cutOff(
                page,
                screen,
                "#step-table td, #waterfall :is(h3, p, .amount, .plain), #sections button"))
        .isEmpty();
    assertThat(page.accessibilityFaults()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"DESKTOP_LIGHT", "PHONE_DARK"})
  void costByLongNames(Screen screen) throws IOException {
    Browser page = MANY_RUNS.open("#search=run-99&before=2026-12-01&after=2026-12-08", screen);
    assertThat(cutOff(page, screen, "#cost-table td, #comparison select")).isEmpty();
    page.choose("#cost-key", "caller");
    assertThat(cutOff(page, screen, "#cost-table td, #run-table td")).isEmpty();
    assertThat(page.box("#cost-table td.name", "").width()).isGreaterThan(300);
    assertThat(page.accessibilityFaults()).isEmpty();
  }
}
