package dev.snowtag.core.internal.compile;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.ColumnRef;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.plan.Step;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.text.Identifiers;
import dev.snowtag.core.types.StructType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Turns a plan into SQL, one step after another, in time that is linear in its size. */
public final class Compiler {

  /** What to do with a step such as SHOW or CALL, which must run before a query can read it. */
  public enum Commands {
    RUN,
    /** Stand a row of NULLs in for its result, so that nothing runs. */
    PRETEND,
    REFUSE
  }

  private final Compilation compilation;
  private final Sources sources;
  private final Survey survey;
  private final Map<Plan, Layer> layers = new HashMap<>();

  private Compiler(Plan root, List<Expr> around, Catalog catalog, Commands commands) {
    this.compilation = new Compilation(catalog);
    this.sources = new Sources(compilation, catalog, commands);
    this.survey = new Survey(root, around);
  }

  /** The statement whose result is the plan's rows. SQL that the user wrote goes as it is. */
  public static Sql forReading(Plan plan, Catalog catalog, Commands commands) {
    if (plan.step() instanceof Step.Command command) {
      return command.sql();
    } else if (plan.step() instanceof Step.Select select) {
      return select.sql().get();
    }
    Layer layer = compile(plan, List.of(), catalog, commands).withoutSideKeys();
    return layer.compilation.write(layer.toQuery(true));
  }

  /** A query that can stand inside another statement. No two of its columns share a name. */
  public static Sql forEmbedding(Plan plan, Catalog catalog, Commands commands) {
    Layer layer = compile(plan, List.of(), catalog, commands).withoutSideKeys();
    return layer.compilation.write(layer.toQuery(false));
  }

  /** The plan's columns. Nothing runs, and a source's own columns are asked for only once. */
  public static StructType schema(Plan plan, Catalog catalog) {
    Layer layer = compile(plan, List.of(), catalog, Commands.PRETEND).withoutSideKeys();
    StructType known = layer.columns.schemaIfKnown();
    return known != null ? known : catalog.describe(layer.compilation.write(layer.toQuery(true)));
  }

  static Layer compile(Plan root, List<Expr> around, Catalog catalog, Commands commands) {
    Compiler compiler = new Compiler(root, around, catalog, commands);
    compiler.survey.order.forEach(compiler::compile);
    return compiler.take(root);
  }

  private void compile(Plan plan) {
    List<Plan> inputs = plan.inputs();
    Layer layer = inputs.isEmpty() ? sources.open(plan) : take(inputs.get(0));
    if (inputs.size() == 1) {
      apply(plan, layer);
    } else if (inputs.size() == 2) {
      apply(plan.step(), new Sides(layer, inputs.get(0), take(inputs.get(1)), inputs.get(1)));
    }
    for (ColumnRef column : survey.taken.getOrDefault(plan, List.of())) {
      ColumnRef byName = new ColumnRef(column.name(), null, column.origin());
      layer.columns.bind(plan, column.name(), layer.columns.find(byName));
    }
    if (survey.starred.contains(plan)) {
      compilation.bindStar(plan, layer.columns.visible(), layer.columns);
    }
    boolean subquery = survey.subqueries.contains(plan);
    if (subquery || survey.readers.getOrDefault(plan, 0) > 1) {
      layer.share();
    }
    if (subquery) {

      Layer rows = layer.hasSideKeys() ? layer.copy().withoutSideKeys() : layer;
      compilation.bindSubquery(plan, rows.toQuery(false));
    }
    layers.put(plan, layer);
  }

  /** The last reader gets the layer itself, and each other a copy. */
  private Layer take(Plan plan) {
    boolean last = survey.readers.merge(plan, -1, Integer::sum) == 0;
    Layer layer = Objects.requireNonNull(last ? layers.remove(plan) : layers.get(plan));
    return last ? layer : layer.copy();
  }

  private void apply(Plan plan, Layer layer) {
    Step step = plan.step();
    if (step instanceof Step.Filter filter) {
      RowSteps.filter(layer, filter.condition());
    } else if (step instanceof Step.WithColumns with) {
      ColumnSteps.withColumns(layer, with.exprs(), with.inPlace());
    } else if (step instanceof Step.Project project) {
      ColumnSteps.project(layer, project.exprs(), plan);
    } else if (step instanceof Step.Drop drop) {
      ColumnSteps.drop(layer, drop.exprs());
    } else if (step instanceof Step.Rename rename) {
      ColumnSteps.rename(layer, rename.column(), rename.name());
    } else if (step instanceof Step.RenameAll rename) {
      ColumnSteps.renameAll(layer.withoutSideKeys(), rename.names());
    } else if (step instanceof Step.Sort sort) {
      RowSteps.sort(layer, sort.exprs());
    } else if (step instanceof Step.Limit limit) {
      RowSteps.limit(layer, limit.rows());
    } else if (step instanceof Step.Distinct distinct && distinct.exprs().isEmpty()) {
      RowSteps.distinct(layer.withoutSideKeys());
    } else if (step instanceof Step.Distinct distinct) {
      RowSteps.distinctOn(layer, distinct.exprs());
    } else if (step instanceof Step.Sample sample) {
      RowSteps.sample(layer, sample.size());
    } else if (step instanceof Step.Aggregate aggregate) {
      GroupSteps.aggregate(layer, aggregate);
    } else if (step instanceof Step.Pivot pivot) {
      GroupSteps.pivot(layer.withoutSideKeys(), pivot, plan);
    } else if (step instanceof Step.CallTable call) {
      JoinSteps.lateral(layer, call, plan);
    } else {
      String alias = ((Step.Copy) step).alias();
      if (alias != null) {
        bindAlias(layer.columns, alias);
      }
    }
  }

  private static void apply(Step step, Sides sides) {
    if (step instanceof Step.Join join) {
      JoinSteps.joinOn(sides, join.link(), join.condition());
    } else if (step instanceof Step.JoinUsing join) {
      JoinSteps.joinUsing(sides, join.link(), join.columns());
    } else {
      JoinSteps.combine(
          sides.left().withoutSideKeys(), sides.right().withoutSideKeys(), (Step.Combine) step);
    }
  }

  private void bindAlias(Columns columns, String alias) {
    for (String dotted : survey.dotted.getOrDefault(alias, Set.of())) {
      columns.describe();
      Slot slot = columns.named(Identifiers.exact(dotted.substring(alias.length() + 1)));
      if (slot != null) {
        columns.bind(null, dotted, slot);
      }
    }
  }
}
