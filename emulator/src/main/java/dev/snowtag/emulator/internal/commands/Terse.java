package dev.snowtag.emulator.internal.commands;

import static java.util.stream.Collectors.joining;

import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.types.Column;
import java.util.List;

/** SHOW TERSE, which has the same five columns for each kind of object. */
final class Terse {
  private static final List<Column> COLUMNS =
      Columns.of("created_on:TIMESTAMP_LTZ(3) name kind database_name schema_name");

  private Terse() {}

  static Command of(String things, Command full, Execution execution) {
    String kind =
        switch (things) {
          case "OBJECTS" -> "kind";
          case "TABLES" -> "'TABLE'";
          case "VIEWS" -> "'VIEW'";
          case "DATABASES" -> "'STANDARD'";
          case "SCHEMAS" -> "NULL::VARCHAR";
          default -> throw SqlError.unsupported("SHOW TERSE " + things);
        };
    List<String> names = full.columns().stream().map(Column::name).toList();
    String values =
        COLUMNS.stream()
            .map(Column::name)
            .map(name -> name.equals("kind") ? kind : names.contains(name) ? name : "NULL::VARCHAR")
            .collect(joining(", "));
    String aliases = names.stream().map(ObjectName::quote).collect(joining(", "));
    return new Command(
        full.type(),
        full.queryType(),
        COLUMNS,
        () ->
            execution
                .storage()
                .select(
                    "SELECT %s FROM (%s) AS listing(%s)"
                        .formatted(values, execution.relation(full.action().run()).sql(), aliases),
                    COLUMNS));
  }
}
