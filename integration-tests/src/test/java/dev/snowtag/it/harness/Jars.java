package dev.snowtag.it.harness;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** Makes the jars that some hosts need. */
public final class Jars {
  private Jars() {}

  /** A jar with nothing but a manifest. */
  public static Path withManifest(Path jar, Map<String, String> attributes) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.forEach(manifest.getMainAttributes()::putValue);
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return jar;
  }

  /** A jar of the packages that these classes are in. They must come from folders. */
  public static Path ofPackages(Path jar, Class<?>... members) throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(withManifest(jar, Map.of()))) {
      for (Class<?> member : members) {
        String name = member.getPackageName().replace('.', '/');
        Path folder = Files.createDirectories(zip.getPath(name));
        try (Stream<Path> files = Files.list(Built.sourceOf(member).resolve(name))) {
          for (Path file : files.toList()) {
            Files.copy(file, folder.resolve(file.getFileName().toString()));
          }
        }
      }
    }
    return jar;
  }

  /** Copies the classes of a jar or a folder into a fat jar that lacks them. */
  public static void addClasses(Path source, FileSystem fat) throws IOException {
    try (FileSystem jar = Files.isDirectory(source) ? null : FileSystems.newFileSystem(source);
        Stream<Path> files = Files.walk(jar == null ? source : jar.getPath("/"))) {
      Path top = jar == null ? source : jar.getPath("/");
      for (Path file : files.filter(it -> it.toString().endsWith(".class")).toList()) {
        Path entry = fat.getPath("/" + top.relativize(file));
        if (!Files.exists(entry) && !entry.endsWith("module-info.class")) {
          Files.createDirectories(entry.getParent());
          Files.copy(file, entry);
        }
      }
    }
  }

  /** The shipped jar of {@code tags}. */
  public static Path tags() throws IOException {
    try (Stream<Path> files = Files.list(Built.ROOT.resolve("tags/target"))) {
      return files
          .filter(file -> file.getFileName().toString().matches("snowtag-tags-[\\d.]+\\.jar"))
          .findFirst()
          .orElseThrow();
    }
  }
}
