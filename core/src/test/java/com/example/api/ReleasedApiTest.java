package com.example.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A program that was compiled against the released libraries still links and compiles. */
class ReleasedApiTest {
  /** What {@link PublicApi} printed for commit c71039f. A deliberate break deletes its line. */
  private static final Path RELEASED = Path.of("src/test/resources/released-api.txt");

  private static Path classesOf(String module) {
    return Path.of("..", module, "target/classes");
  }

  @Test
  void everyPromiseOfTheReleaseHolds() throws IOException, ClassNotFoundException {
    Set<String> now =
        PublicApi.of(
            Stream.of("tags", "core", "emulator").map(ReleasedApiTest::classesOf).toList());
    List<String> released = Files.readAllLines(RELEASED);

    assertThat(released).hasSizeGreaterThan(1000);
    assertThat(released.stream().filter(promise -> !now.contains(promise)))
        .as("broken promises")
        .isEmpty();
  }

  @Test
  void coresRootPackageHoldsOnlyApi() throws IOException, ClassNotFoundException {
    assertThat(PublicApi.classesIn(classesOf("core")))
        .filteredOn(
            type ->
                type.getPackageName().equals("dev.snowtag.core")
                    && type.getEnclosingClass() == null)
        .hasSizeGreaterThan(40)
        .allMatch(type -> Modifier.isPublic(type.getModifiers()));
  }
}
