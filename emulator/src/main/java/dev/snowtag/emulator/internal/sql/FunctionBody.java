package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.syntax.Expr;
import dev.snowtag.emulator.internal.sql.syntax.Query;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * The body of a SQL function, which is translated anew at each call, with the arguments put in.
 *
 * @param function whose schema the names in the body are relative to
 * @param id unlike any other function's
 */
public record FunctionBody(String sql, ObjectName function, long id) {
  /** The value of an expression, or of a query of one column. */
  public Value value(Map<String, Value> arguments, SqlContext context) {
    Translation translation = translation(context);
    Expr body =
        translation.cursor.at("SELECT") || translation.cursor.at("WITH")
            ? new Expr.Subquery(translation.parser.query())
            : translation.parser.expression();
    translation.cursor.expectEnd();
    return translation.expressions.translate(body, Scope.ofArguments(arguments));
  }

  /** The rows of a query, under the names of the declared columns. */
  public Relation rows(
      Map<String, Value> arguments,
      List<Column> declared,
      BiFunction<Value, SqlType, Value> conversion,
      SqlContext context) {
    Translation translation = translation(context);
    Query query = translation.parser.query();
    translation.cursor.expectEnd();
    FromClause rows =
        translation.sources.rows(
            translation.queries.translate(query, Scope.ofArguments(arguments)));
    if (rows.fields().size() != declared.size()) {
      throw SqlError.compilation(
          ErrorCode.INVALID_COLUMN_LIST, "Invalid column definition list for " + function);
    }
    List<Value> values =
        IntStream.range(0, declared.size())
            .mapToObj(i -> conversion.apply(rows.values().get(i), declared.get(i).type()))
            .toList();
    return new Relation(rows.select(values), declared);
  }

  private Translation translation(SqlContext context) {
    return new Translation(sql, function, "f" + id + "v", context);
  }
}
