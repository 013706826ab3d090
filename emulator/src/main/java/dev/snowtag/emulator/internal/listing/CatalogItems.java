package dev.snowtag.emulator.internal.listing;

import static java.util.Objects.requireNonNull;

import dev.snowtag.emulator.internal.engine.Account;
import dev.snowtag.emulator.internal.engine.AccountListener;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Item;
import dev.snowtag.emulator.internal.engine.NameResolver;
import dev.snowtag.emulator.internal.engine.Parameter;
import dev.snowtag.emulator.internal.engine.Query;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.catalog.Access;
import dev.snowtag.emulator.internal.sql.catalog.Catalog;
import dev.snowtag.emulator.internal.sql.catalog.StorageOptions;
import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.catalog.TableColumn;
import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.stage.Stage;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Databases, schemas, tables, columns, sequences and stages, as listings see them. */
public final class CatalogItems implements NameResolver, AccountListener {
  private static final Pattern DAYS = Pattern.compile("\\d{1,9}");

  /** DML counts from its start, even if it changed no row. */
  @Override
  public void queryEnded(Query query) {
    if (!query.request().describeOnly() && requireNonNull(query.outcome()).error() == null) {
      query.accesses().stream()
          .filter(access -> access.kind() == Access.Kind.WRITE)
          .forEach(access -> access.table().altered().set(query.started()));
    }
  }

  @Override
  public @Nullable Stream<Item> items(String kind, Execution execution) {
    Catalog catalog = execution.session().catalog();
    return switch (kind) {
      case "DATABASE" ->
          catalog.databases().stream().map(it -> container(kind, ObjectName.of(it), execution));
      case "SCHEMA" ->
          catalog.databases().stream()
              .flatMap(
                  database ->
                      execution.account().schemas(database).stream()
                          .map(it -> container(kind, ObjectName.of(database, it), execution)));
      case "OBJECT", "TABLE", "VIEW", "MATERIALIZED_VIEW", "DYNAMIC_TABLE" ->
          catalog.tables().stream()
              .filter(it -> kind.equals("OBJECT") || it.kind().name().equals(kind))
              .map(it -> table(it, execution));
      case "SEQUENCE" ->
          catalog.sequences().stream()
              .map(
                  name -> {
                    String storage = String.valueOf(catalog.sequence(name));
                    return new Item(
                        kind, name, storage, fact -> Item.option(catalog.optionsOf(storage), fact));
                  });
      case "STAGE" -> execution.session().stages().named().stream().map(CatalogItems::stage);
      case "FOREIGN_KEY", "HYBRID_TABLE", "PACKAGE" -> Stream.empty();
      default -> null;
    };
  }

  private static Item container(String kind, ObjectName name, Execution execution) {
    Catalog catalog = execution.session().catalog();
    Map<String, String> options = catalog.optionsOf(name);
    boolean isTransient =
        catalog.isTransient(name.database(), kind.equals("SCHEMA") ? name.schema() : "");
    boolean managed = "true".equals(options.get(StorageOptions.MANAGED));
    return new Item(
        kind,
        name,
        options.getOrDefault(StorageOptions.ID, name.toString()),
        fact ->
            switch (fact) {
              case "is_current" ->
                  name.database().equals(execution.context().database())
                      && (kind.equals("DATABASE")
                          || name.schema().equals(execution.context().schema()));
              case "is_transient" -> isTransient;
              case "is_users_own" ->
                  !name.database().equals("SNOWFLAKE")
                      && !name.name().equals(Account.INFORMATION_SCHEMA);
              case "options" ->
                  (isTransient ? "TRANSIENT" : "")
                      + (isTransient && managed ? ", " : "")
                      + (managed ? "MANAGED ACCESS" : "");
              case "retention_time" -> retention(name, isTransient, execution);
              default -> Item.option(options, fact);
            });
  }

  public static Item table(Table table, Execution execution) {
    Catalog catalog = execution.session().catalog();
    Map<String, String> options = catalog.optionsOf(table);
    boolean isTable = !table.isView() || table.kind() == Table.Kind.DYNAMIC_TABLE;
    Table.Lifetime lifetime = table.lifetime();
    return new Item(
        table.kind().name(),
        table.name(),
        catalog.heirs().getOrDefault(table.storage(), table.storage()),
        fact ->
            switch (fact) {
              case "created_on" -> table.created();
              case "last_altered" -> table.altered().get();
              case "owner" -> table.owner();
              case "comment" -> table.comment();
              case "table_id" -> table.storage().replaceAll("\\D", "");
              case "is_table" -> isTable;
              case "is_view" -> !isTable;
              case "is_materialized" -> table.kind() == Table.Kind.MATERIALIZED_VIEW;
              case "is_dynamic" -> table.kind() == Table.Kind.DYNAMIC_TABLE;
              case "is_transient" -> lifetime == Table.Lifetime.TRANSIENT;
              case "is_temporary" -> lifetime == Table.Lifetime.TEMPORARY;
              case "is_secure" -> options.get(StorageOptions.SECURE);
              case "object_kind" -> isTable ? "TABLE" : "VIEW";
              case "lifetime" -> lifetime == Table.Lifetime.PERMANENT ? "TABLE" : lifetime;
              case "table_type" ->
                  !isTable
                      ? table.kind().name().replace('_', ' ')
                      : lifetime == Table.Lifetime.TEMPORARY ? "TEMPORARY TABLE" : "BASE TABLE";
              case "cluster_by" ->
                  options.containsKey(StorageOptions.CLUSTER_BY)
                      ? "LINEAR" + options.get(StorageOptions.CLUSTER_BY)
                      : null;
              case "rows" -> table.isView() ? null : rowCount(table, execution);
              case "retention_time" ->
                  isTable
                      ? retention(table.name(), lifetime != Table.Lifetime.PERMANENT, execution)
                      : null;
              case "view_definition" -> table.viewQuery();
              case "text" -> "create view " + table.name() + " as " + table.viewQuery();
              case "target_lag" -> options.getOrDefault("TARGET_LAG", options.get("LAG"));
              default -> Item.option(options, fact);
            });
  }

  /**
   * The nearest setting, or null if a variable gave it. What is not permanent keeps a day at most.
   */
  private static @Nullable Integer retention(ObjectName name, boolean brief, Execution execution) {
    Parameter parameter = Parameter.DATA_RETENTION_TIME_IN_DAYS;
    String days = execution.account().parameters().get(parameter);
    for (int parts = 1; parts <= name.parts().size(); parts++) {
      days =
          execution
              .session()
              .catalog()
              .optionsOf(new ObjectName(name.parts().subList(0, parts)))
              .getOrDefault(parameter.name(), days);
    }
    return DAYS.matcher(days).matches()
        ? Math.min(Integer.parseInt(days), brief ? 1 : Integer.MAX_VALUE)
        : null;
  }

  /** The committed rows; null if the table has just been dropped. */
  private static @Nullable Long rowCount(Table table, Execution execution) {
    try {
      return execution
          .storage()
          .define(
              duck -> {
                try (ResultSet count =
                    duck.executeQuery("SELECT count(*) FROM " + table.storage())) {
                  count.next();
                  return count.getLong(1);
                }
              });
    } catch (SQLException | IOException dropped) {
      return null;
    }
  }

  public static Stream<Item> columns(Table table) {
    return IntStream.range(0, table.columns().size()).mapToObj(i -> column(table, i));
  }

  private static Item column(Table table, int index) {
    TableColumn column = table.columns().get(index);
    SqlType type = column.type();
    boolean text = type.is(SqlType.Kind.VARCHAR);
    boolean number = type.is(SqlType.Kind.NUMBER);
    ObjectName name =
        ObjectName.of(
            table.name().database(), table.name().schema(), table.name().name(), column.name());
    return new Item(
        "COLUMN",
        name,
        name,
        fact ->
            switch (fact) {
              case "created_on" -> table.created();
              case "ordinal_position" -> index + 1;
              case "default" -> column.defaultValue();
              case "comment" -> column.comment();
              case "is_nullable" -> column.nullable();
              case "null?" -> column.nullable() ? "true" : "NOT_NULL";
              case "type" -> type;
              case "json_type" -> Columns.describe(column.column());
              case "data_type" -> text ? "TEXT" : type.kind();
              case "character_maximum_length" -> text ? type.precision() : null;
              case "numeric_precision" -> number ? type.precision() : null;
              case "numeric_scale" -> number ? type.scale() : null;
              case "datetime_precision" ->
                  type.isTimestamp() || type.is(SqlType.Kind.TIME) ? type.scale() : null;
              case "is_identity" -> column.sequence() != null;
              case "autoincrement" -> column.sequence() == null ? "" : "IDENTITY";
              case "is_key" -> column.primaryKey();
              case "key_sequence" ->
                  table.columns().stream()
                      .limit(index + 1L)
                      .filter(TableColumn::primaryKey)
                      .count();
              case "constraint_name" -> "SYS_CONSTRAINT_" + table.storage();
              default -> null;
            });
  }

  private static Item stage(Stage stage) {
    ObjectName name = requireNonNull(stage.name());
    boolean internal = stage.url() == null;
    return new Item(
        "STAGE",
        name,
        stage.directory(),
        fact ->
            switch (fact) {
              case "created_on" -> stage.created();
              case "owner" -> Item.option(stage.options(), fact);
              case "url" -> stage.url();
              case "written_url" ->
                  internal ? null : Lexer.meaning(requireNonNull(stage.options().get("URL")));
              case "type" ->
                  (internal ? "INTERNAL" : "EXTERNAL") + (stage.temporary() ? " TEMPORARY" : "");
              case "stage_type" -> internal ? "Internal Named" : "External Named";
              default ->
                  Item.option(stage.options(), fact) instanceof String sql
                      ? Lexer.meaning(sql)
                      : null;
            });
  }
}
