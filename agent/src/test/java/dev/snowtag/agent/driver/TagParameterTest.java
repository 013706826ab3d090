package dev.snowtag.agent.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.snowtag.tagging.session.SessionTag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TagParameterTest {
  private static final SessionTag SESSION = SessionTag.of(null, "session");

  private final Map<String, Object> parameters = new HashMap<>();
  private TagParameter loan;

  @Test
  void theJobsSpellingAndValueComeBack() {
    parameters.put("query_tag", "own");
    loan = TagParameter.borrow(parameters);
    assertThat(loan.set("ours", SESSION)).isTrue();
    assertThat(parameters).isEqualTo(Map.of("query_tag", "ours"));
    loan.giveBack();
    assertThat(parameters).isEqualTo(Map.of("query_tag", "own"));
  }

  @Test
  void overlappingRequestsBothGetTheSessionsTagUntilTheLastEnds() {
    loan = TagParameter.borrow(parameters);
    loan.set("first", SESSION);
    TagParameter second = TagParameter.borrow(parameters);
    assertThat(second.set("second", SESSION)).isFalse();
    loan.giveBack();
    assertThat(parameters).isEqualTo(Map.of("QUERY_TAG", "session"));
    second.giveBack();
    assertThat(parameters).isEmpty();
  }

  @Test
  void theJobsNewValueStaysInEveryOrderOfTheTwoThreadsSteps() {
    for (int write = 0; write <= 3; write++) {
      for (int hook = write + 1; hook <= 4; hook++) {
        List<Runnable> steps = new ArrayList<>();
        steps.add(() -> loan = TagParameter.borrow(parameters));
        steps.add(() -> loan.set("ours", SESSION));
        steps.add(() -> loan.giveBack());
        steps.add(write, () -> parameters.put("QUERY_TAG", "new"));
        steps.add(hook, () -> TagParameter.setByJob(parameters, "QUERY_TAG", "new"));
        parameters.clear();
        steps.forEach(Runnable::run);
        assertThat(parameters).as("%d, %d", write, hook).isEqualTo(Map.of("QUERY_TAG", "new"));
      }
    }
  }
}
