package dev.snowtag.emulator.internal.commands;

import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Parameter;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.engine.Warehouses;
import dev.snowtag.emulator.internal.engine.Warehouses.Warehouse;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER, DROP and SHOW, for warehouses. */
public final class WarehouseCommands implements CommandHandler {
  private static final List<Column> LISTING =
      Columns.of("name state type size is_current generation auto_suspend:INT");

  /** They tune how queries are scheduled, which the emulator does not do. */
  private static final Pattern WITHOUT_EFFECT =
      Pattern.compile(
          "AUTO_RESUME|M(IN|AX)_CLUSTER_COUNT|SCALING_POLICY|COMMENT|RESOURCE_MONITOR|WAIT_FOR_COMPLETION"
              + "|WAREHOUSE_TYPE|RESOURCE_CONSTRAINT|TAG|\\w*QUERY_ACCELERATION\\w*");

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
    return cursor.accept("SHOW", "WAREHOUSES") ? show(cursor, execution) : null;
  }

  private static Command create(boolean replace, TokenCursor cursor, Execution execution) {
    boolean ifAbsent = cursor.accept("IF", "NOT", "EXISTS");
    Statuses.requireOneOf(replace, ifAbsent);
    String name = DatabaseCommands.simpleName(cursor, execution);
    Map<String, String> options = options(cursor);
    Warehouse warehouse = withOptions(Warehouse.NEW, options);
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
      throw DatabaseCommands.noSuchObject();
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
      changed = withOptions(old, options);
    } else if (cursor.acceptAny("SUSPEND", "RESUME")) {
      cursor.accept("IF", "SUSPENDED");
      changed = new Warehouse(old.size(), old.generation(), suspends, old.autoSuspend());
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

  private static Command show(TokenCursor cursor, Execution execution) {
    Predicate<String> wanted = ShowFilter.like(cursor);
    cursor.expectEnd();
    Warehouses warehouses = execution.account().warehouses();
    String current = execution.query().context().warehouse();
    return ShowFilter.command(
        LISTING,
        execution,
        () ->
            Stream.concat(warehouses.byName().keySet().stream(), Stream.ofNullable(current))
                .distinct()
                .sorted()
                .filter(wanted)
                .map(
                    name -> {
                      Warehouse it = warehouses.get(name);
                      return Row.of(
                          name,
                          it.suspended() ? "SUSPENDED" : "STARTED",
                          "STANDARD",
                          it.size(),
                          name.equals(current) ? "Y" : "N",
                          it.generation(),
                          it.autoSuspend() == 0 ? null : it.autoSuspend());
                    }));
  }

  private static Map<String, String> options(TokenCursor cursor) {
    Map<String, String> options = StageCommands.options(cursor);
    options.replaceAll((name, sql) -> Lexer.meaning(sql));
    return options;
  }

  private static Warehouse withOptions(Warehouse old, Map<String, String> options) {
    String size = old.size();
    String generation = old.generation();
    boolean suspended = old.suspended();
    int autoSuspend = old.autoSuspend();
    for (Map.Entry<String, String> option : options.entrySet()) {
      String name = option.getKey();
      String value = option.getValue();
      if (name.equals("WAREHOUSE_SIZE") || name.equals("SIZE")) {
        size = Warehouses.size(value);
      } else if (name.equals("GENERATION") && value.matches("[12]")) {
        generation = value;
      } else if (name.equals("AUTO_SUSPEND") && value.matches("\\d{1,9}|NULL")) {
        autoSuspend = value.equals("NULL") ? 0 : Integer.parseInt(value);
      } else if (name.equals("INITIALLY_SUSPENDED")) {
        suspended = Boolean.parseBoolean(value);
      } else if (!WITHOUT_EFFECT.matcher(name).matches() && Parameter.find(name) == null) {
        throw SqlError.unsupported(name + " = " + value + " for a warehouse");
      }
    }
    return new Warehouse(size, generation, suspended, autoSuspend);
  }
}
