package dev.snowtag.emulator.internal.commands;

import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Item;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.engine.Warehouses;
import dev.snowtag.emulator.internal.listing.CatalogItems;
import dev.snowtag.emulator.internal.listing.Listing;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.catalog.Catalog;
import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** DESCRIBE for tables, databases, schemas and warehouses, and its results for other kinds. */
public final class Described implements CommandHandler {
  private static final Pattern SECRET =
      Pattern.compile(".*(PASSWORD|SECRET|TOKEN|CREDENTIALS|ENCRYPTION).*");

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    if (!cursor.acceptAny("DESCRIBE", "DESC")) {
      return null;
    } else if (cursor.at("DATABASE") || cursor.at("SCHEMA") || cursor.at("WAREHOUSE")) {
      return contents(cursor, execution);
    } else if (Table.Kind.accept(cursor) == null) {
      throw SqlError.unsupported("DESCRIBE " + cursor.peek().value());
    }
    ObjectName name = execution.qualifiedName(cursor);
    cursor.accept("TYPE", "=", "COLUMNS");
    cursor.expectEnd();
    Table table = execution.session().catalog().find(name);
    if (table == null) {
      throw SqlError.doesNotExist("Table", name);
    }
    return rows(Listing.named("DESCRIBE.TABLE"), CatalogItems.columns(table), execution);
  }

  /** Lists the options that were set, given as SQL. */
  public static Command properties(
      String valueColumn, Map<String, String> options, Execution execution) {
    List<Column> columns = Columns.of("property " + valueColumn);
    List<List<String>> rows =
        new TreeMap<>(options)
            .entrySet().stream()
                // The names in lower case are the emulator's own marks.
                .filter(it -> !Character.isLowerCase(it.getKey().charAt(0)))
                .map(
                    it ->
                        List.of(
                            it.getKey(),
                            SECRET.matcher(it.getKey()).matches()
                                ? "********"
                                : Lexer.meaning(it.getValue())))
                .toList();
    return rows(columns, rows, execution);
  }

  /**
   * Takes DATABASE, SCHEMA or WAREHOUSE and a name, and lists what that holds, or the warehouse
   * itself.
   */
  private static Command contents(TokenCursor cursor, Execution execution) {
    String kind = cursor.next().value();
    ObjectName name =
        kind.equals("SCHEMA")
            ? execution.schemaName(cursor)
            : ObjectName.of(DatabaseCommands.simpleName(cursor, execution));
    cursor.expectEnd();
    Catalog catalog = execution.session().catalog();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    if (kind.equals("WAREHOUSE")) {
      Warehouses.Warehouse warehouse = execution.account().warehouses().byName().get(name.name());
      if (warehouse == null) {
        throw SqlError.doesNotExist("Warehouse", name);
      }
      rows.add(Row.of(Item.option(warehouse.options(), "created_on"), name.name(), kind));
    } else if (kind.equals("DATABASE")) {
      execution.account().schemas(name.name()).forEach(it -> rows.add(Row.of(null, it, "SCHEMA")));
    } else if (name.name().equals(Account.INFORMATION_SCHEMA)) {
      throw SqlError.unsupported("DESCRIBE SCHEMA " + name.name());
    } else {
      catalog.requireSchemaOf(name);
      for (Table table : catalog.tables()) {
        if (table.name().isIn(name)) {
          rows.add(
              Row.of(
                  table.created(),
                  table.name().name(),
                  table.lifetime() != Table.Lifetime.TEMPORARY
                      ? table.kind().name()
                      : table.isView() ? "TEMP VIEW" : "TEMPORARY"));
        }
      }
      catalog
          .kept()
          .all(it -> it.kind().name().endsWith("_TABLE") && it.name().isIn(name))
          .forEach(it -> rows.add(Row.of(it.created(), it.name().name(), it.kind().name())));
    }
    return rows(Columns.of("created_on:TIMESTAMP_LTZ(3) name kind"), rows, execution);
  }

  public static Command rows(Listing listing, Stream<Item> items, Execution execution) {
    return rows(listing.columns(), listing.rows(items, execution).toList(), execution);
  }

  public static Command rows(
      List<Column> columns,
      List<? extends List<? extends @Nullable Object>> rows,
      Execution execution) {
    return new Command(
        StatementType.DESCRIBE, "DESCRIBE", columns, () -> execution.reply().rows(columns, rows));
  }
}
