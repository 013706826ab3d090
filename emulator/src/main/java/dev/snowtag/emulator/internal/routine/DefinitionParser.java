package dev.snowtag.emulator.internal.routine;

import dev.snowtag.emulator.internal.routine.Signature.Family;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads a routine's definition, from its name on. */
final class DefinitionParser {
  private static final String SNOWPARK = "com.snowflake:snowpark:";

  private final TokenCursor cursor;
  private final Family family;
  private final AccessOptions access;
  private String language = "SQL";
  private String runtime = "11";
  private List<String> packages = List.of();
  private List<String> imports = List.of();
  private @Nullable String handler;
  private @Nullable String targetPath;
  private boolean nullable = true;
  private boolean strict;
  private boolean callersRights;
  private final Map<String, String> defaults = new HashMap<>();
  private final Map<String, String> options = new ConcurrentHashMap<>();

  /** A feature of the routine that keeps the emulator from running it. */
  private @Nullable String lacking;

  DefinitionParser(TokenCursor cursor, Family family, AccessOptions access) {
    this.access = access;
    this.cursor = cursor;
    this.family = family;
  }

  Definition parse(ObjectName name, boolean aggregate) {
    List<Column> parameters = cursor.parenthesized(this::column);
    cursor.accept("COPY", "GRANTS");
    cursor.expect("RETURNS");
    boolean table = cursor.accept("TABLE");
    List<Column> results =
        table
            ? cursor.parenthesized(this::column)
            : List.of(new Column(name.name(), SqlType.parse(cursor)));
    Definition.Form form =
        table
            ? Definition.Form.TABLE
            : aggregate ? Definition.Form.AGGREGATE : Definition.Form.SCALAR;
    while (!cursor.atEnd() && !cursor.at("AS")) {
      if (!access.accept(cursor)) {
        option();
      }
    }
    if (!table && language.equals("JAVA")) {
      results = List.of(new Column(name.name(), results.get(0).type(), nullable));
    }
    String source = source();
    String lack = lack(aggregate, table, results.isEmpty());
    Definition.Body body;
    if (lack != null) {
      body = new Definition.Refused(lack, source);
    } else if (language.equals("JAVA")) {
      body = code(source);
    } else if (source != null) {
      body = new Definition.Sql(source);
    } else {
      throw cursor.unexpected();
    }
    return new Definition(
        family,
        name,
        parameters,
        defaults,
        results,
        form,
        strict,
        callersRights,
        language,
        body,
        options);
  }

  private @Nullable String lack(boolean aggregate, boolean table, boolean withoutColumns) {
    boolean sql = language.equals("SQL");
    if (!sql && !language.equals("JAVA")) {
      return family + " with LANGUAGE " + language;
    } else if (aggregate && (table || family == Family.PROCEDURE || sql)) {
      return "AGGREGATE for anything but a scalar function in Java";
    } else if (family == Family.PROCEDURE ? table && !sql : withoutColumns) {
      return family + " that RETURNS TABLE" + (withoutColumns ? "()" : "");
    } else if (sql && strict && family == Family.FUNCTION) {
      return "STRICT for a SQL function";
    }
    return packages.stream()
        .filter(it -> !it.startsWith(SNOWPARK))
        .findFirst()
        .map(it -> "package " + it)
        .orElse(lacking);
  }

  private @Nullable String source() {
    if (!cursor.accept("AS")) {
      return null;
    } else if (cursor.peek().kind() != Token.Kind.STRING) {
      return cursor.sql().substring(cursor.peek().start());
    }
    String body = cursor.string();
    cursor.expectEnd();
    return body;
  }

  private Column column() {
    String name = cursor.identifier();
    if (cursor.acceptAny("OUT", "OUTPUT")) {
      lacking = "OUT parameters";
    }
    cursor.acceptAny("IN", "INPUT");
    Column column = new Column(name, SqlType.parse(cursor));
    if (cursor.accept("DEFAULT")) {
      int start = cursor.position();
      while (!cursor.at(",") && !cursor.at(")")) {
        cursor.skip();
      }
      defaults.put(name, cursor.textFrom(start));
    }
    return column;
  }

  private void option() {
    if (cursor.accept("LANGUAGE")) {
      language = cursor.identifier();
    } else if (cursor.accept("RUNTIME_VERSION", "=")) {
      runtime = cursor.next().value();
    } else if (cursor.accept("PACKAGES", "=")) {
      packages = cursor.parenthesized(cursor::string);
    } else if (cursor.accept("IMPORTS", "=")) {
      imports = cursor.parenthesized(cursor::string);
    } else if (cursor.accept("HANDLER", "=")) {
      handler = cursor.string();
    } else if (cursor.accept("TARGET_PATH", "=")) {
      targetPath = cursor.string();
    } else if (cursor.accept("COMMENT", "=")) {
      options.put("COMMENT", cursor.string());
    } else if (cursor.accept("STRICT") || cursor.accept("RETURNS", "NULL", "ON", "NULL", "INPUT")) {
      strict = true;
    } else if (family == Family.PROCEDURE && cursor.accept("EXECUTE", "AS")) {
      cursor.accept("RESTRICTED");
      callersRights = cursor.accept("CALLER");
      if (!callersRights) {
        cursor.expect("OWNER");
      }
    } else if (cursor.peek(1).is("=")) {
      lacking = "the option " + cursor.identifier();
      cursor.next();
      cursor.value();
    } else if (cursor.accept("NOT", "NULL")) {
      nullable = false;
    } else if (!cursor.accept("CALLED", "ON", "NULL", "INPUT")
        && !cursor.acceptAny(",", "NULL", "VOLATILE", "IMMUTABLE", "MEMOIZABLE")) {
      throw cursor.unexpected();
    }
  }

  private Definition.Code code(@Nullable String source) {
    if (handler == null) {
      throw invalid("Property 'HANDLER' must be specified.");
    } else if (!List.of("11", "17", "21").contains(runtime)) {
      throw invalid("Invalid value '" + runtime + "' for property 'RUNTIME_VERSION'.");
    } else if (family == Family.PROCEDURE && packages.isEmpty()) {
      throw invalid("A Java procedure needs PACKAGES = ('" + SNOWPARK + "latest').");
    }
    return new Definition.Code(
        handler,
        Integer.parseInt(runtime),
        !packages.isEmpty(),
        imports,
        source,
        targetPath,
        access.secrets());
  }

  private static SqlError invalid(String detail) {
    return SqlError.compilation(ErrorCode.INVALID_DEFINITION, detail);
  }
}
