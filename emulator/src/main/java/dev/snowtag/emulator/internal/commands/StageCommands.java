package dev.snowtag.emulator.internal.commands;

import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.stage.StageLocation;
import dev.snowtag.emulator.internal.stage.StagedFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** PUT, GET, LIST and REMOVE. The driver moves the files by itself. */
public final class StageCommands implements CommandHandler {
  private static final String FILE = "file://";

  private static final List<Column> LISTED = Columns.of("name size:NUMBER md5 last_modified");
  private static final List<Column> REMOVED = Columns.of("name result");
  private static final DateTimeFormatter MODIFIED =
      DateTimeFormatter.RFC_1123_DATE_TIME.withZone(ZoneOffset.UTC);

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    if (cursor.accept("PUT")) {
      return put(cursor, execution);
    } else if (cursor.accept("GET")) {
      return get(cursor, execution);
    } else if (cursor.acceptAny("LIST", "LS")) {
      return list(cursor, execution);
    } else if (cursor.acceptAny("REMOVE", "RM")) {
      return remove(cursor, execution);
    }
    return null;
  }

  /** Takes {@code NAME = value} pairs to the statement's end, each value as it is written. */
  static Map<String, String> options(TokenCursor cursor) {
    Map<String, String> options = new HashMap<>();
    while (!cursor.atEnd()) {
      cursor.accept("WITH");
      String name = cursor.identifier();
      if (!name.equals("TAG")) {
        cursor.expect("=");
      }
      options.put(name, cursor.value());
      cursor.accept(",");
    }
    return options;
  }

  private static Command put(TokenCursor cursor, Execution execution) {
    String source = localPath(cursor);
    StageLocation target = execution.stage(cursor.location());
    if (target.path().contains("~")) {
      throw SqlError.unsupported("'~' in a stage path, which the driver takes for the home folder");
    }
    Map<String, String> options =
        onlyOptions(cursor, "PARALLEL", "AUTO_COMPRESS", "SOURCE_COMPRESSION", "OVERWRITE");
    return transfer(
        StatementType.PUT,
        target.resolve(),
        execution,
        () ->
            Map.of(
                "command", "UPLOAD",
                "src_locations", List.of(source),
                "autoCompress", flag(options, "AUTO_COMPRESS", "true"),
                "overwrite", flag(options, "OVERWRITE", "false"),
                "sourceCompression", options.getOrDefault("SOURCE_COMPRESSION", "auto_detect")));
  }

  private static Command get(TokenCursor cursor, Execution execution) {
    StageLocation source = execution.stage(cursor.location());
    String target = localPath(cursor);
    Map<String, String> options = onlyOptions(cursor, "PARALLEL", "PATTERN");
    return transfer(
        StatementType.GET,
        source.stage().directory(),
        execution,
        () ->
            Map.of(
                "command",
                "DOWNLOAD",
                "src_locations",
                source.files(options.get("PATTERN")).stream().map(StagedFile::path).toList(),
                "localLocation",
                target,
                "overwrite",
                true));
  }

  private static Command transfer(
      StatementType type,
      Path directory,
      Execution execution,
      Supplier<Map<String, Object>> fields) {
    return execution
        .reply()
        .status(
            type,
            type + "_FILES",
            () -> {
              fields.get().forEach(execution.reply()::put);
              execution.reply().put("parallel", 4);
              // The driver makes the result, and adds the column "encryption" on this.
              execution.reply().put("clientShowEncryptionParameter", true);
              execution
                  .reply()
                  .put(
                      "stageInfo",
                      Map.of(
                          "locationType",
                          "LOCAL_FS",
                          "location",
                          directory.toString(),
                          "creds",
                          Map.of()));
              return Statuses.DONE;
            });
  }

  private static Command list(TokenCursor cursor, Execution execution) {
    StageLocation location = execution.stage(cursor.location());
    Map<String, String> options = onlyOptions(cursor, "PATTERN");
    return new Command(
        StatementType.LIST,
        "LIST_FILES",
        LISTED,
        () -> {
          List<List<Object>> rows = new ArrayList<>();
          for (StagedFile file : location.files(options.get("PATTERN"))) {
            String modified = MODIFIED.format(Files.getLastModifiedTime(file.file()).toInstant());
            rows.add(List.of(file.listedName(), Files.size(file.file()), file.md5(), modified));
          }
          return execution.reply().rows(LISTED, rows);
        });
  }

  private static Command remove(TokenCursor cursor, Execution execution) {
    StageLocation location = execution.stage(cursor.location());
    Map<String, String> options = onlyOptions(cursor, "PATTERN");
    return new Command(
        StatementType.REMOVE,
        "REMOVE_FILES",
        REMOVED,
        () -> {
          List<List<Object>> rows = new ArrayList<>();
          for (StagedFile file : location.files(options.get("PATTERN"))) {
            Files.deleteIfExists(file.file());
            rows.add(List.of(file.listedName(), "removed"));
          }
          return execution.reply().rows(REMOVED, rows);
        });
  }

  /** Takes options whose values are single tokens, and gives what those mean. */
  private static Map<String, String> onlyOptions(TokenCursor cursor, String... allowed) {
    Map<String, String> options = options(cursor);
    options.replaceAll(
        (name, text) -> {
          if (!List.of(allowed).contains(name)) {
            throw SqlError.unknownParameter(name);
          }
          return new TokenCursor(text).next().value();
        });
    return options;
  }

  private static boolean flag(Map<String, String> options, String name, String absent) {
    String text = options.getOrDefault(name, absent);
    if (!text.matches("(?i)true|false")) {
      throw SqlError.invalidValue(name, text);
    }
    return Boolean.parseBoolean(text);
  }

  private static String localPath(TokenCursor cursor) {
    String url = cursor.location();
    if (!url.regionMatches(true, 0, FILE, 0, FILE.length())) {
      throw SqlError.compilation(
          ErrorCode.INVALID_LOCATION, "invalid URL prefix found in: '" + url + "'");
    }
    return url.substring(FILE.length());
  }
}
