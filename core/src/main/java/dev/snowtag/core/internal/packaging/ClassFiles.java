package dev.snowtag.core.internal.packaging;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds class files as resources, which works alike for folders, jars and jars inside jars. */
record ClassFiles(List<ClassLoader> loaders) {
  /** Snowflake has the first three. The others belong to the client alone. */
  private static final List<String> NEVER_UPLOADED =
      List.of(
          "net/snowflake/",
          "com/snowflake/snowpark/",
          "com/snowflake/snowpark_java/",
          "dev/snowtag/emulator/",
          "dev/snowtag/agent/",
          "org/duckdb/");

  private static final List<String> SNOWTAG =
      List.of(
          "dev/snowtag/core/", "dev/snowtag/tags/", "dev/snowtag/tagging/", "dev/snowtag/sqltext/");

  static boolean isSnowtag(String name) {
    return SNOWTAG.stream().anyMatch(name::startsWith);
  }

  static boolean isJdk(String name) {
    return ClassLoader.getPlatformClassLoader().getResource(name + ".class") != null;
  }

  static boolean isNeverUploaded(String name) {
    return NEVER_UPLOADED.stream().anyMatch(name::startsWith) || isJdk(name);
  }

  /** The start of a name, up to so many of its packages. */
  static String topPackages(String name, int depth) {
    int end = 0;
    for (int i = 0; i < depth && name.indexOf('/', end) >= 0; i++) {
      end = name.indexOf('/', end) + 1;
    }
    return name.substring(0, end);
  }

  static byte[] read(URL file) {
    try (InputStream in = file.openStream()) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + file, e);
    }
  }

  /** The file of a class such as {@code com/acme/Job}, if it has one that may be uploaded. */
  @Nullable URL find(String name) {
    if (isNeverUploaded(name)) {
      return null;
    }
    return loaders.stream()
        .map(loader -> loader.getResource(name + ".class"))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }
}
