package dev.snowtag.emulator.internal.sql;

import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Aggregates;
import dev.snowtag.emulator.internal.sql.functions.Casts;
import dev.snowtag.emulator.internal.sql.functions.Comparisons;
import dev.snowtag.emulator.internal.sql.functions.Functions;
import dev.snowtag.emulator.internal.sql.lexer.ObjectName;
import dev.snowtag.emulator.internal.sql.syntax.Expr;
import dev.snowtag.emulator.internal.sql.syntax.Query;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates expressions. */
final class Expressions {
  /** An alias is copied to where it is used, so a chain of them could double at each link. */
  private static final int LONGEST_ALIAS = 4 << 20;

  private final Translation translation;

  Expressions(Translation translation) {
    this.translation = translation;
  }

  Value translate(Expr expression, Scope scope) {
    if (expression instanceof Expr.Literal literal) {
      return literal.value();
    } else if (expression instanceof Expr.Name name) {
      return field(name, scope).value();
    } else if (expression instanceof Expr.Parameter parameter) {
      return translation.parameter(parameter.token());
    } else if (expression instanceof Expr.Call call) {
      return translation.nested(() -> new Calls(translation, scope).translate(call));
    } else if (expression instanceof Expr.Cast cast) {
      Value member = StagedMembers.operandOf(cast, scope, translation.context);
      Value operand =
          member != null ? member : translation.nested(() -> translate(cast.operand(), scope));
      return cast.orNull()
          ? Casts.tryCast(operand, cast.type())
          : Casts.cast(
              cast.type().is(SqlType.Kind.VARCHAR) ? inOutputFormat(operand) : operand,
              cast.type());
    } else if (expression instanceof Expr.Subquery subquery) {
      Relation relation = subquery(subquery.query(), 1, scope);
      return new Value("(" + relation.sql() + ")", relation.columns().get(0).type());
    } else if (expression instanceof Expr.Exists exists) {
      Relation relation = translation.queries.translate(exists.query(), scope);
      return new Value("(EXISTS (" + relation.sql() + "))", SqlType.BOOLEAN);
    } else if (expression instanceof Expr.Quantified quantified) {
      return quantified(quantified, scope);
    }
    String what =
        expression instanceof Expr.Tuple
            ? "A list of values"
            : expression instanceof Expr.Named
                ? "A named argument"
                : expression instanceof Expr.Star ? "*" : "DEFAULT";
    throw SqlError.compilation(ErrorCode.SYNTAX, what + " is not allowed here.");
  }

  List<Value> translate(List<Expr> expressions, Scope scope) {
    return expressions.stream().map(expression -> translate(expression, scope)).toList();
  }

  /** A WHERE, ON or such, whose comparisons stay in the plain form that DuckDB joins on. */
  String condition(Expr expression, Scope scope) {
    if (expression instanceof Expr.Call call
        && call.clauses().equals(Expr.Clauses.NONE)
        && !call.arguments().isEmpty()) {
      String operator = call.name().name();
      if (call.arguments().get(0) instanceof Expr.Tuple row) {
        return condition(Calls.compareRows(call, row), scope);
      } else if (operator.equals("BETWEEN")) {
        return Comparisons.range(translation.nested(() -> translate(call.arguments(), scope)))
            .sql();
      } else if (operator.equals("AND") || operator.equals("OR")) {
        return translation.nested(
            () ->
                call.arguments().stream()
                    .map(part -> condition(part, scope))
                    .collect(Collectors.joining(" " + operator + " ", "(", ")")));
      } else if ((Comparisons.isOperator(operator) || operator.equals("IN"))
          && call.arguments().size() == 2) {
        List<Value> sides = translation.nested(() -> translate(call.arguments(), scope));
        return Comparisons.predicate(
                operator.equals("IN") ? "=" : operator, sides.get(0), sides.get(1))
            .sql();
      }
    }
    return Casts.coerce(translate(expression, scope), SqlType.BOOLEAN).sql();
  }

  /** The keyword and its condition, with a space before them, or nothing. */
  String clause(String keyword, @Nullable Expr condition, Scope scope) {
    return condition == null ? "" : " " + keyword + " " + condition(condition, scope);
  }

  Field field(Expr.Name reference, Scope scope) {
    ObjectName name = reference.name();
    Field field = scope.find(name);
    if (field != null) {
      if (field.value().sql().length() > LONGEST_ALIAS) {
        throw SqlError.unsupported("an alias that stands for over 4 MB of SQL");
      }
      return field;
    }
    List<String> owner = name.parts().subList(0, name.parts().size() - 1);
    if (name.name().equals("NEXTVAL") && !owner.isEmpty()) {
      String sequence = translation.catalog().sequence(translation.qualify(new ObjectName(owner)));
      if (sequence != null) {
        return new Field(name.name(), nextValue(sequence));
      }
    }
    throw translation.invalidIdentifier(name, reference.offset());
  }

  static Value nextValue(String sequence) {
    return new Value("nextval('" + sequence + "')", SqlType.number(19, 0));
  }

  /** The columns that a star stands for, after its EXCLUDE, REPLACE and RENAME. */
  List<Field> star(Expr.Star star, Scope scope) {
    List<Field> all = scope.star(star.table());
    if (all.isEmpty()) {
      throw star.table() == null
          ? SqlError.compilation(ErrorCode.NO_COLUMNS, "SELECT with no columns")
          : SqlError.doesNotExist("Object", star.table());
    }
    Stream.of(star.excluded(), star.replaced().keySet(), star.renamed().keySet())
        .flatMap(names -> names.stream())
        .filter(name -> all.stream().noneMatch(field -> field.name().equals(name)))
        .findFirst()
        .ifPresent(
            name -> {
              throw translation.invalidIdentifier(ObjectName.of(name), star.offset());
            });
    List<Field> fields = new ArrayList<>();
    for (Field field : all) {
      Expr replacement = star.replaced().get(field.name());
      String name = star.renamed().getOrDefault(field.name(), field.name());
      if (!star.excluded().contains(field.name())) {
        fields.add(
            replacement == null
                ? field.named(null, name)
                : new Field(name, translate(replacement, scope)));
      }
    }
    return fields;
  }

  List<Aggregates.Order> orders(List<Expr.SortKey> keys, Scope scope) {
    return keys.stream().map(key -> order(key, translate(key.key(), scope))).toList();
  }

  Aggregates.Order order(Expr.SortKey key, Value value) {
    return new Aggregates.Order(
        value,
        (key.descending() ? "DESC" : "ASC") + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST"));
  }

  /** A date or time as text in the session's format for its type; any other value as it is. */
  Value inOutputFormat(Value value) {
    SqlType type = value.type();
    if (!type.isTemporal()) {
      return value;
    }
    String format = translation.context.parameter(type.kind() + "_OUTPUT_FORMAT");
    if ((format == null || format.isEmpty()) && type.isTimestamp()) {
      format = translation.context.parameter("TIMESTAMP_OUTPUT_FORMAT");
    }
    return format == null || format.isEmpty()
        ? value
        : Functions.call("TO_CHAR", value, Value.of(format));
  }

  private Relation subquery(Query query, int width, Scope scope) {
    Relation relation = translation.queries.translate(query, scope);
    if (relation.columns().size() != width) {
      throw SqlError.compilation(
          ErrorCode.INVALID_ARGUMENT_TYPES,
          "The subquery has " + relation.columns().size() + " columns, not " + width + ".");
    }
    return relation;
  }

  private Value quantified(Expr.Quantified comparison, Scope scope) {
    List<Value> left =
        translate(
            comparison.left() instanceof Expr.Tuple row ? row.items() : List.of(comparison.left()),
            scope);
    FromClause right = translation.sources.rows(subquery(comparison.query(), left.size(), scope));
    List<String> leftKeys = new ArrayList<>();
    List<Value> rightKeys = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      List<Value> keys =
          Comparisons.keys(
              List.of(left.get(i), right.values().get(i)), !comparison.operator().equals("="));
      leftKeys.add(keys.get(0).sql());
      rightKeys.add(keys.get(1));
    }
    return new Value(
        "((%s) %s %s (%s))"
            .formatted(
                String.join(", ", leftKeys),
                comparison.operator(),
                comparison.all() ? "ALL" : "ANY",
                right.select(rightKeys)),
        SqlType.BOOLEAN);
  }
}
