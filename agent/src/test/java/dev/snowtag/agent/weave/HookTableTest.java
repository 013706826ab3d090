package dev.snowtag.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HookTableTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "net/snowflake/client/core/SFStatement",
        "net/snowflake/client/internal/core/SFStatement",
        "com/acme/shaded/client/core/SFStatement"
      })
  void theDriverIsFoundInEveryVersionAndWhenRelocated(String name) {
    assertThat(HookTable.in(name)).contains(HookTable.REQUEST);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "net/snowflake/client/core/SFStatementType",
        "com/acme/hardcore/SFStatement",
        "com/acme/com/snowflake/snowpark/DataFrame",
        ""
      })
  void aClassWithALikeNameIsLeftAlone(String name) {
    assertThat(HookTable.in(name)).isEmpty();
  }
}
