package dev.snowtag.it.harness;

import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The files that the build has made or fetched. */
public final class Built {
  public static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
  public static final Path AGENT = ROOT.resolve("agent/target/snowtag-agent.jar");
  public static final Path CLI = ROOT.resolve("cli/target/snowtag.jar");
  public static final String NEWEST_DRIVER = "4.4.1";
  public static final List<String> DRIVERS =
      List.of("3.12.17", "3.13.30", "3.24.2", "3.28.0", NEWEST_DRIVER, "thin");

  private Built() {}

  /** A driver's jar; for {@code thin}, a class path's wildcard for it and its libraries. */
  public static Path driver(String version) {
    String name = version.equals("thin") ? "thin/*" : "snowflake-jdbc-" + version + ".jar";
    return ROOT.resolve("integration-tests/target/drivers/" + name);
  }

  /** The jars on the tests' class path whose file names match. */
  public static Path[] jarsNamed(String regex) {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .map(Path::of)
        .filter(jar -> jar.getFileName().toString().matches(regex))
        .toArray(Path[]::new);
  }

  /** The jar or folder that a class of this JVM came from. */
  public static Path sourceOf(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
