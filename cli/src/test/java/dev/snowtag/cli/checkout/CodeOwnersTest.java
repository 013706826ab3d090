package dev.snowtag.cli.checkout;

import static dev.snowtag.cli.checkout.CodeOwners.Host.GITHUB;
import static dev.snowtag.cli.checkout.CodeOwners.Host.GITLAB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.cli.checkout.CodeOwners.Host;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodeOwnersTest {
  @ParameterizedTest
  @CsvSource({
    "*,              a/b/Job.java,        true,  true",
    "*.java,         a/b/Job.java,        true,  true",
    "*.java,         a/b/Job.kt,          false, false",
    "/Job.java,      a/Job.java,          false, false",
    "job.java,       a/Job.java,          false, false",
    "etl/,           a/etl/b/Job.java,    true,  true",
    "/etl/,          a/etl/Job.java,      false, false",
    "/etl/*,         etl/Job.java,        true,  true",
    "/etl/*,         etl/b/Job.java,      false, false",
    "/etl/**/J?b.*,  etl/Job.java,        true,  true",
    "/etl/**/J?b.*,  etl/a/b/Job.java,    true,  true",
    "/etl/**,        etl/a/b/Job.java,    true,  false",
    "/etl,           etl/Job.java,        true,  false",
    "**/etl,         a/etl/b/Job.java,    true,  false",
    "etl/Job.java,   a/etl/Job.java,      false, true",
    "[A-K]*.java,    a/Job.java,          false, true",
    "[!A-K]*.java,   a/Job.java,          false, false",
    "my\\ etl/,      my etl/Job.java,     true,  true",
    "a+b/,           aab/Job.java,        false, false",
  })
  void patternsMatchAsOnEachHost(String pattern, String path, boolean gitHub, boolean gitLab) {
    assertThat(new PathPattern(pattern, GITHUB).matches(path)).isEqualTo(gitHub);
    assertThat(new PathPattern(pattern, GITLAB).matches(path)).isEqualTo(gitLab);
  }

  @Test
  void onGitHubTheLastValidLineDecidesAndMayNameNobody() {
    CodeOwners owners =
        parse(
            GITHUB,
            """
            # * @nobody
            * @acme/platform
            /billing/ @acme/finance ana@example.com # not @bob
            /billing/generated
            /billing/ finance
            !*.java""");

    assertThat(owners.of("etl/Job.java")).containsExactly("@acme/platform");
    assertThat(owners.of("billing/Job.java")).containsExactly("@acme/finance", "ana@example.com");
    assertThat(owners.of("billing/generated/Job.java")).isEmpty();
  }

  @Test
  void onGitLabEachSectionDecidesAndAnExclusionIsFinal() {
    CodeOwners owners =
        parse(
            GITLAB,
            """
            * @platform
            !/billing/
            /billing/Job.java @too-late
            [Data][2] @data
            /billing/
            /etl/
            ^[Review]
            /etl/ @@maintainer # and @bob
            [DATA]
            /etl/Load.java @loaders""");

    assertThat(owners.of("billing/Job.java")).containsExactly("@data");
    assertThat(owners.of("etl/Load.java"))
        .containsExactly("@platform", "@loaders", "@@maintainer", "@bob");
  }

  @Property(seed = "18", tries = 300)
  void noPatternHidesALaterRule(
      @ForAll
          @Chars({'*', '?', '[', ']', '-', '^', '\\', '/', 'a', 'z', '&', '('})
          @StringLength(min = 1, max = 12)
          String pattern,
      @ForAll Host host) {
    CodeOwners owners = new CodeOwners(List.of(pattern + " @first", "* @last"), host);

    assertThat(owners.of("a/z/Job.java")).containsExactly("@last");
  }

  private static CodeOwners parse(Host host, String text) {
    return new CodeOwners(text.lines().toList(), host);
  }
}
