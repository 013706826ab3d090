package dev.snowtag.emulator.internal.commands;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.NameResolver;
import dev.snowtag.emulator.internal.sql.catalog.Catalog;
import dev.snowtag.emulator.internal.sql.catalog.Kept;
import dev.snowtag.emulator.internal.sql.catalog.StorageOptions;
import dev.snowtag.emulator.internal.sql.catalog.Table;
import dev.snowtag.emulator.internal.sql.catalog.TableColumn;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Arguments;
import dev.snowtag.emulator.internal.sql.functions.Casts;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * GET_DDL, for the tables, views and policies of which the catalog keeps all that it would print.
 */
public final class GetDdl implements NameResolver {
  private static final Set<String> PRINTED =
      Set.of(StorageOptions.SECURE, StorageOptions.CLUSTER_BY);

  @Override
  public @Nullable Value function(ObjectName name, List<Value> arguments, Execution execution) {
    if (!name.equals(ObjectName.of("GET_DDL"))) {
      return null;
    }
    Arguments call = new Arguments(name.name(), arguments);
    call.requireCount(2, 3);
    if (!call.text(0).matches("(?i)TABLE|VIEW|POLICY")) {
      throw SqlError.unsupported("GET_DDL of a " + call.text(0));
    }
    ObjectName wanted = execution.qualifiedName(new TokenCursor(call.text(1)));
    Catalog catalog = execution.session().catalog();
    boolean inFull =
        arguments.size() == 3
            && Boolean.TRUE.equals(execution.storage().evaluate(arguments.get(2)));
    ObjectName shown = inFull ? wanted : ObjectName.of(wanted.name());
    Table table = call.text(0).equalsIgnoreCase("POLICY") ? null : catalog.find(wanted);
    if (table != null) {
      return text(table(table, catalog.optionsOf(table), shown));
    }
    List<Kept> others = catalog.kept().all(it -> it.name().equals(wanted));
    if (others.isEmpty()) {
      throw SqlError.doesNotExist("Object", wanted);
    }
    Kept policy = others.get(0);
    if (policy.option("BODY") == null
        || policy.option("EXEMPT_OTHER_POLICIES") != null
        || !call.text(0).equalsIgnoreCase("POLICY")) {
      throw SqlError.unsupported("GET_DDL of " + wanted);
    }
    return text(
        "create or replace %s %s as %s \nreturns %s ->\n%s\n%s;"
            .formatted(
                policy.kind().label().toLowerCase(Locale.ROOT),
                shown,
                policy.option("SIGNATURE"),
                String.valueOf(policy.option("RETURN_TYPE"))
                    .replace(SqlType.VARCHAR.toString(), "VARCHAR"),
                policy.option("BODY"),
                comment("COMMENT=", policy.option("COMMENT"), "\n")));
  }

  private static Value text(String ddl) {
    return Casts.cast(Value.of(ddl), SqlType.VARCHAR);
  }

  private static String table(Table table, Map<String, String> options, ObjectName name) {
    String lacking = options.get(StorageOptions.NOT_KEPT);
    if (lacking != null || !PRINTED.containsAll(options.keySet()) || !isPlain(table)) {
      throw SqlError.unsupported(
          "GET_DDL of "
              + table.name()
              + ", which has "
              + requireNonNullElse(lacking, "a part that is not kept as Snowflake prints it"));
    }
    StringJoiner lines = new StringJoiner(",\n\t", "(\n\t", "\n)");
    for (TableColumn column : table.columns()) {
      String definition =
          " "
              + column.type()
              + (column.nullable() ? "" : " NOT NULL")
              + (column.defaultValue() == null ? "" : " DEFAULT " + column.defaultValue());
      lines.add(
          ObjectName.quoteIfNeeded(column.name())
              + (table.isView() ? "" : definition)
              + comment(" COMMENT ", column.comment(), ""));
    }
    if (table.isView()) {
      return "create or replace %sview %s%s%s as %s;"
          .formatted(
              options.containsKey(StorageOptions.SECURE) ? "secure " : "",
              name,
              lines,
              comment(" COMMENT=", table.comment(), "\n"),
              table.viewQuery());
    }
    table.columns().stream()
        .filter(TableColumn::primaryKey)
        .forEach(it -> lines.add("primary key (" + ObjectName.quoteIfNeeded(it.name()) + ")"));
    String clustering = options.get(StorageOptions.CLUSTER_BY);
    return "create or replace %sTABLE %s %s%s%s;"
        .formatted(
            table.lifetime() == Table.Lifetime.TRANSIENT ? "TRANSIENT " : "",
            name,
            clustering == null ? "" : "cluster by " + clustering,
            lines,
            comment("COMMENT=", table.comment(), "\n"));
  }

  private static boolean isPlain(Table table) {
    return table.kind().compareTo(Table.Kind.VIEW) <= 0
        && table.lifetime() != Table.Lifetime.TEMPORARY
        && table.attachments().isEmpty()
        && !table.columns().isEmpty()
        && table.columns().stream()
            .allMatch(
                it ->
                    it.sequence() == null && (it.defaultValue() == null || isPrintedAsWritten(it)));
  }

  /** Snowflake rewrites most defaults, such as one that needs a cast. */
  private static boolean isPrintedAsWritten(TableColumn column) {
    return String.valueOf(column.defaultValue())
        .matches(
            switch (column.type().kind()) {
              case NUMBER -> "0|[1-9]\\d*";
              case VARCHAR -> "'[^'\\\\]*'";
              case BOOLEAN -> "TRUE|FALSE";
              case TIMESTAMP_NTZ, TIMESTAMP_LTZ -> "CURRENT_TIMESTAMP\\(\\)";
              default -> "";
            });
  }

  private static String comment(String before, @Nullable String text, String after) {
    if (text != null && text.matches("(?s).*['\\\\\\p{Cntrl}].*")) {
      throw SqlError.unsupported("GET_DDL of a comment that needs escapes");
    }
    return text == null ? "" : before + "'" + text + "'" + after;
  }
}
