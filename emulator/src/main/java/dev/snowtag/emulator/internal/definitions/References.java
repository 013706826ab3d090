package dev.snowtag.emulator.internal.definitions;

import dev.snowtag.emulator.internal.commands.Row;
import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Item;
import dev.snowtag.emulator.internal.engine.NameResolver;
import dev.snowtag.emulator.internal.listing.Listing;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.catalog.Attachment;
import dev.snowtag.emulator.internal.sql.catalog.Catalog;
import dev.snowtag.emulator.internal.sql.catalog.Kept;
import dev.snowtag.emulator.internal.sql.catalog.ObjectKind;
import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Arguments;
import dev.snowtag.emulator.internal.sql.functions.Casts;
import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads back the tags and policies of tables, views and their columns. */
public final class References implements NameResolver {
  private static final List<Column> TAGS =
      Columns.of(
          "TAG_DATABASE TAG_SCHEMA TAG_NAME TAG_VALUE APPLY_METHOD LEVEL OBJECT_DATABASE OBJECT_SCHEMA OBJECT_NAME DOMAIN COLUMN_NAME");

  /** A table, or with a name one of its columns. */
  private record Place(Table table, String column) {}

  /** A tag that holds at a place, and the kind of object on which it was set. */
  private record Tagged(Attachment tag, String level) {
    String value() {
      if (new TokenCursor(tag.value()).peek().kind() != Token.Kind.STRING) {
        throw SqlError.unsupported("reading a tag that was set from a variable");
      }
      return Lexer.meaning(tag.value());
    }
  }

  @Override
  public @Nullable Value function(ObjectName name, List<Value> arguments, Execution execution) {
    if (!name.equals(ObjectName.of("SYSTEM$GET_TAG"))) {
      return null;
    }
    Arguments call = new Arguments(name.name(), arguments);
    call.requireCount(3, 3);
    Catalog catalog = execution.session().catalog();
    Kept tag =
        catalog
            .kept()
            .require(ObjectKind.TAG, execution.qualifiedName(new TokenCursor(call.text(0))));
    Tagged found = tags(place(call.text(1), call.text(2), execution), catalog).get(tag.name());
    return Casts.cast(Value.of(found == null ? null : found.value()), SqlType.VARCHAR);
  }

  @Override
  public @Nullable Relation tableFunction(
      ObjectName name, List<Value> arguments, Map<String, Value> named, Execution execution) {
    if (!name.parts().contains(Account.INFORMATION_SCHEMA)) {
      return null;
    } else if (name.name().equals("POLICY_REFERENCES")) {
      return Listing.named("ACCOUNT_USAGE.POLICY_REFERENCES")
          .relation(policies(named, execution), execution);
    } else if (!name.name().matches("TAG_REFERENCES(_ALL_COLUMNS)?")) {
      return null;
    }
    Arguments call = new Arguments(name.name(), arguments);
    call.requireCount(2, 2);
    Place asked = place(call.text(0), call.text(1), execution);
    ObjectName table = asked.table().name();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Place place : name.name().endsWith("COLUMNS") ? columns(asked.table()) : List.of(asked)) {
      String domain = place.column().isEmpty() ? "TABLE" : "COLUMN";
      tags(place, execution.session().catalog())
          .forEach(
              (tag, it) ->
                  rows.add(
                      Row.of(
                          tag.database(),
                          tag.schema(),
                          tag.name(),
                          it.value(),
                          it.level().equals(domain) ? "MANUAL" : "INHERITED",
                          it.level(),
                          table.database(),
                          table.schema(),
                          table.name(),
                          domain,
                          place.column().isEmpty() ? null : place.column())));
    }
    return execution.listing(TAGS, rows);
  }

  private static Place place(String text, String domain, Execution execution) {
    if (!domain.matches("(?i)TABLE|VIEW|COLUMN")) {
      throw SqlError.unsupported("reading the tags or policies of a " + domain);
    }
    List<String> parts = new ArrayList<>(ObjectName.parse(text).parts());
    String column =
        domain.equalsIgnoreCase("COLUMN") && parts.size() > 1 ? parts.remove(parts.size() - 1) : "";
    Table table =
        execution
            .session()
            .catalog()
            .find(
                new ObjectName(parts)
                    .qualify(execution.context().database(), execution.context().schema()));
    if (table == null || (!column.isEmpty() && table.column(column).isEmpty())) {
      throw SqlError.doesNotExist("Object", text);
    }
    return new Place(table, column);
  }

  private static List<Place> columns(Table table) {
    return table.columns().stream().map(it -> new Place(table, it.name())).toList();
  }

  /** By their names. A tag that is set nearer hides the same one further out. */
  private static Map<ObjectName, Tagged> tags(Place place, Catalog catalog) {
    Map<ObjectName, Tagged> tags = new TreeMap<>(Comparator.comparing(ObjectName::toString));
    List<String> levels = List.of("DATABASE", "SCHEMA", "TABLE", "COLUMN");
    for (int i = 0; i < (place.column().isEmpty() ? 3 : 4); i++) {
      Set<Attachment> here =
          i < 2
              ? catalog
                  .kept()
                  .attachmentsOf(new ObjectName(place.table().name().parts().subList(0, i + 1)))
              : place.table().attachments();
      for (Attachment it : here) {
        if (it.kind() == ObjectKind.TAG
            && it.column().equals(i < 3 ? "" : place.column())
            && exists(it, catalog)) {
          tags.put(it.name(), new Tagged(it, levels.get(i)));
        }
      }
    }
    return tags;
  }

  private static Stream<Item> policies(Map<String, Value> named, Execution execution) {
    Catalog catalog = execution.session().catalog();
    UnaryOperator<String> argument =
        key -> String.valueOf(execution.storage().evaluate(named.getOrDefault(key, Value.NULL)));
    ObjectName policy =
        named.containsKey("POLICY_NAME")
            ? execution.qualifiedName(new TokenCursor(argument.apply("POLICY_NAME")))
            : null;
    if (policy != null
        && catalog
            .kept()
            .all(it -> it.name().equals(policy) && Attachment.KINDS.contains(it.kind()))
            .isEmpty()) {
      throw SqlError.unsupported(
          "POLICY_REFERENCES of " + policy + ", which is no policy for tables");
    }
    List<Item> rows = new ArrayList<>();
    for (Table table :
        policy != null
            ? catalog.tables()
            : List.of(
                place(
                        argument.apply("REF_ENTITY_NAME"),
                        argument.apply("REF_ENTITY_DOMAIN"),
                        execution)
                    .table())) {
      if (columns(table).stream()
          .flatMap(it -> tags(it, catalog).keySet().stream())
          .anyMatch(it -> brings(it, policy, catalog))) {
        throw SqlError.unsupported("POLICY_REFERENCES for a policy that a tag brings");
      }
      on(table, catalog)
          .filter(it -> it.is("is_policy") && (policy == null || policy.equals(it.name())))
          .forEach(rows::add);
    }
    return rows.stream();
  }

  /** The tags and policies that are set directly on databases, schemas, tables and columns. */
  @Override
  public @Nullable Stream<Item> items(String kind, Execution execution) {
    if (!kind.equals("REFERENCE")) {
      return null;
    }
    Catalog catalog = execution.session().catalog();
    return Stream.concat(
        Stream.of("DATABASE", "SCHEMA")
            .flatMap(it -> execution.items(it).orElseThrow())
            .flatMap(
                it ->
                    references(
                        it.kind(),
                        it.name(),
                        catalog.kept().attachmentsOf(it.name()).stream(),
                        catalog)),
        catalog.tables().stream().flatMap(it -> on(it, catalog)));
  }

  private static Stream<Item> on(Table table, Catalog catalog) {
    return references(
        table.kind().name(),
        table.name(),
        table.attachments().stream()
            .filter(it -> it.column().isEmpty() || table.column(it.column()).isPresent()),
        catalog);
  }

  private static Stream<Item> references(
      String kind, ObjectName holder, Stream<Attachment> attachments, Catalog catalog) {
    int parts = holder.parts().size();
    return attachments
        .filter(it -> it.kind() != ObjectKind.TAG || exists(it, catalog))
        .sorted(Comparator.comparing(Attachment::column))
        .map(
            it ->
                new Item(
                    it.kind().name(),
                    it.name(),
                    it,
                    fact ->
                        switch (fact) {
                          case "is_tag" -> it.kind() == ObjectKind.TAG;
                          case "is_policy" -> it.kind() != ObjectKind.TAG;
                          case "tag_value" -> new Tagged(it, kind).value();
                          case "object_database" -> parts > 1 ? holder.database() : null;
                          case "object_schema" -> parts > 2 ? holder.schema() : null;
                          case "object_name" -> holder.name();
                          case "object_kind" -> kind;
                          case "domain" ->
                              !it.column().isEmpty() ? "COLUMN" : parts == 3 ? "TABLE" : kind;
                          case "column_name" -> it.column().isEmpty() ? null : it.column();
                          default -> null;
                        }));
  }

  private static boolean exists(Attachment tag, Catalog catalog) {
    return tag.name().database().equals("SNOWFLAKE")
        || catalog.kept().find(tag.kind(), tag.name()) != null;
  }

  /** Whether a tag has this policy, or with null any. */
  private static boolean brings(ObjectName tagName, @Nullable ObjectName policy, Catalog catalog) {
    Kept tag = catalog.kept().find(ObjectKind.TAG, tagName);
    return tag != null
        && catalog.kept().attachmentsOf(tag.id()).stream()
            .anyMatch(it -> policy == null || policy.equals(it.name()));
  }
}
