package dev.snowtag.emulator.internal.commands;

import static java.util.Objects.requireNonNull;

import dev.snowtag.emulator.internal.engine.Bindings;
import dev.snowtag.emulator.internal.engine.Command;
import dev.snowtag.emulator.internal.engine.CommandHandler;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Outcome;
import dev.snowtag.emulator.internal.engine.Query;
import dev.snowtag.emulator.internal.engine.StatementType;
import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.script.Script;
import dev.snowtag.emulator.internal.sql.Statuses;
import dev.snowtag.emulator.internal.sql.Translator;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.stage.StageLocation;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** EXECUTE IMMEDIATE FROM, which runs the statements of a staged file. */
public final class StagedScripts implements CommandHandler {
  private static final int MAX_BYTES = 10 << 20;
  private static final Pattern DIRECTIVE = Pattern.compile("^\\s{0,10}(--|#)!jinja.*");
  private static final Pattern JINJA = Pattern.compile("\\{\\{\\s*(\\w+)\\s*}}|\\{[{%#]");

  /** The file of each statement that is running one, to which the paths in it are relative. */
  private final Map<Query, StageLocation> running = new ConcurrentHashMap<>();

  @Override
  public @Nullable Command parse(TokenCursor cursor, Execution execution) {
    if (!cursor.accept("EXECUTE", "IMMEDIATE", "FROM")) {
      return null;
    }
    StageLocation file = locate(cursor.location(), execution);
    Map<String, String> variables = new HashMap<>();
    if (cursor.accept("USING")) {
      cursor
          .parenthesized(() -> variable(cursor, execution))
          .forEach(it -> variables.put(it.getKey(), it.getValue()));
    }
    if (cursor.at("DRY_RUN")) {
      throw SqlError.unsupported("DRY_RUN");
    }
    cursor.expectEnd();
    return new Command(
        StatementType.CALL,
        "EXECUTE_IMMEDIATE",
        Columns.STATUS,
        () -> run(file, rendered(read(file), variables), execution));
  }

  private StageLocation locate(String path, Execution execution) {
    if (path.startsWith("@")) {
      return execution.stage(path);
    }
    Query parent = execution.query();
    while (parent != null && !running.containsKey(parent)) {
      parent = parent.parent();
    }
    if (parent == null) {
      throw new SqlError(
          ErrorCode.RELATIVE_SCRIPT,
          "Relative file references like '"
              + path
              + "' cannot be used in top-level EXECUTE IMMEDIATE calls.");
    }
    StageLocation base = requireNonNull(running.get(parent));
    Path resolved =
        path.startsWith("/")
            ? Path.of(path.substring(1))
            : Path.of(base.path()).resolveSibling(path);
    return new StageLocation(
        base.stage(), resolved.normalize().toString().replace(File.separatorChar, '/'));
  }

  /** A variable's name keeps its case. */
  private static Map.Entry<String, String> variable(TokenCursor cursor, Execution execution) {
    Token key = cursor.next();
    String name =
        key.kind() == Token.Kind.WORD ? cursor.textFrom(cursor.position() - 1) : key.value();
    cursor.expect("=>");
    Object value = execution.storage().evaluate(Translator.expression(cursor, execution.context()));
    if (!(value instanceof String || value instanceof Number)) {
      throw SqlError.unsupported("a template's variable that is neither text nor a number");
    }
    return Map.entry(
        name, value instanceof BigDecimal number ? number.toPlainString() : value.toString());
  }

  private static String read(StageLocation file) throws IOException {
    if (!Files.isRegularFile(file.resolve())) {
      throw new SqlError(
          ErrorCode.SCRIPT_NOT_FOUND,
          "File '%s' not found in stage '%s'."
              .formatted(file.path(), Objects.toString(file.stage().name(), "~")));
    } else if (Files.size(file.resolve()) > MAX_BYTES) {
      throw new SqlError(
          ErrorCode.FILE_TOO_LARGE, "File '" + file.path() + "' is larger than 10 MB.");
    }
    try {
      return Files.readString(file.resolve()).replaceFirst("^\uFEFF", "");
    } catch (CharacterCodingException e) {
      throw new SqlError(
          ErrorCode.INVALID_ENCODING, "File '" + file.path() + "' must be uncompressed UTF-8.");
    }
  }

  private static String rendered(String text, Map<String, String> variables) {
    Matcher directive = DIRECTIVE.matcher(text);
    if (!directive.find() && variables.isEmpty()) {
      return text;
    }
    return JINJA
        .matcher(directive.replaceFirst(""))
        .replaceAll(
            match -> {
              String value = variables.get(match.group(1));
              if (value == null) {
                throw SqlError.unsupported(
                    "Jinja other than a variable from USING: " + match.group());
              }
              return Matcher.quoteReplacement(value);
            });
  }

  private StoredResult run(StageLocation file, String text, Execution execution) {
    StoredResult last = null;
    running.put(execution.query(), file);
    try {
      for (String sql : Script.statementsOf(new TokenCursor(text))) {
        Outcome outcome = execution.runChild(sql, Bindings.NONE);
        SqlError error = outcome.error();
        if (error != null) {
          throw error.withMessage(
              "Uncaught exception of type 'STATEMENT_ERROR' in file "
                  + file.path()
                  + ": "
                  + error.getMessage());
        }
        last = outcome.rows();
      }
    } finally {
      running.remove(execution.query());
    }
    return last != null
        ? last
        : execution.reply().rows(Columns.STATUS, List.of(List.of(Statuses.DONE)));
  }
}
