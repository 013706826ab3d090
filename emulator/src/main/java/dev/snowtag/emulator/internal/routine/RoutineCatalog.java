package dev.snowtag.emulator.internal.routine;

import static java.util.Objects.requireNonNull;

import dev.snowtag.emulator.internal.engine.Session;
import dev.snowtag.emulator.internal.routine.Signature.Family;
import dev.snowtag.emulator.internal.sql.catalog.Relocation;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An account's routines. A session's temporary one hides a permanent one of its signature. */
final class RoutineCatalog {
  private static final long PERMANENT = -1;

  private record Key(long sessionId, Signature signature) {}

  private final Map<Key, Routine> routines = new ConcurrentHashMap<>();

  boolean has(Signature signature, Session session, boolean temporary) {
    return routines.containsKey(key(signature, session, temporary));
  }

  /** Adds a routine, in place of any with its signature and lifetime. */
  void put(Routine routine, Session session, boolean temporary) {
    Routine old = routines.put(key(routine.definition().signature(), session, temporary), routine);
    if (old != null) {
      old.close();
    }
  }

  /** Those that the session sees, by name. */
  List<Routine> visible(Session session, Family family, Predicate<ObjectName> wanted) {
    return routines.entrySet().stream()
        .filter(entry -> entry.getKey().signature().family() == family)
        .filter(entry -> wanted.test(entry.getKey().signature().name()))
        .filter(entry -> entry.getKey().equals(seenAs(entry.getKey().signature(), session)))
        .sorted(Comparator.comparing(entry -> entry.getKey().signature().toString()))
        .map(Map.Entry::getValue)
        .toList();
  }

  @Nullable Routine find(Signature signature, Session session) {
    return routines.get(seenAs(signature, session));
  }

  /** Whether there was one to drop. */
  boolean drop(Signature signature, Session session) {
    return drop(seenAs(signature, session));
  }

  void dropNamed(Predicate<ObjectName> doomed) {
    routines.keySet().stream()
        .filter(key -> doomed.test(key.signature().name()))
        .forEach(this::drop);
  }

  void relocate(Relocation relocation) {
    relocation.apply(
        routines,
        key ->
            relocation.covers(key.signature().name())
                && (key.sessionId() == PERMANENT || !relocation.copies()),
        (key, old) -> {
          Definition definition = old.definition().withName(relocation.of(key.signature().name()));
          if (!relocation.copies()) {
            old.close();
          }
          Routine routine =
              old instanceof SqlRoutine
                  ? new SqlRoutine(definition, requireNonNull(definition.source()))
                  : new RefusedRoutine(
                      definition,
                      old instanceof RefusedRoutine refused
                          ? refused.refusal()
                          : SqlError.unsupported(
                              "a Java routine whose schema was cloned or renamed"),
                      old.created());
          return Map.entry(new Key(key.sessionId(), definition.signature()), routine);
        });
  }

  void dropTemporary(Session session) {
    routines.keySet().stream().filter(key -> key.sessionId() == session.id()).forEach(this::drop);
  }

  private boolean drop(Key key) {
    Routine routine = routines.remove(key);
    if (routine != null) {
      routine.close();
    }
    return routine != null;
  }

  private Key seenAs(Signature signature, Session session) {
    return key(signature, session, has(signature, session, true));
  }

  private static Key key(Signature signature, Session session, boolean temporary) {
    return new Key(temporary ? session.id() : PERMANENT, signature);
  }
}
