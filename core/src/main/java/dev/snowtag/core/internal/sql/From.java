package dev.snowtag.core.internal.sql;

import dev.snowtag.core.internal.expr.Expr;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What follows FROM. */
public sealed interface From {

  /** How deeply queries nest in its text. */
  default int depth() {
    return 0;
  }

  /** A table or view. The name is SQL. */
  record Table(String name) implements From {}

  /** {@code TABLE(call)}. */
  record TableFunction(Expr call) implements From {}

  /** A query that is written once, under WITH. It refers only to those with lower numbers. */
  record Common(int number, Query query) implements From {}

  record Nested(Query query) implements From {
    @Override
    public int depth() {
      return query.depth() + 1;
    }
  }

  record Aliased(From from, Qualifier alias) implements From {
    @Override
    public int depth() {
      return from.depth();
    }
  }

  /** Two tables, known as {@link Qualifier#LEFT} and {@link Qualifier#RIGHT}. */
  record Joined(From left, Link link, From right, @Nullable Expr condition) implements From {
    @Override
    public int depth() {
      return Math.max(left.depth(), right.depth() + 1);
    }
  }

  /** How two tables are joined. */
  enum Link {
    CROSS,
    INNER,
    LEFT,
    RIGHT,
    FULL,
    /** The left rows that have a match. */
    SEMI,
    /** The left rows that have none. */
    ANTI,
    /** The right side is a function of each left row. */
    LATERAL;

    public static Link named(String name) {
      return switch (name.strip().toLowerCase(Locale.ROOT).replace("_", "")) {
        case "inner" -> INNER;
        case "left", "leftouter" -> LEFT;
        case "right", "rightouter" -> RIGHT;
        case "outer", "full", "fullouter" -> FULL;
        case "semi", "leftsemi" -> SEMI;
        case "anti", "leftanti" -> ANTI;
        case "cross" -> CROSS;
        default ->
            throw new IllegalArgumentException(
                "The join type is inner, left, right, full, semi, anti or cross, not '"
                    + name
                    + "'.");
      };
    }
  }

  /** The size is SQL: a percentage, or {@code n ROWS}. */
  record Sampled(From from, String size) implements From {
    @Override
    public int depth() {
      return from.depth();
    }
  }

  record Pivoted(From from, Expr aggregate, Expr column, List<Expr> values) implements From {
    @Override
    public int depth() {
      return from.depth();
    }
  }
}
