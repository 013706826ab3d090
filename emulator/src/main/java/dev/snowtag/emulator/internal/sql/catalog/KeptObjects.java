package dev.snowtag.emulator.internal.sql.catalog;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An account's objects of each {@link ObjectKind}, and the tags and policies on what is no table.
 * Thread-safe.
 */
public final class KeptObjects {
  private record Key(ObjectKind kind, ObjectName name) {}

  private final Map<Key, Kept> objects = new ConcurrentHashMap<>();
  private final Map<Object, Set<Attachment>> attachments = new ConcurrentHashMap<>();

  KeptObjects() {}

  public @Nullable Kept find(ObjectKind kind, ObjectName name) {
    return objects.get(new Key(kind, name));
  }

  public Kept require(ObjectKind kind, ObjectName name) {
    Kept kept = find(kind, name);
    if (kept == null) {
      throw SqlError.doesNotExist(kind.label(), name);
    }
    return kept;
  }

  /** In the order of their names. */
  public List<Kept> all(Predicate<Kept> wanted) {
    return objects.values().stream()
        .filter(wanted)
        .sorted(Comparator.comparing(it -> it.name().toString()))
        .toList();
  }

  public void put(Kept kept) {
    objects.put(new Key(kept.kind(), kept.name()), kept);
  }

  public boolean remove(ObjectKind kind, ObjectName name) {
    return objects.remove(new Key(kind, name)) != null;
  }

  /** Forgets what a database or schema held. */
  public void removeInside(Predicate<ObjectName> inside) {
    objects.keySet().removeIf(key -> key.name().parts().size() > 1 && inside.test(key.name()));
    attachments.keySet().removeIf(holder -> holder instanceof ObjectName name && inside.test(name));
  }

  /** Moves or copies what databases or schemas hold. */
  public void relocate(Relocation relocation, Predicate<Kept> goesAlong) {
    Set<UUID> going =
        all(
                it ->
                    it.name().parts().size() > 1
                        && relocation.covers(it.name())
                        && goesAlong.test(it))
            .stream()
            // A database role has the same kind of name as a schema.
            .filter(
                it ->
                    it.name().parts().size() == 3
                        || relocation.covers(ObjectName.of(it.name().database())))
            .map(Kept::id)
            .collect(Collectors.toSet());
    relocation.apply(
        attachments,
        holder -> holder instanceof ObjectName name && relocation.covers(name),
        (holder, set) -> Map.entry(relocation.of((ObjectName) holder), carried(set, relocation)));
    relocation.apply(
        objects,
        key -> going.contains(require(key.kind(), key.name()).id()),
        (key, old) -> {
          Kept kept = old.relocated(relocation);
          if (attachments.containsKey(old.id())) {
            attachments.put(kept.id(), carried(attachmentsOf(old.id()), relocation));
          }
          return Map.entry(new Key(kept.kind(), kept.name()), kept);
        });
    if (!relocation.copies()) {
      attachments.values().forEach(relocation::follow);
    }
  }

  private static Set<Attachment> carried(Set<Attachment> old, Relocation relocation) {
    Set<Attachment> copy = ConcurrentHashMap.newKeySet();
    copy.addAll(old);
    if (relocation.copies()) {
      relocation.follow(copy);
    }
    return copy;
  }

  /**
   * Those of a database or schema by its name, or of an object here by its id; to read and to
   * change.
   */
  public Set<Attachment> attachmentsOf(Object holder) {
    return attachments.computeIfAbsent(holder, unused -> ConcurrentHashMap.newKeySet());
  }

  /** Refuses to read a table whose rows or values a policy would change, also by way of a tag. */
  public void requireNoPolicyOn(Table table) {
    if (attachments.isEmpty() && table.attachments().isEmpty()) {
      return;
    }
    ObjectName name = table.name();
    Stream.of(
            table.attachments(),
            attachmentsOf(ObjectName.of(name.database())),
            attachmentsOf(ObjectName.of(name.database(), name.schema())))
        .flatMap(Set::stream)
        .filter(it -> it.column().isEmpty() || table.column(it.column()).isPresent())
        .flatMap(
            it -> {
              Kept tag = it.kind() == ObjectKind.TAG ? find(ObjectKind.TAG, it.name()) : null;
              return tag == null ? Stream.of(it) : attachmentsOf(tag.id()).stream();
            })
        .filter(it -> it.kind() != ObjectKind.TAG)
        .findFirst()
        .ifPresent(
            policy -> {
              throw SqlError.unsupported(
                  "reading %s, which has the %s %s"
                      .formatted(
                          name, policy.kind().label().toLowerCase(Locale.ROOT), policy.name()));
            });
  }
}
