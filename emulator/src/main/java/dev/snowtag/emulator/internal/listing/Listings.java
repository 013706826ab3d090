package dev.snowtag.emulator.internal.listing;

import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.NameResolver;
import dev.snowtag.emulator.internal.sql.catalog.ObjectKind;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Relation;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Answers SHOW and INFORMATION_SCHEMA with a {@link Listing}, or refuses. */
public final class Listings implements CommandHandler, NameResolver {
  private static final List<String> AFTER_THE_KIND =
      List.of("LIKE", "IN", "STARTS", "LIMIT", "HISTORY", "WITH");

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    if (!cursor.accept("SHOW")) {
      return null;
    }
    String terse = cursor.accept("TERSE") ? "TERSE " : "";
    ObjectKind kind = ObjectKind.acceptPlural(cursor);
    Listing listing = kind != null ? Listing.of(kind) : named(terse, cursor);
    ShowFilter filter = ShowFilter.parse(cursor, parts(listing.kind()) - 1, execution);
    return ShowFilter.command(
        listing.columns(),
        execution,
        () ->
            listing.rows(
                listing
                    .items(filter.scope(), execution)
                    .filter(it -> filter.name().test(it.name().name()))
                    .limit(filter.limit()),
                execution));
  }

  /** How many parts the qualified name of such an item has. */
  public static int parts(String kind) {
    return switch (kind) {
      case "DATABASE", "WAREHOUSE", "INTEGRATION" -> 1;
      case "SCHEMA" -> 2;
      case "COLUMN", "FOREIGN_KEY" -> 4;
      default -> ObjectKind.named(kind).map(it -> it.parts).orElse(3);
    };
  }

  private static Listing named(String terse, TokenCursor cursor) {
    StringJoiner words = new StringJoiner(" ");
    do {
      words.add(cursor.identifier());
    } while (cursor.peek().isName() && AFTER_THE_KIND.stream().noneMatch(cursor::at));
    String things = (words.toString().endsWith("KEYS") ? "" : terse) + words;
    Listing listing = Listing.find("SHOW." + things.replace(' ', '_'));
    if (listing == null) {
      throw SqlError.unsupported("SHOW " + things);
    }
    return listing;
  }

  @Override
  public @Nullable Relation systemView(ObjectName name, Execution execution) {
    if (!name.schema().equals(Account.INFORMATION_SCHEMA)) {
      return null;
    }
    execution.session().catalog().schemas(name.database());
    String view = Account.INFORMATION_SCHEMA + "." + name.name();
    Listing listing = Listing.find(view);
    if (listing == null) {
      throw SqlError.unsupported(view);
    }
    return listing.relation(
        listing.items(parts(listing.kind()) == 1 ? List.of() : List.of(name.database()), execution),
        execution);
  }
}
