package dev.snowtag.emulator.internal.sql.syntax;

import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.syntax.Expr.Call;
import dev.snowtag.emulator.internal.sql.syntax.Expr.Literal;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Parses operators, from the loosest to the tightest. */
final class ExpressionParser {
  private static final Set<String> COMPARISONS = Parser.words("= <> != < <= > >=");
  private static final Set<String> PREDICATES = Parser.words("IN BETWEEN LIKE ILIKE RLIKE REGEXP");

  private final Parser parser;

  ExpressionParser(Parser parser) {
    this.parser = parser;
  }

  Expr expression() {
    return parser.nested(() -> chain("OR", () -> chain("AND", this::negation)));
  }

  /** One call for a whole run of an operator, so that long runs do not nest. */
  private Expr chain(String operator, Supplier<Expr> operand) {
    Expr first = operand.get();
    if (!parser.cursor.at(operator)) {
      return first;
    }
    List<Expr> operands = new ArrayList<>(List.of(first));
    while (parser.cursor.accept(operator)) {
      operands.add(operand.get());
    }
    return Call.of(operator, operands);
  }

  private Expr negation() {
    return parser.cursor.accept("NOT") ? not(parser.nested(this::negation)) : comparison();
  }

  private Expr comparison() {
    TokenCursor cursor = parser.cursor;
    Expr left = concatenation();
    while (true) {
      Token next = cursor.peek();
      if (next.kind() == Token.Kind.SYMBOL && COMPARISONS.contains(next.value())) {
        left = compared(left, cursor.next().is("!=") ? "<>" : next.value());
      } else if (cursor.accept("IS")) {
        left = cursor.accept("NOT") ? not(is(left)) : is(left);
      } else if (isPredicate(next)) {
        left = predicate(left);
      } else if (next.is("NOT") && isPredicate(cursor.peek(1))) {
        cursor.next();
        left = not(predicate(left));
      } else {
        return left;
      }
    }
  }

  private static boolean isPredicate(Token token) {
    return token.kind() == Token.Kind.WORD && PREDICATES.contains(token.value());
  }

  private Expr compared(Expr left, String operator) {
    boolean all = parser.cursor.at("ALL");
    if (parser.cursor.acceptAny("ALL", "ANY", "SOME")) {
      return new Expr.Quantified(left, operator, all, parser.queries.parenthesized());
    }
    return Call.of(operator, left, concatenation());
  }

  private Expr is(Expr left) {
    if (parser.cursor.accept("DISTINCT", "FROM")) {
      return not(Call.of("EQUAL_NULL", left, concatenation()));
    }
    parser.cursor.expect("NULL");
    return Call.of("IS NULL", left);
  }

  private Expr predicate(Expr left) {
    TokenCursor cursor = parser.cursor;
    String keyword = cursor.next().value();
    return switch (keyword) {
      case "IN" -> in(left);
      case "BETWEEN" -> {
        Expr low = concatenation();
        cursor.expect("AND");
        yield Call.of("BETWEEN", left, low, concatenation());
      }
      case "RLIKE", "REGEXP" -> Call.of("REGEXP_LIKE", left, concatenation());
      default -> like(keyword, left);
    };
  }

  private Expr in(Expr left) {
    if (!parser.cursor.at("(")) {
      throw parser.cursor.unexpected();
    }
    Expr right = parser.operands.operand();
    if (right instanceof Expr.Subquery subquery) {
      return new Expr.Quantified(left, "=", false, subquery.query());
    }
    List<Expr> operands = new ArrayList<>(List.of(left));
    // The parentheses of a list of one row have gone with those of the row.
    boolean oneRow =
        left instanceof Expr.Tuple && !items(right).stream().allMatch(Expr.Tuple.class::isInstance);
    operands.addAll(oneRow ? List.of(right) : items(right));
    return Call.of("IN", operands);
  }

  private Expr like(String keyword, Expr subject) {
    TokenCursor cursor = parser.cursor;
    String joiner = cursor.at("ALL") ? "AND" : "OR";
    List<Expr> patterns =
        cursor.acceptAny("ANY", "ALL")
            ? items(parser.operands.operand())
            : List.of(concatenation());
    Expr escape = cursor.accept("ESCAPE") ? parser.operands.operand() : null;
    List<Expr> tests = new ArrayList<>();
    for (Expr pattern : patterns) {
      tests.add(
          escape == null
              ? Call.of(keyword, subject, pattern)
              : Call.of(keyword, subject, pattern, escape));
    }
    return tests.size() == 1 ? tests.get(0) : Call.of(joiner, tests);
  }

  Expr concatenation() {
    return chain("||", this::sum);
  }

  private Expr sum() {
    TokenCursor cursor = parser.cursor;
    Expr left = product();
    while (cursor.at("+") || cursor.at("-")) {
      String operator = cursor.next().value();
      boolean interval = cursor.at("INTERVAL") && cursor.peek(1).kind() == Token.Kind.STRING;
      left = interval ? shifted(left, operator) : Call.of(operator, left, product());
    }
    return left;
  }

  /** Reads {@code INTERVAL '1 day, 2 hours'} as one DATEADD for each part. */
  private Expr shifted(Expr time, String operator) {
    parser.cursor.expect("INTERVAL");
    TokenCursor parts = new TokenCursor(parser.cursor.string());
    String unitAfter = parser.cursor.peek().value();
    boolean hasUnitAfter =
        parser.cursor.acceptAny("YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND");
    Expr result = time;
    do {
      boolean backwards = parts.accept("-") != operator.equals("-");
      parts.accept("+");
      Expr amount = OperandParser.number(parts.next(Token.Kind.NUMBER));
      String unit = parts.peek().isName() ? parts.identifier() : hasUnitAfter ? unitAfter : "S";
      result = Call.of("DATEADD", text(unit), backwards ? Call.of("-", amount) : amount, result);
    } while (parts.accept(","));
    parts.expectEnd();
    return result;
  }

  private Expr product() {
    TokenCursor cursor = parser.cursor;
    Expr left = signed();
    while (cursor.at("*") || cursor.at("/") || cursor.at("%")) {
      left = Call.of(cursor.next().value(), left, signed());
    }
    return left;
  }

  private Expr signed() {
    if (parser.cursor.at("-") || parser.cursor.at("+")) {
      return Call.of(parser.cursor.next().value(), parser.nested(this::signed));
    }
    return postfix();
  }

  private Expr postfix() {
    TokenCursor cursor = parser.cursor;
    Expr operand = parser.operands.operand();
    boolean inPath = false;
    while (true) {
      if (cursor.accept("::")) {
        operand = new Expr.Cast(operand, SqlType.parse(cursor), false);
        inPath = false;
      } else if (cursor.accept("[")) {
        operand = Call.of("GET", operand, expression());
        cursor.expect("]");
        inPath = true;
      } else if ((cursor.at(":") || (inPath && cursor.at("."))) && cursor.peek(1).isName()) {
        cursor.next();
        Token key = cursor.next();
        // Unlike a column's name, a key keeps its case without quotes.
        boolean quoted = key.kind() == Token.Kind.QUOTED_NAME;
        String exact = quoted ? key.value() : cursor.textFrom(cursor.position() - 1);
        operand = Call.of("GET", operand, text(exact));
        inPath = true;
      } else if (cursor.at("COLLATE")) {
        throw SqlError.unsupported("COLLATE");
      } else {
        return operand;
      }
    }
  }

  static Expr text(String text) {
    return new Literal(Value.of(text));
  }

  private static Expr not(Expr operand) {
    return Call.of("NOT", operand);
  }

  private static List<Expr> items(Expr list) {
    return list instanceof Expr.Tuple tuple ? tuple.items() : List.of(list);
  }
}
