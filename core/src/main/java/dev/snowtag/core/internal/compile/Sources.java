package dev.snowtag.core.internal.compile;

import dev.snowtag.core.internal.expr.Expr;
import dev.snowtag.core.internal.expr.Expr.Call;
import dev.snowtag.core.internal.expr.Expr.Literal;
import dev.snowtag.core.internal.expr.Expr.NamedArgument;
import dev.snowtag.core.internal.expr.Exprs;
import dev.snowtag.core.internal.plan.Plan;
import dev.snowtag.core.internal.plan.Step;
import dev.snowtag.core.internal.sql.From;
import dev.snowtag.core.internal.sql.Query;
import dev.snowtag.core.internal.sql.Query.Select;
import dev.snowtag.core.internal.sql.Sql;
import dev.snowtag.core.types.StructField;
import dev.snowtag.core.types.StructType;
import dev.snowtag.sqltext.SqlStrings;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** Opens the first SELECT over each step that reads no other. */
final class Sources {
  private final Compilation compilation;
  private final Catalog catalog;
  private final Compiler.Commands commands;

  Sources(Compilation compilation, Catalog catalog, Compiler.Commands commands) {
    this.compilation = compilation;
    this.catalog = catalog;
    this.commands = commands;
  }

  Layer open(Plan plan) {
    Step step = plan.step();
    if (step instanceof Step.Table table) {
      return undescribed(plan, new From.Table(table.name()));
    } else if (step instanceof Step.Select select) {
      Sql sql = select.sql().get();
      Query text = new Query.Text(sql);
      From from = sql.binds().isEmpty() ? new From.Nested(text) : compilation.common(text);
      return select.schema() == null ? undescribed(plan, from) : described(from, select.schema());
    } else if (step instanceof Step.Command command) {
      return resultOf(plan, command.sql());
    } else if (step instanceof Step.Generate generate) {
      Expr rows = new NamedArgument("ROWCOUNT", new Literal(Long.toString(generate.rows())));
      return described(function("GENERATOR", rows), StructType.create());
    }
    Expr call = Exprs.transform(((Step.CallTable) step).call(), compilation::withSubquery);
    return undescribed(plan, selectAll(new From.TableFunction(call)));
  }

  private Layer resultOf(Plan plan, Sql command) {
    if (commands == Compiler.Commands.REFUSE) {
      throw new IllegalArgumentException(
          "A view needs a query, not a command such as SHOW or CALL.");
    } else if (commands == Compiler.Commands.RUN) {
      Catalog.Result result = catalog.run(command);
      From scan = function("RESULT_SCAN", new Literal(SqlStrings.quote(result.queryId())));
      return described(selectAll(scan), result.schema());
    }
    StructType schema = catalog.columnsOf(plan, () -> command);
    StringJoiner nulls = new StringJoiner(", ", "SELECT ", "");
    for (StructField field : schema) {
      nulls.add(
          "NULL :: " + field.dataType().sql() + " AS " + field.columnIdentifier().quotedName());
    }
    return described(new From.Nested(new Query.Text(Sql.of(nulls.toString()))), schema);
  }

  private static From function(String name, Expr argument) {
    return new From.TableFunction(new Call(name, Call.Kind.TABLE, argument));
  }

  /** SAMPLE and PIVOT take a table or a query, and no function. */
  private static From selectAll(From function) {
    return new From.Nested(Select.allOf(function));
  }

  private Layer described(From from, StructType schema) {
    Layer layer = layer(from, () -> schema);
    layer.columns.describe();
    return layer;
  }

  private Layer undescribed(Plan plan, From from) {
    return layer(from, compilation.description(plan, Select.allOf(from)));
  }

  private Layer layer(From from, Supplier<StructType> description) {
    Columns columns = new Columns(compilation);
    columns.forget(description);
    return new Layer(compilation, columns, from);
  }
}
