package dev.snowtag.tags.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TextFormatTest {
  private final TagFormat format =
      new TextFormat("{class}.{method}_{trace_id}_{run} {team}{label.step}", Set.of("team"));
  private final Map<String, String> values =
      Map.of("caller", "com.acme.Db.update", "run", "r1", "team", "{run}", "step", "!");

  @Test
  void fillsEachPlaceholderOnceAndLeavesMissingValuesEmpty() {
    assertThat(format.render(values, PriorTag.NONE)).isEqualTo("com.acme.Db.update__r1 {run}!");
  }

  @Test
  void followsThePriorTagOrLeavesItAlone() {
    assertThat(format.render(values, PriorTag.of("nightly"))).startsWith("nightly com.acme.Db");
    assertThat(format.render(values, PriorTag.of("x".repeat(1990)))).isNull();
  }

  @Test
  void aLabelHasANewerKeysNameAndALongPathGivesWay() {
    TagFormat newer =
        new TextFormat("{path}|{step}|{snowtag_step}|{version}|{label.version}", Set.of());
    String path = "a.Job.main:1" + " > A.b:2".repeat(400) + " > Db.update:4";
    Map<String, String> all =
        Map.of(Keys.PATH, path, Keys.STEP, "ours", "step", "label", Keys.APP_VERSION, "4");
    assertThat(newer.render(all, PriorTag.NONE))
        .startsWith("a.Job.main:1 > A.b:2")
        .contains(" > … > a.A.b:2")
        .endsWith("Db.update:4|label|ours|4|");
  }

  @Test
  void isCutBetweenCharacters() {
    assertThat(
            new TextFormat("a{run}", Set.of())
                .render(Map.of("run", "😀".repeat(600)), PriorTag.NONE))
        .isEqualTo("a" + "😀".repeat(499));
  }
}
