package dev.snowtag.emulator.internal.routine;

import static java.util.Objects.requireNonNullElse;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.sql.PartitionedCall;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Relation;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The DuckDB queries that feed a table function its {@link Partitions} and spread its output. */
record TableFunctionSql(Invocation call, DuckCallbacks callbacks, Execution execution) {
  /** With no OVER clause, Snowflake splits the input as it likes. */
  private static final int IMPLICIT_PARTITION_ROWS = 65_536;

  /** The function's output for a partition of one row. */
  Relation alone() {
    String partition = "[list_prepend('1', " + call.textList() + ")]";
    return new Relation(
        "SELECT %s FROM (SELECT unnest(%s) AS cells)"
            .formatted(String.join(", ", outputs()), outputRows(partition)),
        results());
  }

  /**
   * Each output beside the input row that made it. An output of {@code endPartition} has no such
   * row, so only the columns that are keys of the partition have values.
   */
  Relation joined(PartitionedCall join) {
    List<Value> partitionBy = requireNonNullElse(join.partitionBy(), List.of());
    List<String> keys = partitionBy.stream().map(Value::sql).toList();
    String order = join.orderBy().isEmpty() ? "" : "ORDER BY " + String.join(", ", join.orderBy());
    List<String> inputs = new ArrayList<>();
    inputs.add("row_number() OVER (" + order + ") AS udtf_id");
    inputs.add(call.textList() + " AS udtf_arguments");
    List<String> groups = new ArrayList<>();
    groups.add(
        join.partitionBy() == null ? "udtf_id // " + IMPLICIT_PARTITION_ROWS : "udtf_id * 0");
    for (int i = 0; i < keys.size(); i++) {
      inputs.add(keys.get(i) + " AS udtf_key" + i);
      groups.add("udtf_key" + i);
    }
    List<String> selected = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (Value value : join.carried()) {
      String name = "udtf_carried" + columns.size();
      int key = keys.indexOf(value.sql());
      inputs.add(value.sql() + " AS " + name);
      selected.add(key < 0 ? name : "udtf_out.udtf_key" + key);
      columns.add(new Column(name, value.type()));
    }
    selected.addAll(outputs());
    columns.addAll(results());
    return new Relation(
        """
        WITH udtf_in AS MATERIALIZED (SELECT %1$s FROM %2$s)
        SELECT %3$s FROM (SELECT %4$s, unnest(%5$s) AS cells FROM udtf_in GROUP BY %4$s) AS udtf_out
        LEFT JOIN udtf_in ON udtf_id = CAST(cells[1] AS BIGINT)
        """
            .formatted(
                String.join(", ", inputs),
                join.from(),
                String.join(", ", selected),
                String.join(", ", groups),
                outputRows("list(list_prepend(udtf_id::VARCHAR, udtf_arguments))")),
        columns);
  }

  private List<Column> results() {
    return call.routine().definition().results();
  }

  private String outputRows(String partition) {
    Partitions partitions = new Partitions(call.javaRoutine(), execution.query());
    String json =
        callbacks.call(partitions, List.of("to_json(" + partition + ")::VARCHAR"), execution);
    return "from_json(" + json + ", '[[\"VARCHAR\"]]')";
  }

  private List<String> outputs() {
    return IntStream.range(0, results().size())
        .mapToObj(i -> DuckText.decode("cells[" + (i + 2) + "]", results().get(i).type()))
        .toList();
  }
}
