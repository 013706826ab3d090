package dev.snowtag.emulator.internal.routine;

import dev.snowtag.emulator.internal.routine.Signature.Family;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.util.List;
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
    if (aggregate && (table || family == Family.PROCEDURE || language.equals("SQL"))) {
      throw SqlError.unsupported("AGGREGATE for anything but a scalar function in Java");
    }
    if (!table && language.equals("JAVA")) {
      results = List.of(new Column(name.name(), results.get(0).type(), nullable));
    }
    if (!List.of("JAVA", "SQL").contains(language)) {
      throw SqlError.unsupported(family + " with LANGUAGE " + language);
    } else if (table && (family == Family.PROCEDURE || results.isEmpty())) {
      throw SqlError.unsupported(family + " that RETURNS TABLE" + (results.isEmpty() ? "()" : ""));
    }
    if (language.equals("SQL")) {
      return new Definition(family, name, parameters, results, form, strict, callersRights, sql());
    }
    String source = cursor.accept("AS") ? cursor.string() : null;
    cursor.expectEnd();
    return new Definition(
        family, name, parameters, results, form, strict, callersRights, code(source));
  }

  private Definition.Sql sql() {
    if (strict && family == Family.FUNCTION) {
      throw SqlError.unsupported("STRICT for a SQL function");
    }
    cursor.expect("AS");
    if (cursor.peek().kind() != Token.Kind.STRING) {
      return new Definition.Sql(cursor.sql().substring(cursor.peek().start()));
    }
    Definition.Sql body = new Definition.Sql(cursor.string());
    cursor.expectEnd();
    return body;
  }

  private Column column() {
    Column column = new Column(cursor.identifier(), SqlType.parse(cursor));
    if (cursor.at("DEFAULT")) {
      throw SqlError.unsupported("DEFAULT for a parameter");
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
      cursor.string();
    } else if (cursor.accept("STRICT") || cursor.accept("RETURNS", "NULL", "ON", "NULL", "INPUT")) {
      strict = true;
    } else if (family == Family.PROCEDURE && cursor.accept("EXECUTE", "AS")) {
      callersRights = cursor.accept("CALLER");
      if (!callersRights) {
        cursor.expect("OWNER");
      }
    } else if (cursor.accept("NOT", "NULL")) {
      nullable = false;
    } else if (!cursor.accept("CALLED", "ON", "NULL", "INPUT")
        && !cursor.acceptAny("NULL", "VOLATILE", "IMMUTABLE", "MEMOIZABLE")) {
      throw cursor.unexpected();
    }
  }

  private Definition.Code code(@Nullable String source) {
    for (String name : packages) {
      if (!name.startsWith(SNOWPARK)) {
        throw SqlError.unsupported("package " + name);
      }
    }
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
