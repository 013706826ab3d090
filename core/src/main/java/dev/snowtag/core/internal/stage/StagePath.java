package dev.snowtag.core.internal.stage;

import static java.util.stream.Collectors.joining;

import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.sqltext.SqlStrings;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place on a stage.
 *
 * @param stage the stage's name with no {@code @}: {@code ~}, {@code %table} or an object's name
 * @param path empty, or a path that begins with a slash
 */
public record StagePath(String stage, String path) {
  private static final Pattern LOCATION =
      Pattern.compile("@?((?:[^/\"]++|\"[^\"]*+\")++)(/.*)?", Pattern.DOTALL);
  private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w@~%$./=]+");

  /** Reads a location such as {@code @stage/folder/file}. The {@code @} may be left out. */
  public static StagePath parse(String location) {
    String text = location.strip();
    if (text.length() > 2 && text.startsWith("'") && text.endsWith("'")) {
      text = text.substring(1, text.length() - 1);
    }
    Matcher parts = LOCATION.matcher(text);
    if (!parts.matches() || text.startsWith("file:") || text.matches("\\w+://.*")) {
      throw new IllegalArgumentException(
          "'"
              + location
              + "' is not a place on a stage, such as @my_stage/folder/file.csv. To read a local"
              + " file, put it on a stage first, with session.file().put().");
    }
    String stage = parts.group(1);
    if (!stage.equals("~")) {
      Identifiers.objectName(stage.replaceFirst("(^|\\.)%", "$1"));
    }
    return new StagePath(stage, parts.group(2) == null ? "" : parts.group(2));
  }

  /** The stage that belongs to a table. */
  public static StagePath ofTable(String table) {
    List<String> parts = Identifiers.objectNameParts(table);
    int last = parts.size() - 1;
    parts.set(last, "%" + parts.get(last));
    return new StagePath(String.join(".", parts), "");
  }

  public boolean isFolder() {
    return path.isEmpty() || path.endsWith("/");
  }

  public StagePath asFolder() {
    return path.endsWith("/") ? this : new StagePath(stage, path + "/");
  }

  /** What follows this path in a name from LIST, which may begin with the stage's name or URL. */
  public String endingOf(String listed) {
    if (listed.contains("://")) {
      String folder = path.isEmpty() ? "/" : path;
      return listed.substring(listed.indexOf(folder, listed.indexOf("://") + 3) + folder.length());
    }
    boolean named = !stage.equals("~") && !stage.contains("%");
    String inStage = named ? listed.substring(listed.indexOf('/') + 1) : listed;
    return inStage.substring(Math.min(inStage.length(), path.replaceFirst("^/+", "").length()));
  }

  /** A PATTERN for the files of these names, in any folder. */
  public static String pattern(List<String> names) {
    return names.stream()
        .map(name -> name.replaceAll("[.^$|(){}\\[\\]*+?\\\\]", "\\\\$0"))
        .collect(joining("|", "(.*/)?(", ")"));
  }

  /** The last part of the path. Throws if the path names a folder. */
  public String fileName() {
    String name = path.substring(path.lastIndexOf('/') + 1);
    if (name.isEmpty() || name.equals(".") || name.equals("..")) {
      throw new IllegalArgumentException(this + " names no file. End it with the file's name.");
    }
    return name;
  }

  /** The folder that holds the file. */
  public StagePath parent() {
    return new StagePath(stage, path.substring(0, path.lastIndexOf('/') + 1));
  }

  /** The location as SQL, quoted where it must be. */
  public String sql() {
    String text = toString();
    return NEEDS_NO_QUOTES.matcher(text).matches() && !text.contains("//")
        ? text
        : SqlStrings.quote(text);
  }

  @Override
  public String toString() {
    return "@" + stage + path;
  }
}
