package dev.snowtag.emulator.internal.stage;

import static java.util.Objects.requireNonNull;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The local folders that stand for external stages. A stage gets copies of its folder's files, so
 * that no PURGE, REMOVE or unload can change a test's own. Thread-safe.
 */
public final class Folders {
  private final Map<ObjectName, Path> byStage = new HashMap<>();

  /**
   * Each copy, with the time of its original. One that a statement has removed does not come back.
   */
  private final Map<Path, FileTime> copied = new HashMap<>();

  Folders() {}

  /** The name may leave out the stage's database, or its schema too. */
  public synchronized void map(ObjectName stage, Path folder) {
    byStage.put(stage, folder);
  }

  /** Gives an external stage the files that are new in its folder, or refuses it if it has none. */
  synchronized void fill(Stage stage) {
    List<String> parts = requireNonNull(stage.name()).parts();
    Path folder =
        IntStream.range(0, parts.size())
            .mapToObj(from -> byStage.get(new ObjectName(parts.subList(from, parts.size()))))
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow(
                () ->
                    SqlError.unsupported(
                        (stage.url() == null ? "the Git repository " : "the external stage ")
                            + stage.name()
                            + ", which is mapped to no folder"));
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = stage.directory().resolve(folder.relativize(file));
        FileTime time = Files.getLastModifiedTime(file);
        if (!time.equals(copied.get(copy))) {
          Files.createDirectories(copy.getParent());
          Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
          copied.put(copy, time);
        }
      }
    } catch (IOException e) {
      throw new SqlError(
          ErrorCode.FILE_NOT_FOUND,
          "Cannot read the folder of the stage " + stage.name() + ": " + e);
    }
  }
}
