package dev.snowtag.emulator.internal.files.format;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Item;
import dev.snowtag.emulator.internal.engine.Session;
import dev.snowtag.emulator.internal.sql.catalog.Relocation;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.stage.Stage;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An account's file formats, and the rules that say which one a statement means. Thread-safe. */
public final class NamedFormats {
  static final long EVERYONE = -1;

  /**
   * A format with a name.
   *
   * @param owner the id of the session whose temporary format it is, or {@link #EVERYONE}
   */
  public record Named(
      ObjectName name, long owner, FileFormat format, Instant created, String role) {}

  private record Key(ObjectName name, long owner) {}

  private final Map<Key, Named> formats = new ConcurrentHashMap<>();

  /** False if one of that name and owner exists and is not to be replaced. */
  boolean add(Named format, boolean replace) {
    Key key = new Key(format.name(), format.owner());
    Named old = replace ? formats.put(key, format) : formats.putIfAbsent(key, format);
    return replace || old == null;
  }

  public void drop(Predicate<Named> doomed) {
    formats.values().removeIf(doomed);
  }

  public void relocate(Relocation relocation) {
    relocation.apply(
        formats,
        key -> relocation.covers(key.name()) && (key.owner() == EVERYONE || !relocation.copies()),
        (key, old) -> {
          ObjectName name = relocation.of(key.name());
          return Map.entry(
              new Key(name, key.owner()),
              new Named(name, old.owner(), old.format(), old.created(), old.role()));
        });
  }

  /** A temporary format hides any other. */
  @Nullable Named find(ObjectName name, Session session) {
    Named temporary = formats.get(new Key(name, session.id()));
    return temporary != null ? temporary : formats.get(new Key(name, EVERYONE));
  }

  public Stream<Item> seenBy(Session session) {
    return formats.values().stream()
        .filter(format -> format.owner() == EVERYONE || format.owner() == session.id())
        .sorted(Comparator.comparing(format -> format.name().toString()))
        .map(
            it ->
                new Item(
                    "FILE_FORMAT",
                    it.name(),
                    List.of(it.name(), it.created()),
                    fact ->
                        switch (fact) {
                          case "created_on" -> it.created();
                          case "owner" -> it.role();
                          case "type" -> it.format().type();
                          case "comment" -> it.format().options().text("COMMENT");
                          default -> null;
                        }));
  }

  /** The format with a name as SQL spells it. */
  public FileFormat named(String text, Execution execution) {
    ObjectName name = execution.qualifiedName(new TokenCursor(text));
    Named found = find(name, execution.session());
    if (found == null) {
      throw SqlError.doesNotExist("File format", name);
    }
    return found.format();
  }

  /** The format that a statement's FILE_FORMAT gives; else the stage's; else plain CSV. */
  public FileFormat resolve(@Nullable String clause, Stage stage, Execution execution) {
    String sql = clause != null ? clause : stage.options().getOrDefault("FILE_FORMAT", "()");
    Options options =
        Options.parenthesized(sql.startsWith("(") ? sql : "(FORMAT_NAME = " + sql + ")");
    String name = options.text("FORMAT_NAME");
    if (name == null) {
      return FileFormat.of(options);
    }
    // A stage's format is one beside it, from whichever schema the stage is read.
    ObjectName home = clause == null ? stage.name() : null;
    ObjectName beside =
        home == null ? null : ObjectName.parse(name).qualify(home.database(), home.schema());
    if (beside != null && find(beside, execution.session()) != null) {
      name = beside.toString();
    }
    Options own = options.only(option -> !option.equals("FORMAT_NAME"));
    return FileFormat.of(own.over(named(name, execution).options()));
  }
}
