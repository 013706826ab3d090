package dev.snowtag.core.internal.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassFilesTest {
  @ParameterizedTest
  @CsvSource({
    "com/snowflake/snowpark/Row, true",
    "com/snowflake/snowpark_java/types/Variant, true",
    "com/snowflake/snowpark_test/Job, false",
    "net/snowflakes/Job, false",
    "org/duckdbtools/Job, false"
  })
  void onlyWholePackagesAreLeftOut(String name, boolean leftOut) {
    assertThat(ClassFiles.isNeverUploaded(name)).isEqualTo(leftOut);
  }
}
