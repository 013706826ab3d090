package dev.snowtag.cli.checkout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.snowtag.cli.output.Failure;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the file that declares a class. Names from a tag are only looked up, never made into paths,
 * and links are not followed, so nothing outside the folder is ever read.
 */
final class SourceFiles {
  private static final Pattern SOURCE = Pattern.compile("(.+)\\.(java|kt|scala|groovy)");
  private static final Pattern PACKAGE =
      Pattern.compile("(?m)^\\uFEFF?[ \\t]*package\\s+(?!object\\b)([\\p{L}\\p{N}_.`]+)");
  private static final Set<String> OUTPUT_FOLDERS = Set.of("target", "build", "out");
  private static final List<String> BUILD_FILES =
      List.of("pom.xml", "build.gradle", "build.gradle.kts", "build.sbt");

  /** A larger file is a dump of data. */
  private static final long MAX_SQL_BYTES = 16 << 20;

  private final Path top;
  private final List<Path> sqlFiles = new ArrayList<>();
  private final Map<String, List<Path>> byName = new HashMap<>();
  private final Map<String, List<Path>> byFolderName = new HashMap<>();
  private final Map<String, List<Path>> byClass = new HashMap<>();

  private SourceFiles(Path top) {
    this.top = top;
  }

  static SourceFiles under(Path top) throws IOException {
    SourceFiles files = new SourceFiles(top);
    Files.walkFileTree(
        top,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return folder.equals(top) || !holdsCopies(folder)
                ? FileVisitResult.CONTINUE
                : FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            Matcher source = SOURCE.matcher(name(file));
            if (attributes.isRegularFile() && source.matches()) {
              add(files.byName, source.group(1), file);
              add(files.byFolderName, name(file.resolve("..").normalize()), file);
            } else if (attributes.isRegularFile()
                && SqlFile.holdsSql(name(file))
                && attributes.size() <= MAX_SQL_BYTES) {
              files.sqlFiles.add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
            return FileVisitResult.CONTINUE; // Such as a volume that a container left behind.
          }
        });
    return files;
  }

  /** The one file of a class; of several, the one with the method, and then the one not a test. */
  Optional<Path> declaring(String className, String method) {
    List<Path> found = byClass.computeIfAbsent(className, this::search);
    found = narrow(found, file -> text(file).contains(method));
    found = narrow(found, file -> !("/" + slashed(top.relativize(file))).contains("/src/test/"));
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  List<Path> sqlFiles() {
    return sqlFiles;
  }

  static String text(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw Failure.failed("Cannot read " + file, e);
    }
  }

  /** A nested class has dots too, so any of the names may be the top-level class. */
  private List<Path> search(String className) {
    List<String> names = List.of(className.split("\\.", -1));
    for (int at = names.size() - 1; at >= 0; at--) {
      String packageName = String.join(".", names.subList(0, at));
      List<Path> found =
          inPackage(byName.getOrDefault(names.get(at), List.of()), packageName).toList();
      if (found.isEmpty() && at > 0) {
        Pattern declaration =
            Pattern.compile(
                "\\b(class|interface|enum|record|object|trait)\\s+"
                    + Pattern.quote(names.get(at))
                    + "\\b");
        found =
            inPackage(byFolderName.getOrDefault(names.get(at - 1), List.of()), packageName)
                .filter(file -> declaration.matcher(text(file)).find())
                .toList();
      }
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  private static Stream<Path> inPackage(List<Path> files, String packageName) {
    return files.stream().filter(file -> packageOf(file).equals(packageName));
  }

  /** Scala may spread a package's name over several clauses. */
  private static String packageOf(Path file) {
    Stream<String> clauses = PACKAGE.matcher(text(file)).results().map(found -> found.group(1));
    return (name(file).endsWith(".scala") ? clauses : clauses.limit(1))
        .collect(joining("."))
        .replace("`", "");
  }

  private static List<Path> narrow(List<Path> files, Predicate<Path> preferred) {
    List<Path> fewer = files.size() < 2 ? files : files.stream().filter(preferred).toList();
    return fewer.isEmpty() ? files : fewer;
  }

  /** A package may be called {@code build} too, but no build file stands beside it. */
  private static boolean holdsCopies(Path folder) {
    String name = name(folder);
    return name.startsWith(".")
        || name.equals("node_modules")
        || (OUTPUT_FOLDERS.contains(name)
            && BUILD_FILES.stream().map(folder::resolveSibling).anyMatch(Files::exists));
  }

  private static void add(Map<String, List<Path>> index, String key, Path file) {
    index.computeIfAbsent(key, absent -> new ArrayList<>()).add(file);
  }

  private static String name(Path path) {
    return String.valueOf(path.getFileName());
  }

  static String slashed(Path path) {
    return path.toString().replace(path.getFileSystem().getSeparator(), "/");
  }
}
