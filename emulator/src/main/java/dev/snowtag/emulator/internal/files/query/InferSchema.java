package dev.snowtag.emulator.internal.files.query;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.snowtag.emulator.internal.commands.Row;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.files.format.FileFormat;
import dev.snowtag.emulator.internal.files.format.FileType;
import dev.snowtag.emulator.internal.files.format.NamedFormats;
import dev.snowtag.emulator.internal.files.scan.FileChoice;
import dev.snowtag.emulator.internal.files.scan.InferredSchema;
import dev.snowtag.emulator.internal.files.scan.Scanner;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import dev.snowtag.emulator.internal.stage.StageLocation;
import dev.snowtag.emulator.internal.stage.StagedFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The table function INFER_SCHEMA. */
public final class InferSchema {
  private static final List<Column> COLUMNS =
      Columns.of("COLUMN_NAME TYPE NULLABLE:BOOLEAN EXPRESSION FILENAMES ORDER_ID:NUMBER");
  private static final Set<String> ARGUMENTS =
      Set.of(
          "LOCATION",
          "FILE_FORMAT",
          "FILES",
          "IGNORE_CASE",
          "MAX_FILE_COUNT",
          "MAX_RECORDS_PER_FILE");

  private InferSchema() {}

  public static Relation relation(
      Map<String, Value> named, NamedFormats formats, Execution execution) {
    Map<String, String> given = new HashMap<>();
    named.forEach(
        (name, value) -> {
          if (!ARGUMENTS.contains(name)) {
            throw SqlError.unknownParameter(name);
          }
          Object evaluated = execution.storage().evaluate(value);
          if (evaluated != null) {
            given.put(name, evaluated.toString());
          }
        });
    String location = given.get("LOCATION");
    String formatName = given.get("FILE_FORMAT");
    List<List<@Nullable Object>> rows = new ArrayList<>();
    if (!execution.query().request().describeOnly()) {
      if (location == null || formatName == null) {
        throw SqlError.compilation(
            ErrorCode.TOO_FEW_ARGUMENTS, "INFER_SCHEMA needs LOCATION => and FILE_FORMAT =>.");
      }
      FileFormat format = formats.named(formatName, execution);
      if (format.type() == FileType.XML) {
        throw SqlError.compilation(
            ErrorCode.TOO_FEW_ARGUMENTS, "INFER_SCHEMA does not read XML files.");
      }
      boolean ignoreCase = Boolean.parseBoolean(given.get("IGNORE_CASE"));
      InferredSchema schema = new InferredSchema(ignoreCase);
      try {
        List<StagedFile> files =
            files(execution.stage(location), named.get("FILES"), given.get("FILES"));
        Scanner scanner = new Scanner(execution, format);
        for (StagedFile file : files.stream().limit(limit(given, "MAX_FILE_COUNT")).toList()) {
          scanner.describe(file, limit(given, "MAX_RECORDS_PER_FILE"), schema);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      schema.columns().forEach(found -> rows.add(row(found, ignoreCase, rows.size())));
    }
    return execution.relation(execution.reply().rows(COLUMNS, rows));
  }

  private static List<StagedFile> files(
      StageLocation place, @Nullable Value argument, @Nullable String text) throws IOException {
    if (argument == null || text == null) {
      return place.files();
    }
    List<String> names =
        argument.type().isSemiStructured()
            ? List.of(new ObjectMapper().readValue(text, String[].class))
            : List.of(text);
    FileChoice choice = FileChoice.named(place, names);
    choice.requireAll();
    return choice.found();
  }

  private static long limit(Map<String, String> given, String name) {
    String text = given.getOrDefault(name, "999999999999999999");
    if (!text.matches("[1-9]\\d{0,17}")) {
      throw SqlError.compilation(
          ErrorCode.TOO_FEW_ARGUMENTS, name + " must be a positive whole number.");
    }
    return Long.parseLong(text);
  }

  private static List<@Nullable Object> row(
      InferredSchema.Found found, boolean ignoreCase, int order) {
    Column column = found.column();
    String type = typeName(column.type());
    String name = column.name();
    String field;
    if (found.position() > 0) {
      field = "$" + found.position();
    } else if (ignoreCase) {
      field = "GET_IGNORE_CASE($1, " + Lexer.literal(name) + ")";
    } else {
      field = "$1:" + (name.matches("[A-Za-z_]\\w*") ? name : ObjectName.quoteIfNeeded(name));
    }
    return Row.of(
        name,
        type,
        column.nullable(),
        field + "::" + type,
        String.join(", ", found.files()),
        order);
  }

  private static String typeName(SqlType type) {
    return switch (type.kind()) {
      case NUMBER -> "NUMBER(" + type.precision() + ", " + type.scale() + ")";
      case FLOAT -> "REAL";
      case VARCHAR -> "TEXT";
      default -> type.kind().name();
    };
  }
}
