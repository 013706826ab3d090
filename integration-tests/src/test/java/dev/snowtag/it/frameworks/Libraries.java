package dev.snowtag.it.frameworks;

import dev.snowtag.it.harness.Built;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The jars that the build has fetched for forks, and keeps off the tests' own class path. */
final class Libraries {
  private Libraries() {}

  static Path jar(String artifact) {
    return Built.ROOT.resolve("integration-tests/target/libraries/" + artifact + ".jar");
  }

  static Path[] jars(String... artifacts) {
    return Stream.of(artifacts).map(Libraries::jar).toArray(Path[]::new);
  }
}
