package dev.snowtag.emulator.internal.engine;

import dev.snowtag.emulator.internal.sql.catalog.Relocation;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What has been granted on an account's objects. Every role may do everything, so these are only
 * listed. Thread-safe.
 */
public final class Privileges {
  public static final String OWNERSHIP = "OWNERSHIP";

  /** One privilege of one role, user or share. */
  public record Grant(
      String privilege,
      Item to,
      boolean grantable,
      @Nullable Object created,
      @Nullable Object by) {}

  /** A grant on the objects of a kind that a database or schema gets before {@code until}. */
  public record Future(String kind, Item place, Grant grant, Instant since, Instant until) {}

  /** By an item's id. An object is here once a statement has changed its grants. */
  private final Map<Object, List<Grant>> changed = new HashMap<>();

  private final List<Future> futures = new ArrayList<>();

  public synchronized List<Grant> on(Item object) {
    List<Grant> grants = changed.get(object.id());
    return grants != null ? grants : atCreation(object);
  }

  public @Nullable String ownerOf(Item object) {
    return on(object).stream()
        .filter(it -> it.privilege().equals(OWNERSHIP))
        .map(it -> it.to().name().name())
        .findFirst()
        .orElse(null);
  }

  public synchronized void change(Item object, Consumer<List<Grant>> change) {
    List<Grant> grants = new ArrayList<>(on(object));
    change.accept(grants);
    changed.put(object.id(), List.copyOf(grants));
  }

  /** The future grants that are in force. */
  public synchronized List<Future> futures() {
    return futures.stream().filter(it -> it.until().equals(Instant.MAX)).toList();
  }

  /** Objects that exist keep what they got, so the old grants stay here with their end. */
  public synchronized void changeFuture(String kind, Item place, Consumer<List<Grant>> change) {
    Instant now = Instant.now();
    List<Grant> grants = new ArrayList<>();
    futures.replaceAll(
        it -> {
          if (!it.until().equals(Instant.MAX)
              || !it.kind().equals(kind)
              || !it.place().id().equals(place.id())) {
            return it;
          }
          grants.add(it.grant());
          return new Future(kind, place, it.grant(), it.since(), now);
        });
    change.accept(grants);
    grants.forEach(it -> futures.add(new Future(kind, place, it, now, Instant.MAX)));
  }

  /** Lets future grants follow databases and schemas that are renamed or swapped. */
  public synchronized void moved(Relocation relocation) {
    futures.replaceAll(
        it -> {
          Item place =
              new Item(
                  it.place().kind(),
                  relocation.of(it.place().name()),
                  it.place().id(),
                  it.place().facts());
          return new Future(it.kind(), place, it.grant(), it.since(), it.until());
        });
  }

  /** Ends the future grants of databases and schemas that are dropped. */
  public synchronized void dropped(Predicate<ObjectName> inside) {
    futures.removeIf(it -> inside.test(it.place().name()));
  }

  /** Its creator's ownership and the future grants, of which a schema's hide its database's. */
  private List<Grant> atCreation(Item object) {
    if (!(object.get("owner") instanceof String creator)
        || !(object.get("created_on") instanceof Instant created)) {
      return List.of();
    }
    List<Future> fitting =
        futures.stream()
            .filter(it -> it.kind().equals(object.kind()) && object.name().isIn(it.place().name()))
            .filter(it -> !created.isBefore(it.since()) && created.isBefore(it.until()))
            .toList();
    boolean bySchema = fitting.stream().anyMatch(it -> it.place().kind().equals("SCHEMA"));
    List<Grant> grants = new ArrayList<>();
    for (Future it : fitting) {
      if (it.place().kind().equals("SCHEMA") == bySchema) {
        grants.add(
            new Grant(
                it.grant().privilege(), it.grant().to(), it.grant().grantable(), created, creator));
      }
    }
    if (grants.stream().noneMatch(it -> it.privilege().equals(OWNERSHIP))) {
      grants.add(
          0,
          new Grant(
              OWNERSHIP, Item.assumed("ROLE", ObjectName.of(creator)), true, created, creator));
    }
    return grants;
  }
}
