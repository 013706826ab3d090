package dev.snowtag.emulator.internal.definitions;

import static java.util.stream.Collectors.joining;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.sql.Translator;
import dev.snowtag.emulator.internal.sql.catalog.Kept;
import dev.snowtag.emulator.internal.sql.catalog.ObjectKind;
import dev.snowtag.emulator.internal.sql.lexer.Lexer;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/**
 * Reads the options and clauses of any {@link ObjectKind}, and passes over what it does not know.
 */
final class Clauses {
  /** Under this name, a stream keeps the kind of object that it is on. */
  static final String SOURCE_TYPE = "SOURCE_TYPE";

  private Clauses() {}

  /** Takes the rest of the statement. */
  static Map<String, String> take(ObjectKind kind, TokenCursor cursor, Execution execution) {
    Map<String, String> clauses = new HashMap<>();
    while (!cursor.atEnd()) {
      int start = cursor.position();
      if (cursor.peek().isName() && cursor.peek(1).is("=")) {
        String name = cursor.identifier();
        cursor.next();
        clauses.put(name, value(cursor, execution));
      } else if (kind == ObjectKind.TAG && cursor.accept("ALLOWED_VALUES")) {
        clauses.put("ALLOWED_VALUES", literals(cursor.oneOrMany(cursor::string)));
      } else if (kind == ObjectKind.RESOURCE_MONITOR
          && cursor.acceptAny("TRIGGERS", "NOTRIGGERS")) {
        triggers(cursor, clauses);
      } else if ((kind == ObjectKind.MASKING_POLICY || kind == ObjectKind.ROW_ACCESS_POLICY)
          && (cursor.at("AS") || cursor.at("->"))) {
        policy(cursor, clauses);
      } else if (cursor.accept("EXECUTE", "AS", "USER")) {
        clauses.put("USER", cursor.value());
      } else if (kind == ObjectKind.ALERT
          ? cursor.acceptAny("THEN", "ACTION")
          : cursor.accept("AS")) {
        clauses.put("AS", cursor.sql().substring(cursor.peek().start()).replaceFirst(";\\s*$", ""));
        break;
      } else if (kind == ObjectKind.TASK && cursor.accept("AFTER")) {
        clauses.put("AFTER", names(cursor.list(() -> execution.name(cursor))));
      } else if (kind == ObjectKind.TASK && cursor.accept("WHEN")) {
        do {
          cursor.skip();
        } while (!cursor.atEnd() && !cursor.at("AS"));
        clauses.put("WHEN", cursor.textFrom(start + 1));
      } else if (kind == ObjectKind.ALERT
          && (cursor.accept("IF", "(", "EXISTS") || cursor.accept("CONDITION", "EXISTS"))) {
        String condition = cursor.value();
        clauses.put("WHEN", condition.replaceFirst("(?s)^\\((.*)\\)$", "$1"));
        cursor.accept(")");
      } else if (kind == ObjectKind.STREAM && cursor.accept("ON")) {
        cursor.acceptAny("DYNAMIC", "EXTERNAL", "EVENT");
        cursor.next();
        clauses.put(SOURCE_TYPE, cursor.textFrom(start + 1).toUpperCase(Locale.ROOT));
        clauses.put("ON", execution.qualifiedName(cursor).toString());
      } else if (cursor.at("AT", "(") || cursor.at("BEFORE", "(")) {
        clauses.put("AT", cursor.value());
      } else {
        cursor.skip();
      }
    }
    return clauses;
  }

  /** Takes a policy's signature or its body. */
  private static void policy(TokenCursor cursor, Map<String, String> clauses) {
    if (cursor.next().is("AS")) {
      List<String> arguments =
          cursor.parenthesized(() -> cursor.identifier() + " " + SqlType.parse(cursor));
      clauses.put(
          "SIGNATURE",
          Lexer.literal(
              "("
                  + String.join(", ", arguments).replace(SqlType.VARCHAR.toString(), "VARCHAR")
                  + ")"));
      cursor.expect("RETURNS");
      clauses.put("RETURN_TYPE", Lexer.literal(SqlType.parse(cursor).toString()));
      return;
    }
    int start = cursor.position();
    do {
      cursor.skip();
    } while (!cursor.atEnd() && !cursor.at("COMMENT", "=") && !cursor.at("EXEMPT_OTHER_POLICIES"));
    clauses.put("BODY", Lexer.literal(cursor.textFrom(start)));
  }

  /** Takes a resource monitor's triggers, which replace all that it had. */
  private static void triggers(TokenCursor cursor, Map<String, String> clauses) {
    Map<String, StringJoiner> byAction = new HashMap<>();
    while (cursor.accept("ON")) {
      String percent = cursor.next().value();
      cursor.expect("PERCENT", "DO");
      byAction
          .computeIfAbsent(cursor.identifier(), unused -> new StringJoiner(",", "'", "'"))
          .add(percent + "%");
      cursor.accept(",");
    }
    Map.of(
            "NOTIFY",
            "NOTIFY_AT",
            "SUSPEND",
            "SUSPEND_AT",
            "SUSPEND_IMMEDIATE",
            "SUSPEND_IMMEDIATELY_AT")
        .forEach(
            (action, option) ->
                clauses.put(option, Objects.toString(byAction.get(action), "NULL")));
  }

  static List<String> allowedValues(Kept tag) {
    TokenCursor values = new TokenCursor(tag.properties().getOrDefault("ALLOWED_VALUES", "()"));
    return values.oneOrMany(values::string);
  }

  static String literals(List<String> values) {
    return values.stream().map(Lexer::literal).collect(joining(", ", "(", ")"));
  }

  static String names(List<ObjectName> names) {
    return names.stream().map(ObjectName::toString).collect(joining(", "));
  }

  /** A variable counts as it is now. */
  private static String value(TokenCursor cursor, Execution execution) {
    if (cursor.peek().kind() != Token.Kind.VARIABLE && !cursor.at(":")) {
      return cursor.value();
    }
    return Lexer.literal(
        Objects.toString(
            execution.storage().evaluate(Translator.expression(cursor, execution.context())), ""));
  }
}
