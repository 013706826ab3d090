package dev.snowtag.emulator.internal.definitions;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Item;
import dev.snowtag.emulator.internal.engine.Privileges;
import dev.snowtag.emulator.internal.engine.Privileges.Grant;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.listing.CatalogItems;
import dev.snowtag.emulator.internal.listing.Listings;
import dev.snowtag.emulator.internal.listing.Resources;
import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.catalog.Catalog;
import dev.snowtag.emulator.internal.sql.catalog.ObjectKind;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** GRANT and REVOKE. */
public final class Grants implements CommandHandler {
  /** Stands for the privileges of a kind whose list the emulator lacks. */
  static final String ALL = "ALL";

  private static final Set<String> AFTER_A_NAME =
      Set.of(
          "TO", "FROM", "WITH", "COPY", "REVOKE", "CASCADE", "RESTRICT", "LIMIT", "FOR", "UNTIL");
  private static final Pattern MANY = Pattern.compile("(ALL|FUTURE)_(\\w+)S_IN_(DATABASE|SCHEMA)");

  /** The objects that have had a grant, though only a job's real account has them. */
  final Map<Object, Item> assumed = new ConcurrentHashMap<>();

  /** It is read when the first GRANT ALL needs it. */
  private static final class Lists {
    static final Properties BY_KIND = Resources.properties(Grants.class, "all-privileges");
  }

  /** What a statement does to the grants on one object. */
  private record Change(
      boolean gives, List<String> privileges, Item to, boolean option, boolean revokesOthers) {
    void apply(String kind, @Nullable Object by, List<Grant> grants) {
      for (String written : privileges) {
        boolean all = written.matches("ALL( PRIVILEGES)?");
        boolean owns = written.equals(Privileges.OWNERSHIP);
        if (gives) {
          grants.removeIf(it -> owns && (revokesOthers || it.privilege().equals(written)));
          for (String privilege :
              all ? Lists.BY_KIND.getProperty(kind, ALL).split(", ", -1) : new String[] {written}) {
            Predicate<Grant> same = it -> isOfGrantee(it) && it.privilege().equals(privilege);
            grants.removeIf(same.and(it -> option && !it.grantable()));
            if (grants.stream().noneMatch(same)) {
              grants.add(new Grant(privilege, to, option || owns, Instant.now(), by));
            }
          }
        } else {
          Predicate<Grant> meant =
              it ->
                  isOfGrantee(it)
                      && (all
                          ? !it.privilege().equals(Privileges.OWNERSHIP)
                          : it.privilege().equals(written));
          grants.removeIf(meant.and(it -> !option));
          grants.replaceAll(
              it ->
                  meant.test(it)
                      ? new Grant(it.privilege(), to, false, it.created(), it.by())
                      : it);
        }
      }
    }

    private boolean isOfGrantee(Grant grant) {
      return grant.to().id().equals(to.id());
    }
  }

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    String verb = cursor.peek().value();
    if (!cursor.acceptAny("GRANT", "REVOKE")) {
      return null;
    }
    boolean onlyOption = cursor.accept("GRANT", "OPTION", "FOR");
    boolean ofRole =
        cursor.at("ROLE")
            || (cursor.peek(1).is("ROLE") && (cursor.at("DATABASE") || cursor.at("APPLICATION")));
    List<String> privileges = ofRole ? List.of("USAGE") : cursor.list(() -> privilege(cursor));
    cursor.accept("ON");
    String kind = kind("TABLE", cursor);
    Matcher many = MANY.matcher(kind);
    boolean inBulk = many.matches();
    List<Item> objects =
        cursor.list(() -> find(inBulk ? many.group(3) : kind(kind, cursor), cursor, execution));
    cursor.expect(verb.equals("GRANT") ? "TO" : "FROM");
    Change change =
        new Change(
            verb.equals("GRANT"),
            privileges,
            find(kind("ROLE", cursor), cursor, execution),
            onlyOption || cursor.at("WITH", "GRANT"),
            cursor.at("REVOKE", "CURRENT"));
    return execution
        .reply()
        .status(
            StatementType.DDL,
            verb,
            () -> {
              Privileges all = execution.account().privileges();
              Stream<Item> targets = objects.stream();
              if (inBulk) {
                String each = many.group(2).replaceFirst("IE$", "Y");
                Item place = objects.get(0);
                if (many.group(1).equals("FUTURE")) {
                  all.changeFuture(each, place, grants -> change.apply(each, null, grants));
                  return Statuses.DONE;
                }
                targets =
                    execution
                        .items(each)
                        .orElse(Stream.empty())
                        .filter(it -> it.name().isIn(place.name()) && it.get("owner") != null);
              }
              for (Item object : targets.toList()) {
                String by = requireNonNullElse(all.ownerOf(object), execution.context().role());
                all.change(object, grants -> change.apply(grantedOn(object), by, grants));
                if (object.isAssumed()) {
                  assumed.put(object.id(), object);
                }
              }
              return Statuses.DONE;
            });
  }

  static String grantedOn(Item object) {
    return object.kind().replaceFirst(".*_(?=INTEGRATION)", "");
  }

  private static String privilege(TokenCursor cursor) {
    int start = cursor.position();
    do {
      cursor.next();
    } while (!cursor.at(",") && !cursor.at("ON"));
    return cursor.textFrom(start).toUpperCase(Locale.ROOT).replaceAll("\\s+", " ");
  }

  /** Takes the words before a name, and joins them as in {@code FUTURE_TABLES_IN_SCHEMA}. */
  static String kind(String usual, TokenCursor cursor) {
    if (cursor.at("ACCOUNT")) {
      return "ACCOUNT";
    }
    StringJoiner words = new StringJoiner("_").setEmptyValue(usual);
    while (cursor.peek(1).isName() && AFTER_A_NAME.stream().noneMatch(cursor.peek(1)::is)) {
      words.add(cursor.next().value());
    }
    return words.toString();
  }

  /**
   * Takes a name, and a routine's types. A database and what it holds must exist, but for roles.
   */
  static Item find(String kind, TokenCursor cursor, Execution execution) {
    if (kind.equals("ACCOUNT")) {
      cursor.next();
      return Item.assumed(kind, ObjectName.of(Account.NAME));
    }
    boolean table = kind.matches("(\\w+_)?(TABLE|VIEW)");
    ObjectKind kept = ObjectKind.named(kind).orElse(null);
    Optional<Stream<Item>> listed =
        table || kept != null ? Optional.empty() : execution.items(kind);
    int parts = table || kept != null || listed.isPresent() ? Listings.parts(kind) : 1;
    ObjectName name = execution.name(cursor, parts);
    String types = types(kind, cursor);
    Catalog catalog = execution.session().catalog();
    Optional<Item> found;
    if (kept != null) {
      found =
          Optional.ofNullable(catalog.kept().find(kept, name))
              .map(it -> KeptItems.of(it, execution));
    } else if (table) {
      found = Optional.ofNullable(catalog.find(name)).map(it -> CatalogItems.table(it, execution));
    } else {
      found =
          listed
              .orElse(Stream.empty())
              .filter(it -> it.name().equals(name) && Objects.equals(types, it.get("types")))
              .findFirst();
    }
    if (found.isEmpty() && (table || kind.equals("FUNCTION"))) {
      // These words also serve for external tables and functions, and the like.
      found =
          catalog.kept().all(it -> it.name().equals(name)).stream()
              .map(it -> KeptItems.of(it, execution))
              .findFirst();
    }
    if (found.isEmpty()
        && (parts > 1 || kind.equals("DATABASE"))
        && !kind.endsWith("ROLE")
        && !name.database().matches("SNOWFLAKE(_SAMPLE_DATA)?")) {
      throw SqlError.doesNotExist(table ? "Table" : ObjectKind.label(kind), name);
    }
    return found.orElse(Item.assumed(kind, name));
  }

  private static @Nullable String types(String kind, TokenCursor cursor) {
    if (kind.matches("FUNCTION|PROCEDURE") && !cursor.at("(", "TABLE")) {
      return cursor.parenthesized(() -> argumentType(cursor)).toString();
    } else if (cursor.at("(")) {
      cursor.skip();
    }
    return null;
  }

  /** Passes over the argument's name, if it has one. */
  private static SqlType.Kind argumentType(TokenCursor cursor) {
    if (cursor.peek(1).isName()
        && !cursor.peek(1).value().matches("PRECISION|VARYING|WITH(OUT)?")) {
      cursor.next();
    }
    return SqlType.parse(cursor).kind();
  }
}
