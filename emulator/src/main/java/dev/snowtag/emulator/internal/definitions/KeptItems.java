package dev.snowtag.emulator.internal.definitions;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.snowtag.emulator.internal.commands.Described;
import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Item;
import dev.snowtag.emulator.internal.engine.NameResolver;
import dev.snowtag.emulator.internal.listing.Listing;
import dev.snowtag.emulator.internal.sql.catalog.Kept;
import dev.snowtag.emulator.internal.sql.catalog.KeptObjects;
import dev.snowtag.emulator.internal.sql.catalog.ObjectKind;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects of every {@link ObjectKind}, as listings and DESCRIBE see them. */
public final class KeptItems implements CommandHandler, NameResolver {
  private static final List<String> SYSTEM_ROLES =
      List.of("ACCOUNTADMIN", "PUBLIC", "SECURITYADMIN", "SYSADMIN", "USERADMIN");

  static boolean isIntegration(Kept object) {
    return object.kind().name().endsWith("_INTEGRATION");
  }

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    ObjectKind kind =
        cursor.acceptAny("DESCRIBE", "DESC") ? Definitions.kind(cursor, execution) : null;
    if (kind == null) {
      return null;
    }
    Kept object =
        execution.session().catalog().kept().require(kind, execution.name(cursor, kind.parts));
    if (kind.parts == 1) {
      return Described.properties(
          isIntegration(object) ? "property_value" : "value", object.properties(), execution);
    }
    Listing listing =
        object.option("BODY") != null ? Listing.named("DESCRIBE.POLICY") : Listing.of(kind);
    return Described.rows(listing, Stream.of(of(object, execution)), execution);
  }

  @Override
  public @Nullable Stream<Item> items(String kind, Execution execution) {
    Predicate<Kept> wanted =
        switch (kind) {
          case "INTEGRATION" -> KeptItems::isIntegration;
          case "ANY_ROLE" -> it -> it.kind().name().endsWith("ROLE");
          default ->
              ObjectKind.named(kind)
                  .<Predicate<Kept>>map(one -> it -> it.kind() == one)
                  .orElse(null);
        };
    if (wanted == null) {
      return null;
    }
    KeptObjects kept = execution.session().catalog().kept();
    Stream<Item> items = kept.all(wanted).stream().map(it -> of(it, execution));
    if (!kind.equals("ROLE") && !kind.equals("ANY_ROLE")) {
      return items;
    }
    Stream<Item> system =
        SYSTEM_ROLES.stream()
            .filter(it -> kept.find(ObjectKind.ROLE, ObjectName.of(it)) == null)
            .map(
                it ->
                    new Item(
                        "ROLE",
                        ObjectName.of(it),
                        Item.assumed("ROLE", ObjectName.of(it)).id(),
                        fact ->
                            fact.equals("is_current")
                                ? it.equals(execution.context().role())
                                : null));
    return Stream.concat(system, items).sorted(Comparator.comparing(it -> it.name().toString()));
  }

  static Item of(Kept object, Execution execution) {
    return new Item(
        object.kind().name(), object.name(), object.id(), fact -> fact(object, fact, execution));
  }

  private static @Nullable Object fact(Kept object, String fact, Execution execution) {
    return switch (fact) {
      case "created_on" -> object.created();
      case "owner" -> object.owner();
      case "category" -> object.kind().name().replace("_INTEGRATION", "");
      case "is_current" -> object.name().name().equals(execution.context().role());
      case "state" -> object.isTrue(Kept.STARTED) ? "started" : "suspended";
      case "definition" -> object.properties().get("AS");
      case "condition" -> object.properties().get("WHEN");
      case "predecessors" -> object.named("AFTER").stream().map(KeptItems::json).toList();
      case "table_name" -> object.properties().get("ON");
      case "stream_mode" -> object.isTrue("APPEND_ONLY") ? "APPEND_ONLY" : "DEFAULT";
      case "login_name" ->
          requireNonNullElse(object.option("LOGIN_NAME"), object.name().name())
              .toUpperCase(Locale.ROOT);
      case "display_name" ->
          requireNonNullElse(object.option("DISPLAY_NAME"), object.name().name());
      case "has_password" ->
          "SERVICE".equals(object.option("TYPE")) ? null : object.option("PASSWORD") != null;
      case "has_rsa_public_key" -> object.option("RSA_PUBLIC_KEY") != null;
      case "disabled_as_json" -> object.isTrue("DISABLED");
      case "comment_as_json" -> json(object.option("COMMENT"));
      case "allowed_values" ->
          Clauses.allowedValues(object).isEmpty()
              ? null
              : Clauses.allowedValues(object).stream()
                  .map(KeptItems::json)
                  .collect(joining(",", "[", "]"));
      default -> object.option(fact.toUpperCase(Locale.ROOT));
    };
  }

  private static @Nullable String json(@Nullable Object text) {
    return text == null ? null : TextNode.valueOf(text.toString()).toString();
  }
}
