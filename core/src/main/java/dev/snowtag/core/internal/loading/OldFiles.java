package dev.snowtag.core.internal.loading;

import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.stage.StagePath;
import dev.snowtag.sqltext.SqlStrings;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The files that an overwrite finds in its way. Snowflake replaces only those whose names it uses
 * again, and the rows of any other would be read with the new ones.
 */
final class OldFiles {
  static final String REMOVE_OPTION = "REMOVE_OLD_FILES";
  private static final int MAX_NAMED = 10;

  private final QueryRunner runner;
  private final StagePath target;
  private final List<String> names;
  private final boolean remove;

  /**
   * Lists them.
   *
   * @param remove whether the user has allowed their removal
   */
  OldFiles(QueryRunner runner, StagePath path, boolean remove) {
    StageListing listing = StageListing.of(runner, path);
    this.runner = runner;
    this.remove = remove;
    if (path.isFolder()) {
      this.target = path;
      this.names = listing.endings();
    } else if (listing.isFolder()) {
      this.target = path.asFolder();
      this.names =
          listing.endings().stream()
              .filter(ending -> ending.startsWith("/"))
              .map(ending -> ending.substring(1))
              .toList();
    } else {
      this.target = path;
      this.names = listing.unloaded().stream().map(ending -> path.fileName() + ending).toList();
    }
  }

  /** Where to write, so that a read of the same path finds the new files. */
  StagePath target() {
    return target;
  }

  boolean exist() {
    return !names.isEmpty();
  }

  /** Refuses, before anything is written, if any file has a name that the write cannot use. */
  void requireReplaceable(Predicate<String> mayBeReplaced) {
    List<String> staying = names.stream().filter(mayBeReplaced.negate()).toList();
    if (!remove && !staying.isEmpty()) {
      throw refusal("Nothing was written to " + target + ", as these files would stay", staying);
    }
  }

  /** Removes the files that the write has left, or fails. */
  void settle(Set<String> written) {
    List<String> left = names.stream().filter(name -> !written.contains(name)).toList();
    if (!remove && !left.isEmpty()) {
      throw refusal("The new files are in " + target + ", but these older ones have stayed", left);
    }
    // A location is a prefix, and a pattern cannot tell where the stage's own path ends.
    StagePath folder = target.isFolder() ? target.asFolder() : target.parent();
    for (String name : left) {
      StagePath file = new StagePath(folder.stage(), folder.path() + name);
      String pattern = SqlStrings.quote(StagePath.pattern(List.of(file.fileName())));
      runner.execute("REMOVE " + file.sql() + " PATTERN = " + pattern);
    }
  }

  private static IllegalStateException refusal(String what, List<String> files) {
    String more = files.size() > MAX_NAMED ? " and " + (files.size() - MAX_NAMED) + " more" : "";
    return new IllegalStateException(
        "%s, to be read with the new rows: %s%s. If they are no other job's, set the option %s to true."
            .formatted(
                what,
                String.join(", ", files.subList(0, Math.min(files.size(), MAX_NAMED))),
                more,
                REMOVE_OPTION));
  }
}
