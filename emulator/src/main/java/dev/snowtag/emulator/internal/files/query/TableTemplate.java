package dev.snowtag.emulator.internal.files.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.snowtag.emulator.internal.commands.SqlCommands;
import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.Translator;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.io.IOException;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** {@code CREATE TABLE … USING TEMPLATE}, which makes a table of what INFER_SCHEMA found. */
public final class TableTemplate {
  /** More tokens than can stand before USING. */
  private static final int LONGEST_HEAD = 20;

  private TableTemplate() {}

  /** Leaves the cursor where it is, unless the statement is this one. */
  public static @Nullable Command parse(TokenCursor cursor, Execution execution) {
    int head = 1;
    while (head < LONGEST_HEAD
        && !(cursor.peek(head).is("USING") && cursor.peek(head + 1).is("TEMPLATE"))) {
      head++;
    }
    if (!cursor.at("CREATE") || head == LONGEST_HEAD) {
      return null;
    }
    cursor.reset(head);
    String create = cursor.textFrom(0);
    cursor.expect("USING", "TEMPLATE");
    Value template = Translator.expression(cursor, execution.context());
    String rest = cursor.sql().substring(cursor.peek().start());
    return new Command(
        StatementType.DDL,
        "CREATE_TABLE",
        Columns.STATUS,
        () -> {
          String sql = create + " " + columns(execution.storage().evaluate(template)) + " " + rest;
          return new SqlCommands().parse(new TokenCursor(sql), execution).action().run();
        });
  }

  private static String columns(@Nullable Object template) throws IOException {
    JsonNode list = new ObjectMapper().readTree(String.valueOf(template));
    if (!list.isArray() || list.isEmpty()) {
      throw invalid();
    }
    StringJoiner columns = new StringJoiner(", ", "(", ")");
    for (JsonNode column : list) {
      if (!column.hasNonNull("COLUMN_NAME") || !column.hasNonNull("TYPE")) {
        throw invalid();
      }
      columns.add(
          ObjectName.quote(column.get("COLUMN_NAME").asText())
              + " "
              + SqlType.parse(column.get("TYPE").asText())
              + (column.path("NULLABLE").asBoolean(true) ? "" : " NOT NULL"));
    }
    return columns.toString();
  }

  private static SqlError invalid() {
    return SqlError.compilation(
        ErrorCode.INVALID_TEMPLATE,
        "Invalid template: it must be an array of objects with COLUMN_NAME, TYPE and NULLABLE.");
  }
}
