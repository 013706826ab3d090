package dev.snowtag.tagging.app;

import dev.snowtag.tagging.origin.Archive;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import java.util.jar.Attributes;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what a build tool has written into an application's archive, and into its name. */
final class Builds {
  private static final String[] CLASS_FOLDERS = {"", "BOOT-INF/classes/", "WEB-INF/classes/"};

  private Builds() {}

  /** The version and commit of the archive, under this name. */
  static Application read(Archive archive, String name, String mainClass) throws IOException {
    Attributes manifest = archive.manifest();
    String version = manifest.getValue(Attributes.Name.IMPLEMENTATION_VERSION);
    if (version == null) {
      version = ownMavenProperties(archive, mainClass).getProperty("version");
    }
    Properties git = new Properties();
    for (String folder : CLASS_FOLDERS) {
      git.putAll(archive.properties(folder + "git.properties"));
    }
    String builtVersion = git.getProperty("git.build.version");
    if (version != null && builtVersion != null && !builtVersion.equals(version)) {
      // The file of a library that is merged into the jar.
      git.clear();
    }
    return new Application(
        name,
        first(version, git.getProperty("git.build.version")),
        first(
            git.getProperty("git.commit.id.full"),
            git.getProperty("git.commit.id"),
            git.getProperty("git.commit.id.abbrev"),
            manifest.getValue("Git-Commit"),
            manifest.getValue("SCM-Revision")));
  }

  /** {@code billing} for {@code billing_2.13-4.12.0-all.jar}, or for one with a date or a hash. */
  static String withoutVersion(String fileName) {
    String name = fileName;
    if (name.endsWith(".jar") || name.endsWith(".war")) {
      name = name.substring(0, name.lastIndexOf('.'));
    }
    return Pattern.compile(
            "(?<=.)[-_.]([vV]?\\d+(\\.\\d.*|-SNAPSHOT.*)?|\\d{8}.*|\\d{4}-\\d\\d-\\d\\d.*|(?=[a-f]*\\d)[0-9a-f]{7,40}(-.*)?|SNAPSHOT)$")
        .matcher(name)
        .replaceFirst("");
  }

  /** Of the artifact that the archive is named after, or else the only one of the main's group. */
  static Properties ownMavenProperties(Archive archive, String mainClass) throws IOException {
    List<String> paths = archive.mavenProperties();
    String artifact = paths.isEmpty() ? "" : withoutVersion(archive.location.getName());
    String own = null;
    int candidates = 0;
    for (String path : paths) {
      String[] parts = path.split("/", -1);
      if (parts[3].equals(artifact)) {
        return archive.properties(path);
      } else if (mainClass.isEmpty() || mainClass.startsWith(parts[2] + ".")) {
        own = path;
        candidates++;
      }
    }
    return own != null && candidates == 1 ? archive.properties(own) : new Properties();
  }

  private static @Nullable String first(@Nullable String... values) {
    for (String value : values) {
      // A build that failed to fill a value in leaves its placeholder.
      if (value != null && !value.trim().isEmpty() && !value.startsWith("${")) {
        return value.trim();
      }
    }
    return null;
  }
}
