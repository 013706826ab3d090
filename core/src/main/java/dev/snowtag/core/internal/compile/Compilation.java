package dev.snowtag.core.internal.compile;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.expr.Expr.Subquery;
import dev.snowtag.core.internal.expr.Relation;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.sql.From;
import dev.snowtag.core.internal.sql.Query;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.sql.SqlWriter;
import dev.snowtag.core.types.StructType;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all the SELECTs of one statement share. */
final class Compilation {
  /** A deeper query goes under WITH, which keeps our stack and Snowflake's parser shallow. */
  private static final int MAX_DEPTH = 16;

  private static final int MAX_NAME_LENGTH = 255;

  private final Catalog catalog;
  private final Map<String, String> origins = new HashMap<>();
  private final IdentityHashMap<Relation, List<String>> stars = new IdentityHashMap<>();
  private final Map<Relation, Query> subqueries = new HashMap<>();
  private int commonQueries;
  private int hiddenNames;
  private int sharedNames;

  /** Whether any join has kept a side's key. */
  boolean keepsSideKeys;

  Compilation(Catalog catalog) {
    this.catalog = catalog;
  }

  Sql write(Query query) {
    return SqlWriter.write(query, origins);
  }

  /** Asks for the columns that a step brings in, when and if they are needed. */
  Supplier<StructType> description(Plan plan, Query query) {
    return () -> catalog.columnsOf(plan, () -> write(query));
  }

  From nest(Query query) {
    return query.depth() < MAX_DEPTH ? new From.Nested(query) : common(query);
  }

  From common(Query query) {
    return new From.Common(++commonQueries, query);
  }

  /** A name for a column that never reaches a result. */
  String newHiddenName() {
    return "_SNOWTAG_" + ++hiddenNames;
  }

  String newSharedName(char prefix, String shown) {
    String number = Integer.toString(++sharedNames);
    String name =
        prefix + "_" + "0".repeat(Math.max(0, 4 - number.length())) + number + "_" + shown;
    return name.substring(0, Math.min(name.length(), MAX_NAME_LENGTH));
  }

  /** Notes who named a column that Snowflake may not find. */
  void trust(String name, @Nullable String origin) {
    if (origin != null) {
      origins.putIfAbsent(name, origin);
    }
  }

  ColumnRef firstMention(String name) {
    return new ColumnRef(name, null, origins.get(name));
  }

  /** Makes {@code source.col("*")} mean these columns. */
  void bindStar(Relation source, List<Slot> slots, Columns columns) {
    slots.forEach(slot -> columns.bind(source, slot.name, slot));
    stars.put(source, slots.stream().map(slot -> slot.name).toList());
  }

  List<Expr> starOf(Relation source) {
    List<String> names = stars.get(source);
    if (names == null) {
      throw new ColumnException("col(\"*\") is of a DataFrame that this one is not built on.");
    }
    return names.stream().<Expr>map(name -> new ColumnRef(name, source, null)).toList();
  }

  void bindSubquery(Plan plan, Query query) {
    subqueries.put(plan, query);
  }

  /** The node, with a subquery's plan replaced by its SQL. */
  Expr withSubquery(Expr node) {
    return node instanceof Subquery subquery
        ? new Subquery(Objects.requireNonNull(subqueries.get(subquery.query())))
        : node;
  }
}
