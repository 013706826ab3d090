package dev.snowtag.emulator.internal.definitions;

import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Item;
import dev.snowtag.emulator.internal.engine.NameResolver;
import dev.snowtag.emulator.internal.engine.Privileges;
import dev.snowtag.emulator.internal.engine.Privileges.Grant;
import dev.snowtag.emulator.internal.listing.Listing;
import dev.snowtag.emulator.internal.listing.ShowFilter;
import dev.snowtag.emulator.internal.sql.catalog.ObjectKind;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SHOW GRANTS, and the grants as listings see them. */
public record GrantListings(Grants grants) implements CommandHandler, NameResolver {
  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    boolean future = cursor.accept("SHOW", "FUTURE", "GRANTS");
    if (!future && !cursor.accept("SHOW", "GRANTS")) {
      return null;
    }
    boolean of = cursor.at("OF");
    boolean on = cursor.acceptAny("ON", "OF", "IN");
    Item asked =
        on || cursor.accept("TO")
            ? Grants.find(Grants.kind("TABLE", cursor), cursor, execution)
            : Grants.find(
                "USER", new TokenCursor(ObjectName.quote(execution.session().user())), execution);
    int limit = cursor.accept("LIMIT") ? cursor.integer() : Integer.MAX_VALUE;
    Listing listing =
        Listing.named(
            "GRANTS."
                + (future
                    ? "FUTURE"
                    : of ? "OF" : !on && asked.kind().equals("USER") ? "TO_USER" : "ON"));
    return ShowFilter.command(
        listing.columns(),
        execution,
        () ->
            listing.rows(
                listing
                    .items(execution)
                    .filter(
                        it ->
                            on
                                ? it.id().equals(asked.id())
                                : asked.kind().equals(it.get("granted_to"))
                                    && asked.name().equals(it.get("grantee")))
                    .limit(limit),
                execution));
  }

  @Override
  public @Nullable Stream<Item> items(String kind, Execution execution) {
    if (!kind.equals("GRANT") && !kind.equals("FUTURE_GRANT")) {
      return null;
    }
    Map<Object, Item> objects = new LinkedHashMap<>();
    Stream.concat(
            Stream.of(
                "DATABASE SCHEMA OBJECT SEQUENCE STAGE FILE_FORMAT FUNCTION PROCEDURE WAREHOUSE"
                    .split(" ", -1)),
            Stream.of(ObjectKind.values()).map(Enum::name))
        .flatMap(it -> execution.items(it).orElseThrow())
        .forEach(it -> objects.put(it.id(), it));
    grants.assumed.forEach(objects::putIfAbsent);
    Privileges privileges = execution.account().privileges();
    if (kind.equals("FUTURE_GRANT")) {
      return privileges.futures().stream()
          .flatMap(
              it ->
                  item(
                      it.kind(),
                      it.place(),
                      it.place().name() + ".<" + it.kind() + ">",
                      it.grant(),
                      objects));
    }
    return objects.values().stream()
        .flatMap(
            object ->
                privileges.on(object).stream()
                    .filter(it -> applies(it, object))
                    .flatMap(
                        it ->
                            item(
                                Grants.grantedOn(object),
                                object,
                                fullName(object).toString(),
                                it,
                                objects)));
  }

  /** USAGE is for external stages, and READ and WRITE for internal ones. */
  private static boolean applies(Grant grant, Item object) {
    return !object.kind().equals("STAGE")
        || !grant.privilege().matches(object.get("url") == null ? "USAGE" : "READ|WRITE");
  }

  /** A routine's name holds its arguments and its result. */
  private static ObjectName fullName(Item object) {
    ObjectName name = object.name();
    return object.get("types") == null
        ? name
        : ObjectName.of(
            name.database(),
            name.schema(),
            name.name() + object.get("argument_signature") + ":" + object.get("data_type"));
  }

  /** None if the grantee has been dropped. */
  private static Stream<Item> item(
      String kind, Item object, String qualified, Grant grant, Map<Object, Item> objects) {
    Item to = grant.to().isAssumed() ? grant.to() : objects.get(grant.to().id());
    if (to == null) {
      return Stream.empty();
    }
    boolean ofRole = kind.endsWith("ROLE") && grant.privilege().equals("USAGE");
    boolean roleOfUser = ofRole && kind.equals("ROLE") && to.kind().equals("USER");
    return Stream.of(
        new Item(
            kind,
            fullName(object),
            object.id(),
            fact ->
                switch (fact) {
                  case "created_on" -> grant.created();
                  case "privilege" -> {
                    if (grant.privilege().equals(Grants.ALL)) {
                      throw SqlError.unsupported(
                          "listing ALL PRIVILEGES on " + kind + " " + qualified);
                    }
                    yield grant.privilege();
                  }
                  case "granted_on" -> kind;
                  case "qualified_name" -> qualified;
                  case "table_catalog" ->
                      object.get(kind.equals("DATABASE") ? "name" : "database_name");
                  case "table_schema" -> object.get(kind.equals("SCHEMA") ? "name" : "schema_name");
                  case "role" -> ofRole ? qualified : null;
                  case "granted_to" -> to.kind();
                  case "grantee" -> to.name();
                  case "grantee_name" -> to.name().name();
                  case "grant_option" -> grant.grantable();
                  case "granted_by" -> grant.by();
                  case "is_of_role" -> ofRole;
                  case "is_role_of_user" -> roleOfUser;
                  case "is_to_role" -> !roleOfUser && !to.kind().equals("SHARE");
                  default -> null;
                }));
  }
}
