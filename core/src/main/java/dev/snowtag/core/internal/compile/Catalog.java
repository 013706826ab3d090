package dev.snowtag.core.internal.compile;

import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.types.StructType;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/** What the compiler needs from Snowflake. */
public interface Catalog {

  /** The columns of a statement's result, without computing its rows. */
  StructType describe(Sql sql);

  /** The columns that a step brings in. Snowflake is asked only if the plan does not have them. */
  default StructType columnsOf(Plan plan, Supplier<Sql> query) {
    return plan.newColumns(() -> describe(query.get()));
  }

  /** This catalog, asking anew for each source, so that a write loses no column added since. */
  default Catalog fresh() {
    Catalog outer = this;
    Set<Plan> asked = new HashSet<>();
    return new Catalog() {
      @Override
      public StructType describe(Sql sql) {
        return outer.describe(sql);
      }

      @Override
      public StructType columnsOf(Plan plan, Supplier<Sql> query) {
        if (asked.add(plan)) {
          plan.forgetColumns();
        }
        return outer.columnsOf(plan, query);
      }

      @Override
      public Result run(Sql sql) {
        return outer.run(sql);
      }
    };
  }

  /** Runs a statement, so that a query can read its result. */
  Result run(Sql sql);

  /** A result that Snowflake keeps. */
  record Result(String queryId, StructType schema) {}
}
