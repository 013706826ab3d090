package dev.snowtag.emulator.internal.stage;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place such as {@code @stage/2027/orders}.
 *
 * @param path what follows the stage's name and its slash; it cannot lead out of the stage
 */
public record StageLocation(Stage stage, String path) {
  public StageLocation {
    Path directory = stage.directory();
    if (path.indexOf('\0') >= 0
        || Arrays.asList(path.split("[/\\\\]", -1)).contains("..")
        || !directory.resolve(path).normalize().startsWith(directory)) {
      throw SqlError.compilation(
          ErrorCode.INVALID_LOCATION,
          "invalid stage path '" + path + "': it must stay inside the stage.");
    }
  }

  /** The file or directory that the path names, which need not exist. */
  public Path resolve() {
    return stage.directory().resolve(path);
  }

  /** The files that a PATTERN, if there is one, matches whole, with or without the stage's name. */
  public List<StagedFile> files(@Nullable String pattern) {
    if (pattern == null) {
      return files();
    }
    try {
      Predicate<String> wanted = Pattern.compile(pattern).asMatchPredicate();
      return files().stream()
          .filter(file -> wanted.test(file.path()) || wanted.test(file.listedName()))
          .toList();
    } catch (PatternSyntaxException e) {
      throw new SqlError(
          ErrorCode.INVALID_REGEX,
          "Invalid regular expression: '" + pattern + "', " + e.getDescription());
    }
  }

  /** The files whose paths start with this one, by name. As in Snowflake, it is a plain prefix. */
  public List<StagedFile> files() {
    Path directory = stage.directory();
    Path start = directory.resolve(path.substring(0, path.lastIndexOf('/') + 1));
    if (!Files.isDirectory(start)) {
      return List.of();
    }
    try (Stream<Path> all =
        Files.find(start, Integer.MAX_VALUE, (file, attributes) -> attributes.isRegularFile())) {
      return all.map(
              file ->
                  new StagedFile(
                      stage,
                      directory.relativize(file).toString().replace(File.separatorChar, '/'),
                      file))
          .filter(file -> file.path().startsWith(path))
          .sorted(Comparator.comparing(StagedFile::path))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
