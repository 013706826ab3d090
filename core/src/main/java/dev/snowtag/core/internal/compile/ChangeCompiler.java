package dev.snowtag.core.internal.compile;

import dev.snowtag.core.internal.compile.Compiler.Commands;
import dev.snowtag.core.internal.compile.Sides.Tie;
import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.expr.ExprSql;
import dev.snowtag.core.internal.expr.Exprs;
import dev.snowtag.core.internal.expr.Relation;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.plan.Step;
import dev.snowtag.core.internal.plan.TableChange;
import dev.snowtag.core.internal.sql.Qualifier;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.text.Identifiers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes UPDATE, DELETE and MERGE. None can start with WITH, so each query in it is whole. */
public final class ChangeCompiler implements ExprSql.Context {
  private final Catalog catalog;
  private final Plan target;
  private final String table;
  private final @Nullable Sides sides;
  private final StringBuilder sql = new StringBuilder();
  private final List<@Nullable Object> binds = new ArrayList<>();
  private final Map<String, String> origins = new HashMap<>();
  private Tie tie = Tie.LEFT;

  private ChangeCompiler(Plan target, @Nullable Plan source, List<Expr> exprs, Catalog catalog) {
    this.catalog = catalog;
    this.target = target;
    this.table = nameOf(target);
    this.sides =
        source == null
            ? null
            : new Sides(
                Compiler.compile(target, exprs, catalog, Commands.RUN),
                target,
                Compiler.compile(source, exprs, catalog, Commands.RUN),
                source);
  }

  /** A target is a table or a clone of one. */
  public static String nameOf(Plan target) {
    return target.step() instanceof Step.Table table
        ? table.name()
        : nameOf(target.inputs().get(0));
  }

  /** An UPDATE or a DELETE, which may also read a source. */
  public static Sql change(
      Plan target, @Nullable Plan source, TableChange change, Catalog catalog) {
    ChangeCompiler out = new ChangeCompiler(target, source, change.exprs(), catalog);
    if (change.kind() == TableChange.Kind.UPDATE) {
      out.sql.append("UPDATE ").append(out.table);
      out.assignments(change);
      out.source(" FROM ");
    } else {
      out.sql.append("DELETE FROM ").append(out.table);
      out.source(" USING ");
    }
    out.expr(" WHERE ", change.condition());
    return out.finish();
  }

  public static Sql merge(
      Plan target, Plan source, Expr on, List<TableChange> clauses, Catalog catalog) {
    List<Expr> exprs = new ArrayList<>(List.of(on));
    clauses.forEach(clause -> exprs.addAll(clause.exprs()));
    ChangeCompiler out = new ChangeCompiler(target, source, exprs, catalog);
    out.sql.append("MERGE INTO ").append(out.table);
    out.source(" USING ");
    out.expr(" ON ", on);
    clauses.forEach(out::mergeClause);
    return out.finish();
  }

  private void mergeClause(TableChange clause) {
    boolean insert = clause.kind() == TableChange.Kind.INSERT;
    // A row that has no match has only the source's columns.
    tie = insert ? Tie.RIGHT : Tie.LEFT;
    sql.append(insert ? " WHEN NOT MATCHED" : " WHEN MATCHED");
    expr(" AND ", clause.condition());
    sql.append(" THEN ").append(clause.kind());
    if (!insert) {
      assignments(clause);
      return;
    }
    if (!clause.columns().isEmpty()) {
      List<String> names = clause.columns().stream().map(this::assigned).toList();
      sql.append(" (").append(String.join(", ", names)).append(')');
    }
    for (int i = 0; i < clause.values().size(); i++) {
      expr(i == 0 ? " VALUES (" : ", ", clause.values().get(i));
    }
    sql.append(')');
  }

  private void assignments(TableChange change) {
    for (int i = 0; i < change.columns().size(); i++) {
      String column = assigned(change.columns().get(i));
      expr((i == 0 ? " SET " : ", ") + column + " = ", change.values().get(i));
    }
  }

  private void source(String keyword) {
    if (sides != null) {
      Layer source = sides.right();
      sql.append(keyword).append('(');
      sql.append(embed(source.compilation.write(source.toQuery(false))));
      sql.append(") AS ").append(Qualifier.RIGHT.name());
    }
  }

  private void expr(String before, @Nullable Expr expr) {
    if (expr != null) {
      if (sides != null) {
        sides.requireTwoSides(expr, tie);
      } else {
        Exprs.columns(expr).forEach(this::requireInput);
        new Comparisons(column -> new ColumnRef(column.name()), column -> false)
            .requireTwoSides(expr);
      }
      ExprSql.append(sql.append(before), expr, this);
    }
  }

  @Override
  public String column(ColumnRef column) {
    if (sides == null) {
      return bare(column);
    }
    Layer side = sides.of(column, tie);
    List<String> parts = Identifiers.objectNameParts(table);
    String qualifier = side == sides.left() ? parts.get(parts.size() - 1) : Qualifier.RIGHT.name();
    return qualifier
        + "."
        + bare(new ColumnRef(side.columns.find(column).name, null, column.origin()));
  }

  private String assigned(ColumnRef column) {
    requireInput(column);
    return bare(column);
  }

  private void requireInput(ColumnRef column) {
    if (sides != null) {
      sides.requireInput(column);
    } else if (column.source() != null && !isOrClones(target, column.source())) {
      throw ColumnException.foreign(column);
    }
  }

  private static boolean isOrClones(Plan table, Relation other) {
    return table.equals(other)
        || (!table.inputs().isEmpty() && isOrClones(table.inputs().get(0), other));
  }

  private String bare(ColumnRef column) {
    if (column.origin() != null) {
      origins.putIfAbsent(column.name(), column.origin());
    }
    return Identifiers.quote(column.name());
  }

  @Override
  public String subquery(Relation query) {
    return embed(Compiler.forEmbedding((Plan) query, catalog, Commands.RUN));
  }

  private String embed(Sql query) {
    binds.addAll(query.binds());
    query.origins().forEach(origins::putIfAbsent);
    return query.text();
  }

  private Sql finish() {
    return new Sql(sql.toString(), binds, origins);
  }
}
