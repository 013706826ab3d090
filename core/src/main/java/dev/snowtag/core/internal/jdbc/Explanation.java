package dev.snowtag.core.internal.jdbc;

import dev.snowtag.core.internal.compile.Compiler;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.internal.sql.SqlText;

/** A plan's SQL and what Snowflake makes of it, in Snowpark's layout. */
public final class Explanation {
  private Explanation() {}

  public static String of(QueryRunner runner, Plan plan) {
    Sql sql = Compiler.forReading(plan, runner, Compiler.Commands.PRETEND);
    StringBuilder text = new StringBuilder("----------DATAFRAME EXECUTION PLAN----------\n");
    text.append("Query List:\n0.\n").append(sql.text()).append('\n');
    if (SqlText.isQuery(sql.text())) {
      text.append("Logical Execution Plan:\n");
      for (ReportRow row : runner.open(sql.between("EXPLAIN USING TEXT ", "")).readReport()) {
        text.append(row.values()[0]).append('\n');
      }
    }
    return text.append("-".repeat(44)).toString();
  }
}
