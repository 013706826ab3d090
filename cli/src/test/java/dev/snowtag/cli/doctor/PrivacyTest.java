package dev.snowtag.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

/** What the doctor prints can be pasted into a bug report. */
class PrivacyTest {
  @Property(seed = "21", tries = 300)
  void noQuotedValueOfAnErrorIsShown(
      @ForAll @Chars({'Z', '\'', '"', ' ', '\n', '\\'}) @StringLength(max = 12) String value,
      @ForAll boolean single,
      @ForAll boolean cut) {
    String quote = single ? "'" : "\"";
    String message = "It can't read the value " + quote + value + (cut ? "" : quote + " here");

    assertThat(Errors.withoutValues(message))
        .startsWith("It can't read the value ?")
        .doesNotContain("Z");
  }

  @Example
  void onlyATagThatReadsAsANameIsShown() {
    for (String name : new String[] {"nightly", "dbt_run_#", "OrderJob/load", "ETL #-#-#", "v#"}) {
      assertThat(TagUses.showable(name)).isEqualTo(name);
    }
    for (String other :
        new String[] {"a@example.com", "user=ann", "xK#fQ#pZ#", "password: abc", "name = 'x'"}) {
      assertThat(TagUses.showable(other)).isEqualTo("(a tag that may be private)");
    }
  }
}
