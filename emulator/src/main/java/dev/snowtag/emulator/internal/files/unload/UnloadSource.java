package dev.snowtag.emulator.internal.files.unload;

import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.sql.Plan;
import dev.snowtag.emulator.internal.sql.Translator;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows to unload.
 *
 * @param from a DuckDB table expression that {@link #value} and {@code partition} refer to
 * @param partition the expression for a row's folder, if the rows are partitioned
 */
record UnloadSource(String from, List<Column> columns, @Nullable String partition) {
  static UnloadSource of(String query, @Nullable String partition, Execution execution) {
    String sql =
        partition == null
            ? query
            : "SELECT *, COALESCE(CAST(%s AS VARCHAR), '__NULL__') FROM (%s\n)"
                .formatted(partition, query);
    TokenCursor cursor = new TokenCursor(sql);
    if (!(Translator.translate(cursor, execution.context()) instanceof Plan.Query plan)) {
      cursor.reset(0);
      throw cursor.unexpected();
    }
    int width = plan.columns().size();
    return partition == null
        ? new UnloadSource("(" + plan.sql() + ")", plan.columns(), null)
        : new UnloadSource(
            "(" + plan.sql() + ")", plan.columns().subList(0, width - 1), "c" + width);
  }

  Value value(int index) {
    return new Value("c" + (index + 1), columns.get(index).type());
  }
}
