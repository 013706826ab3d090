package dev.snowtag.core.internal.routines;

import static java.util.Objects.requireNonNull;

import dev.snowtag.core.internal.stage.StagePath;
import dev.snowtag.core.internal.text.TextFile;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.regex.Pattern;

/** What the user has added to a session's functions and procedures. Thread-safe. */
public final class Dependencies {
  private static final String SNOWPARK = "com.snowflake:snowpark:";
  private static final Pattern PACKAGE = Pattern.compile("[\\w.-]{2,}:[\\w.-]+:[\\w.-]+");

  private final Set<Path> local = new CopyOnWriteArraySet<>();
  private final Set<StagePath> staged = new CopyOnWriteArraySet<>();
  private final Set<String> packages = new CopyOnWriteArraySet<>();

  /** Adds a local file or folder, or a file on a stage, which begins with {@code @}. */
  public void add(String path) {
    adding(path.strip(), Path.of("")).run();
  }

  public void remove(String path) {
    if (path.strip().startsWith("@")) {
      staged.remove(StagePath.parse(path));
    } else {
      local.remove(absolute(Path.of(""), path.strip()));
    }
  }

  public void addPackage(String coordinates) {
    if (!PACKAGE.matcher(coordinates).matches()) {
      throw new IllegalArgumentException(
          "'" + coordinates + "' is not a package such as com.snowflake:telemetry:latest.");
    }
    packages.add(coordinates);
  }

  /** Adds all that a file lists, or on an error none of it. */
  public void addListed(String listFile) {
    Path file = Path.of(listFile).toAbsolutePath();
    List<String> lines = TextFile.lines(file);
    List<Runnable> additions = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String entry = lines.get(i).replaceFirst("(^|\\s+)#.*", "");
      try {
        if (PACKAGE.matcher(entry).matches()) {
          additions.add(() -> addPackage(entry));
        } else if (!entry.isEmpty()) {
          additions.add(adding(entry, requireNonNull(file.getParent())));
        }
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(file + ", line " + (i + 1) + ": " + e.getMessage(), e);
      }
    }
    additions.forEach(Runnable::run);
  }

  public Set<URI> uris() {
    Set<URI> uris = new LinkedHashSet<>();
    local.forEach(path -> uris.add(path.toUri()));
    for (String location : staged()) {
      try {
        uris.add(new URI(null, null, location, null));
      } catch (URISyntaxException e) {
        throw new IllegalStateException(location + " has no URI", e);
      }
    }
    return uris;
  }

  List<Path> local() {
    return List.copyOf(local);
  }

  List<String> staged() {
    return staged.stream().map(StagePath::toString).toList();
  }

  /** The packages; a procedure must have Snowpark among them, for the Session that it is handed. */
  List<String> packages(boolean withSnowpark) {
    List<String> all = new ArrayList<>(packages);
    if (withSnowpark && all.stream().noneMatch(name -> name.startsWith(SNOWPARK))) {
      all.add(SNOWPARK + "latest");
    }
    return all;
  }

  /** Checks a dependency now, to add it later. */
  private Runnable adding(String path, Path base) {
    if (path.startsWith("@")) {
      StagePath location = StagePath.parse(path);
      StagePath file =
          new StagePath(location.stage(), location.parent().path() + location.fileName());
      return () -> staged.add(file);
    }
    Path file = absolute(base, path);
    if (path.isEmpty() || !Files.exists(file)) {
      throw new IllegalArgumentException("The dependency '" + path + "' does not exist.");
    }
    return () -> local.add(file);
  }

  private static Path absolute(Path base, String path) {
    return base.resolve(path).toAbsolutePath().normalize();
  }
}
