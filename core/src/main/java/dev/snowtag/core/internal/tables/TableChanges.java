package dev.snowtag.core.internal.tables;

import dev.snowtag.core.internal.compile.ChangeCompiler;
import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.jdbc.QueryRunner;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.plan.TableChange;
import dev.snowtag.core.internal.sql.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prepares UPDATE, DELETE and MERGE, so that they bend no value. Call it in an action. */
public final class TableChanges {
  private TableChanges() {}

  public static Sql change(
      QueryRunner runner, Plan table, @Nullable Plan source, TableChange change) {
    List<TableChange> guarded =
        Narrowing.guard(runner, ChangeCompiler.nameOf(table), List.of(change), source != null);
    return ChangeCompiler.change(table, source, guarded.get(0), runner);
  }

  public static Sql merge(
      QueryRunner runner, Plan table, Plan source, Expr on, List<TableChange> clauses) {
    List<TableChange> guarded =
        Narrowing.guard(runner, ChangeCompiler.nameOf(table), clauses, true);
    return ChangeCompiler.merge(table, source, on, guarded, runner);
  }
}
