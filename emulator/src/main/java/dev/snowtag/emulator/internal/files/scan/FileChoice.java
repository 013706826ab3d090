package dev.snowtag.emulator.internal.files.scan;

import static java.util.stream.Collectors.toMap;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.stage.StageLocation;
import dev.snowtag.emulator.internal.stage.StagedFile;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The files that a statement asks for.
 *
 * @param missing the paths of those that it names and the stage lacks
 */
public record FileChoice(List<StagedFile> found, List<String> missing) {
  private static final int MAX_NAMES = 1000;

  /** As in Snowflake, each name follows the location's path with no slash put between them. */
  public static FileChoice named(StageLocation place, List<String> names) {
    if (names.size() > MAX_NAMES) {
      throw SqlError.compilation(
          ErrorCode.INVALID_VALUE, "FILES takes at most " + MAX_NAMES + " names.");
    }
    Map<String, StagedFile> byPath =
        place.files().stream().collect(toMap(StagedFile::path, file -> file));
    List<String> paths =
        names.stream()
            .map(name -> (place.path() + name).replaceFirst("^/+", ""))
            .distinct()
            .toList();
    return new FileChoice(
        paths.stream().map(byPath::get).filter(Objects::nonNull).toList(),
        paths.stream().filter(path -> !byPath.containsKey(path)).toList());
  }

  public void requireAll() {
    if (!missing.isEmpty()) {
      throw SqlError.fileNotFound(missing.get(0));
    }
  }
}
