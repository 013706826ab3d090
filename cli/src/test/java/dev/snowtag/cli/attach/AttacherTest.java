package dev.snowtag.cli.attach;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AttacherTest {
  /** As the Attach API of JDK 17, and of JDK 25, passes the code on. */
  @ParameterizedTest
  @ValueSource(strings = {"", "Failed to load agent library: "})
  void java8sCodesAreSuccessOrACause(String prefix) {
    assertThat(Attacher.problem(prefix + "0")).isEmpty();
    assertThat(Attacher.problem(prefix + "-4")).get().asString().contains("memory");
    assertThat(Attacher.problem(prefix + "100")).get().asString().contains("Agent-Class");
    assertThat(Attacher.problem(prefix + "101")).get().asString().contains("class loader");
    assertThat(Attacher.problem(prefix + "102")).get().asString().contains("did not start");
  }

  @Test
  void anyOtherMessageStaysAFailureInItsOwnWords() {
    assertThat(Attacher.problem("Failed to load agent library: 10"))
        .contains("Failed to load agent library: 10");
    assertThat(Attacher.problem("Target VM did not respond")).contains("Target VM did not respond");
  }
}
