package dev.snowtag.cli;

import static dev.snowtag.cli.Reports.HOSTILE;
import static dev.snowtag.cli.Reports.MARKUP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.cli.browser.Browser;
import dev.snowtag.cli.browser.InBrowser;
import java.net.URLEncoder;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** Hostile text stays text, wherever it comes from. */
@InBrowser
class PageSafetyTest {
  private static final String ENCODED = URLEncoder.encode(MARKUP, UTF_8);

  private static void assertUnharmed(Browser page) {
    assertThat(page.errors()).as(page.address()).isEmpty();
    assertThat(page.run("return 'hacked' in window || document.images.length > 0").asBoolean())
        .isFalse();
    assertThat(page.text("main")).doesNotContain("undefined", "NaN", "[object");
  }

  @Test
  void inSqlTagsErrorsAndSourceCode() {
    Browser page = HOSTILE.open("#open=" + ENCODED);
    for (String place :
        List.of(
            "h1",
            ".error",
            ".detail pre",
            "mark",
            ".facts dt",
            ".facts dd",
            ".frame",
            ".label",
            "#lists option",
            "#cost-key option",
            "#cost-table td",
            "#step-table td",
            "#fall-name",
            "#run-table td")) {
      assertThat(page.text(place)).as(place).contains(MARKUP);
    }
    assertThat(page.text(".facts")).contains("__proto__ 2");
    assertUnharmed(page);

    page.click("#cost-table td", MARKUP).reload();
    assertThat(page.texts(".chip")).containsExactly("app: " + MARKUP);
    assertThat(page.text("#query-count")).isEqualTo("1");
    assertUnharmed(page);
  }

  @Test
  void inTheAddress() {
    Browser page =
        HOSTILE.open(
            "#search=%1$s&where.%1$s=%1$s&frame=%1$s&about=%1$s&from=%1$s".formatted(ENCODED));
    assertThat(page.value("#search")).isEqualTo(MARKUP);
    assertThat(page.text("#notices")).contains("<img src=x");
    assertThat(page.texts(".chip")).hasSize(3).allMatch(chip -> chip.contains("<img src=x"));
    assertUnharmed(page);
  }

  @Test
  void anyAddressAtAllDrawsAPage() {
    List<String> names =
        List.of(
            "search",
            "where.app",
            "where.site",
            "where.__proto__",
            "without",
            "status",
            "about",
            "beside",
            "waterfall",
            "before",
            "after",
            "stepSort",
            "stepPage",
            "frame",
            "from",
            "to",
            "weight",
            "by",
            "sort",
            "runSort",
            "costSort",
            "page",
            "runPage",
            "costPage",
            "advicePage",
            "finding",
            "open",
            "__proto__");
    List<String> values =
        List.of(
            ENCODED,
            "",
            "%",
            "%E0%A4",
            "-1",
            "1e999",
            "0.5",
            "constructor",
            "toString",
            "(%5B*%5C",
            "-Took",
            "SQL",
            "plain",
            "app",
            "a");
    List<String> periods =
        List.of(
            "",
            "",
            "from=0001-01-01&to=9999-01-01&",
            "to=9999-01-01&",
            "from=2000-01-01&to=2000-01-01T00:00:00.001Z&",
            "from=-271821-04-20&to=%2B275760-09-13&");
    Random random = new Random(19);
    Browser page = HOSTILE.open();
    for (int i = 0; i < 60; i++) {
      StringJoiner fragment = new StringJoiner("&", periods.get(i % periods.size()), "");
      for (int pair = 0; pair <= i % 3; pair++) {
        fragment.add(
            names.get(random.nextInt(names.size()))
                + "="
                + values.get(random.nextInt(values.size())));
      }
      page.goTo(fragment.toString());
      assertUnharmed(page);
    }
  }
}
