package dev.snowtag.core;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.plan.TableChange;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.tables.TableChanges;
import java.util.ArrayList;
import java.util.List;

/** A merge and its clauses so far. Immutable. A row takes the first clause that fits it. */
public final class MergeBuilder {
  private final Updatable target;
  private final Plan source;
  private final Expr condition;
  private final List<TableChange> clauses;

  MergeBuilder(Updatable target, Plan source, Expr condition, List<TableChange> clauses) {
    this.target = target;
    this.source = source;
    this.condition = condition;
    this.clauses = clauses;
  }

  public MatchedClauseBuilder whenMatched() {
    return new MatchedClauseBuilder(this, null);
  }

  public MatchedClauseBuilder whenMatched(Column condition) {
    return new MatchedClauseBuilder(this, Updatable.required(condition));
  }

  public NotMatchedClauseBuilder whenNotMatched() {
    return new NotMatchedClauseBuilder(this, null);
  }

  public NotMatchedClauseBuilder whenNotMatched(Column condition) {
    return new NotMatchedClauseBuilder(this, Updatable.required(condition));
  }

  /** Runs the merge. */
  public MergeResult collect() {
    return runner().action("merge", () -> new MergeResult(runner().open(toStatement())));
  }

  public MergeBuilderAsyncActor async() {
    return new MergeBuilderAsyncActor(this);
  }

  MergeBuilder with(TableChange clause) {
    List<TableChange> longer = new ArrayList<>(clauses);
    longer.add(clause);
    return new MergeBuilder(target, source, condition, longer);
  }

  QueryRunner runner() {
    return target.session().runner();
  }

  Sql toStatement() {
    if (clauses.isEmpty()) {
      throw new IllegalStateException("A merge needs a whenMatched or a whenNotMatched clause.");
    }
    return TableChanges.merge(runner(), target.plan(), source, condition, clauses);
  }
}
