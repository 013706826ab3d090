package dev.snowtag.core.internal.loading;

import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.jdbc.ReportRow;
import dev.snowtag.core.internal.stage.Load;
import dev.snowtag.core.internal.stage.StagePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files under a path. Snowflake takes every path for a prefix, so that {@code day1} also means
 * {@code day10/}; here, a path that names a folder or a file means that one alone.
 *
 * @param endings what follows the path in each file's name
 */
record StageListing(StagePath path, List<String> endings) {
  /** What COPY puts after a path when it writes. */
  private static final Pattern UNLOADED =
      Pattern.compile("_?(?:[-\\p{XDigit}]{36}_)?\\d+_\\d+_\\d+(?:\\.[^/]*)?");

  /** Snowflake's limit for the option FILES. */
  private static final int MAX_FILES = 1000;

  static StageListing of(QueryRunner runner, StagePath path) {
    return of(runner, path, "");
  }

  private static StageListing of(QueryRunner runner, StagePath path, String patternClause) {
    List<String> endings = new ArrayList<>();
    for (ReportRow file : runner.report("LIST " + path.sql() + patternClause)) {
      endings.add(path.endingOf(file.text("name")));
    }
    return new StageListing(path, endings);
  }

  /** The load, held to what its path names. One that lists its files is exact already. */
  static Load narrow(QueryRunner runner, Load load) {
    if (load.path().isFolder() || load.options().has("FILES")) {
      return load;
    }
    StageListing listing = of(runner, load.path());
    List<String> files = listing.namedFiles();
    if (listing.isFolder()) {
      return load.with(load.path().asFolder());
    } else if (files.isEmpty() || files.size() == listing.endings.size()) {
      return load;
    } else if (files.size() > MAX_FILES || load.options().has("PATTERN")) {
      throw new IllegalArgumentException(
          load.path()
              + " names some files and begins the names of others. Give their folder, and a PATTERN.");
    }
    return load.with(load.path().parent()).with(Map.of("FILES", files));
  }

  /** The same files as loads that list them, for INFER_SCHEMA, which takes no PATTERN. */
  static List<Load> withoutPattern(QueryRunner runner, Load load) {
    if (!load.options().has("PATTERN") || load.options().has("FILES")) {
      return List.of(load);
    }
    StagePath path = load.path();
    String start = path.isFolder() ? "" : path.fileName();
    List<String> files =
        of(runner, path, load.options().only("PATTERN"::equals).sql()).endings.stream()
            .map(ending -> (start + ending).replaceFirst("^/", ""))
            .toList();
    Load inFolder = path.isFolder() ? load : load.with(path.parent());
    List<Load> loads = new ArrayList<>();
    for (int from = 0; from < files.size(); from += MAX_FILES) {
      List<String> some = files.subList(from, Math.min(files.size(), from + MAX_FILES));
      loads.add(inFolder.with(Map.of("FILES", some)));
    }
    return loads;
  }

  /** Whether the path, which has no slash at its end, names a folder. */
  boolean isFolder() {
    boolean folder = endings.stream().anyMatch(ending -> ending.startsWith("/"));
    if (folder && !namedFiles().isEmpty()) {
      throw new IllegalArgumentException(
          "%s names both a folder and the file %s. End it with a slash, or with the file's whole name."
              .formatted(path, namedFiles().get(0)));
    }
    return folder;
  }

  /** The file of that very name; else that which PUT compressed; else those that COPY wrote. */
  List<String> namedFiles() {
    List<String> named = Stream.of("", ".gz").filter(endings::contains).limit(1).toList();
    return (named.isEmpty() ? unloaded() : named)
        .stream().map(ending -> path.fileName() + ending).toList();
  }

  List<String> unloaded() {
    return endings.stream().filter(UNLOADED.asMatchPredicate()).toList();
  }
}
