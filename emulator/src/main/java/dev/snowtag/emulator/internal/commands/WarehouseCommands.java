package dev.snowtag.emulator.internal.commands;

import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Item;
import dev.snowtag.emulator.internal.engine.NameResolver;
import dev.snowtag.emulator.internal.engine.Parameter;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.engine.Warehouses;
import dev.snowtag.emulator.internal.engine.Warehouses.Warehouse;
import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.catalog.StorageOptions;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP for warehouses, and warehouses as listings see them. */
public final class WarehouseCommands implements CommandHandler, NameResolver {
  private static final String SUSPENDED = "INITIALLY_SUSPENDED";

  /** They tune how queries are scheduled, which the emulator does not do. */
  private static final Pattern WITHOUT_EFFECT =
      Pattern.compile(
          "(?s)(AUTO_RESUME|SCALING_POLICY|COMMENT|RESOURCE_MONITOR|WAIT_FOR_COMPLETION|WAREHOUSE_TYPE"
              + "|RESOURCE_CONSTRAINT|TAG|ENABLE_QUERY_ACCELERATION|INITIALLY_SUSPENDED)=.*|GENERATION=[12]"
              + "|(AUTO_SUSPEND|M(IN|AX)_CLUSTER_COUNT|QUERY_ACCELERATION_MAX_SCALE_FACTOR)=(\\d{1,9}|NULL)");

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    boolean replace =
        cursor.accept("CREATE", "OR", "REPLACE", "WAREHOUSE")
            || cursor.accept("CREATE", "OR", "ALTER", "WAREHOUSE");
    if (replace || cursor.accept("CREATE", "WAREHOUSE")) {
      return create(replace, cursor, execution);
    } else if (cursor.accept("ALTER", "WAREHOUSE")) {
      return alter(cursor, execution);
    } else if (cursor.accept("DROP", "WAREHOUSE")) {
      return drop(cursor, execution);
    }
    return null;
  }

  private static Command create(boolean replace, TokenCursor cursor, Execution execution) {
    boolean ifAbsent = cursor.accept("IF", "NOT", "EXISTS");
    Statuses.requireOneOf(replace, ifAbsent);
    String name = DatabaseCommands.simpleName(cursor, execution);
    Map<String, String> options = options(cursor);
    Warehouse warehouse =
        withOptions(
            new Warehouse(Warehouse.NEW.size(), StorageOptions.origin(execution.context().role())),
            options,
            List.of());
    Map<Parameter, String> parameters = Parameter.known(options);
    return execution
        .reply()
        .status(
            StatementType.DDL,
            "CREATE",
            () -> {
              Map<String, Warehouse> all = execution.account().warehouses().byName();
              if (!replace && all.containsKey(name)) {
                return Statuses.taken(ObjectName.of(name), ifAbsent);
              }
              all.put(name, warehouse);
              execution.account().warehouses().parameters(name).unset(List.of(Parameter.values()));
              execution.account().warehouses().parameters(name).set(parameters);
              execution.session().changeContext(old -> old.on(name));
              return "Warehouse " + name + " successfully created.";
            });
  }

  private static Command alter(TokenCursor cursor, Execution execution) {
    cursor.accept("IF", "EXISTS");
    String name =
        Stream.of("SET", "SUSPEND", "RESUME").anyMatch(cursor::at)
            ? execution.query().context().warehouse()
            : DatabaseCommands.simpleName(cursor, execution);
    if (name == null) {
      throw SqlError.noSuchObject();
    }
    Warehouses warehouses = execution.account().warehouses();
    Warehouse old = warehouses.get(name);
    boolean suspends = cursor.at("SUSPEND");
    List<String> unset = cursor.accept("UNSET") ? cursor.list(cursor::identifier) : List.of();
    Map<String, String> options = cursor.accept("SET") ? options(cursor) : Map.of();
    Map<Parameter, String> parameters = Parameter.known(options);
    String newName =
        cursor.accept("RENAME", "TO") ? DatabaseCommands.simpleName(cursor, execution) : name;
    Warehouse changed;
    if (!options.isEmpty() || !unset.isEmpty() || !newName.equals(name)) {
      changed = withOptions(old, options, unset);
    } else if (cursor.acceptAny("SUSPEND", "RESUME")) {
      cursor.accept("IF", "SUSPENDED");
      changed = withOptions(old, Map.of(SUSPENDED, Boolean.toString(suspends)), unset);
    } else {
      throw SqlError.unsupported("ALTER WAREHOUSE " + cursor.peek().value());
    }
    cursor.expectEnd();
    return execution
        .reply()
        .status(
            StatementType.DDL,
            "ALTER",
            () -> {
              warehouses.byName().remove(name);
              warehouses.byName().put(newName, changed);
              warehouses.parameters(name).set(parameters);
              warehouses
                  .parameters(name)
                  .unset(unset.stream().map(Parameter::find).filter(Objects::nonNull).toList());
              return Statuses.DONE;
            });
  }

  private static Command drop(TokenCursor cursor, Execution execution) {
    boolean ifPresent = cursor.accept("IF", "EXISTS");
    ObjectName name = ObjectName.of(DatabaseCommands.simpleName(cursor, execution));
    cursor.expectEnd();
    return execution
        .reply()
        .status(
            StatementType.DDL,
            "DROP",
            () ->
                execution.account().warehouses().byName().remove(name.name()) != null
                    ? Statuses.dropped(name)
                    : Statuses.missing("Warehouse", name, ifPresent));
  }

  /** The session's own is listed even if nobody has created it. */
  @Override
  public @Nullable Stream<Item> items(String kind, Execution execution) {
    if (!kind.equals("WAREHOUSE")) {
      return null;
    }
    Warehouses warehouses = execution.account().warehouses();
    String current = execution.query().context().warehouse();
    return Stream.concat(warehouses.byName().keySet().stream(), Stream.ofNullable(current))
        .distinct()
        .sorted()
        .map(name -> item(ObjectName.of(name), warehouses.get(name), name.equals(current)));
  }

  private static Item item(ObjectName name, Warehouse warehouse, boolean isCurrent) {
    Map<String, String> options = warehouse.options();
    String id = options.get(StorageOptions.ID);
    return new Item(
        "WAREHOUSE",
        name,
        id != null ? id : Item.assumed("WAREHOUSE", name).id(),
        fact ->
            switch (fact) {
              case "state" ->
                  Boolean.parseBoolean(options.get(SUSPENDED)) ? "SUSPENDED" : "STARTED";
              case "size" -> warehouse.size();
              case "is_current" -> isCurrent;
              case "auto_suspend" ->
                  options.getOrDefault("AUTO_SUSPEND", "600").replaceFirst("^0+$", "NULL");
              default -> Item.option(options, fact);
            });
  }

  private static Map<String, String> options(TokenCursor cursor) {
    Map<String, String> options = StageCommands.options(cursor);
    options.replaceAll((name, sql) -> Lexer.meaning(sql));
    return options;
  }

  private static Warehouse withOptions(
      Warehouse old, Map<String, String> given, List<String> unset) {
    String size = old.size();
    Map<String, String> options = new HashMap<>(old.options());
    unset.forEach(options::remove);
    for (Map.Entry<String, String> option : given.entrySet()) {
      String name = option.getKey();
      String value = option.getValue();
      if (name.equals("WAREHOUSE_SIZE") || name.equals("SIZE")) {
        size = Warehouses.size(value);
      } else if (WITHOUT_EFFECT.matcher(name + "=" + value).matches()) {
        options.put(
            name,
            name.matches("SCALING_POLICY|WAREHOUSE_TYPE") ? value.toUpperCase(Locale.ROOT) : value);
      } else if (Parameter.find(name) == null) {
        throw SqlError.unsupported(name + " = " + value + " for a warehouse");
      }
    }
    return new Warehouse(size, options);
  }
}
