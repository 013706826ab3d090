package dev.snowtag.emulator.internal.stage;

import static java.util.Objects.requireNonNull;

import dev.snowtag.emulator.internal.sql.SqlContext;
import dev.snowtag.emulator.internal.sql.catalog.ObjectKind;
import dev.snowtag.emulator.internal.sql.catalog.Relocation;
import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stages that one session sees: the account's, and its own temporary ones. Thread-safe. */
public final class Stages {
  private static final Pattern LOCATION =
      Pattern.compile("@((?:\"[^\"]*+\"|[^\"/])++)/*(.*)", Pattern.DOTALL);

  private final Path root;
  private final Folders folders;
  private final Map<ObjectName, Stage> permanent;
  private final Map<String, Stage> implicit;
  private final Map<ObjectName, Stage> temporary = new ConcurrentHashMap<>();

  /** The stages of a new account, to be kept under that directory. */
  public Stages(Path root) {
    this(root, new Folders(), new ConcurrentHashMap<>(), new ConcurrentHashMap<>());
  }

  private Stages(
      Path root, Folders folders, Map<ObjectName, Stage> permanent, Map<String, Stage> implicit) {
    this.root = root;
    this.folders = folders;
    this.permanent = permanent;
    this.implicit = implicit;
  }

  /** The same account, with temporary stages of its own. */
  public Stages forSession() {
    return new Stages(root, folders, permanent, implicit);
  }

  public Folders folders() {
    return folders;
  }

  /**
   * Adds an empty stage; false if one of that name and lifetime exists and is not to be replaced.
   */
  public boolean create(
      ObjectName name, Map<String, String> options, boolean isTemporary, boolean replace) {
    Map<ObjectName, Stage> home = isTemporary ? temporary : permanent;
    Stage stage = new Stage(name, newDirectory(), Map.copyOf(options), isTemporary, Instant.now());
    Stage old = replace ? home.put(name, stage) : home.putIfAbsent(name, stage);
    if (old != null && replace) {
      Directories.delete(old.directory());
    }
    return old == null || replace;
  }

  /** Gives a stage another name or other options. It keeps its files. */
  public void alter(Stage old, ObjectName name, Map<String, String> options) {
    Map<ObjectName, Stage> home = old.temporary() ? temporary : permanent;
    home.remove(old.name());
    home.put(
        name,
        new Stage(name, old.directory(), Map.copyOf(options), old.temporary(), old.created()));
  }

  /** Moves the stages of databases or schemas. A clone gets the external ones only. */
  public void relocate(Relocation relocation) {
    for (Map<ObjectName, Stage> home :
        relocation.copies() ? List.of(permanent) : List.of(permanent, temporary)) {
      relocation.apply(
          home,
          name ->
              relocation.covers(name)
                  && (!relocation.copies() || requireNonNull(home.get(name)).url() != null),
          (name, old) ->
              Map.entry(
                  relocation.of(name),
                  new Stage(
                      relocation.of(name),
                      relocation.copies() ? newDirectory() : old.directory(),
                      old.options(),
                      old.temporary(),
                      old.created())));
    }
  }

  /** The stage of this qualified name; a temporary one hides any other. */
  public @Nullable Stage find(ObjectName name) {
    return temporary.getOrDefault(name, permanent.get(name));
  }

  public List<Stage> named() {
    return Stream.concat(temporary.values().stream(), permanent.values().stream())
        .sorted(Comparator.comparing(stage -> String.valueOf(stage.name())))
        .toList();
  }

  /** Removes the matching named stages, with their files. */
  public void drop(Predicate<Stage> doomed) {
    for (Stage stage : named()) {
      if (doomed.test(stage)) {
        (stage.temporary() ? temporary : permanent).remove(stage.name());
        Directories.delete(stage.directory());
      }
    }
  }

  /**
   * Reads {@code @stage/path}, {@code @~/path} or {@code @%table/path}, as a user would mean it.
   */
  public StageLocation locate(String location, String user, SqlContext context) {
    Matcher parts = LOCATION.matcher(location);
    if (!parts.matches()) {
      throw location.contains("://")
          ? SqlError.unsupported("external locations")
          : SqlError.compilation(
              ErrorCode.INVALID_LOCATION, "invalid stage location '" + location + "'.");
    }
    return new StageLocation(stage(parts.group(1), user, context), parts.group(2));
  }

  private Stage stage(String text, String user, SqlContext context) {
    if (text.equals("~")) {
      return implicit("user " + user);
    }
    String tableName = text.replaceFirst("^((?:\"[^\"]*+\"|[^\"%])*+)%", "$1");
    ObjectName name = ObjectName.parse(tableName).qualify(context.database(), context.schema());
    if (tableName.equals(text)) {
      Stage stage = find(name);
      if (stage != null) {
        if (stage.url() != null) {
          folders.fill(stage);
        }
        return stage;
      } else if (context.catalog().kept().find(ObjectKind.GIT_REPOSITORY, name) != null) {
        Stage repository =
            implicit.computeIfAbsent(
                "repository " + name,
                unused -> new Stage(name, newDirectory(), Map.of(), false, Instant.now()));
        folders.fill(repository);
        return repository;
      }
    } else {
      Table table = context.catalog().find(name);
      if (table != null && !table.isView()) {
        return implicit("table " + table.storage());
      }
    }
    throw SqlError.doesNotExist("Stage", name);
  }

  private Stage implicit(String owner) {
    return implicit.computeIfAbsent(
        owner, unused -> new Stage(null, newDirectory(), Map.of(), false, Instant.now()));
  }

  private Path newDirectory() {
    return root.resolve("stage-" + UUID.randomUUID());
  }
}
