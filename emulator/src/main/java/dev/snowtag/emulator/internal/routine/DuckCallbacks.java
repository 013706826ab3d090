package dev.snowtag.emulator.internal.routine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.snowtag.emulator.internal.engine.Duck;
import dev.snowtag.emulator.internal.engine.Execution;
import dev.snowtag.emulator.internal.engine.Query;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * Lets a statement's SQL call Java. DuckDB cannot drop a function, so one function serves for all,
 * and its first argument says which callback is meant.
 */
final class DuckCallbacks {
  /** The translator never repeats a call that has {@code udf_} in its name. */
  private static final String FUNCTION = "udf_callback";

  /** Maps a batch of rows to one text for each. DuckDB's threads call it at the same time. */
  interface Callback {
    JavaRoutine routine();

    @Nullable String[] apply(List<List<@Nullable String>> rows);
  }

  private record Registration(Callback callback, Query query) {}

  private record Use(JavaRoutine routine, Query query) {}

  private final Map<Use, Long> ids = new ConcurrentHashMap<>();
  private final Map<Long, Registration> registrations = new ConcurrentHashMap<>();
  private final AtomicLong lastId = new AtomicLong();
  private boolean installed;

  synchronized void install(Duck duck) throws SQLException, IOException {
    if (!installed) {
      installed = duck.run(statement -> register(statement.getConnection()));
    }
  }

  /**
   * A DuckDB expression that passes these texts to the callback, for as long as the statement runs.
   * Equal calls in a statement get equal SQL, by which GROUP BY matches them.
   */
  String call(Callback callback, List<String> arguments, Execution execution) {
    Use use = new Use(callback.routine(), execution.query());
    long id = ids.computeIfAbsent(use, unused -> lastId.incrementAndGet());
    if (registrations.putIfAbsent(id, new Registration(callback, use.query())) == null) {
      execution.afterwards(() -> registrations.remove(ids.remove(use)));
    }
    return Stream.concat(Stream.of(Long.toString(id)), arguments.stream())
        .collect(joining(", ", FUNCTION + "(", ")"));
  }

  private boolean register(Connection connection) throws SQLException {
    try (DuckDBLogicalType text = DuckDBLogicalType.of(DuckDBColumnType.VARCHAR);
        DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction()) {
      builder
          .withName(FUNCTION)
          .withParameter(DuckDBColumnType.BIGINT)
          .withVarArgs(text)
          .withReturnType(text)
          .withVolatile()
          .withVectorizedFunction(this::apply)
          .register(connection);
    }
    return true;
  }

  private void apply(DuckDBDataChunkReader input, DuckDBWritableVector output) {
    if (input.rowCount() == 0) {
      return;
    }
    Registration registration = requireNonNull(registrations.get(input.vector(0).getLong(0)));
    try {
      registration.query().checkCancelled();
      output.setStrings(0, registration.callback().apply(rows(input)));
    } catch (SqlError e) {
      // A streamed result may lose DuckDB's message, so the query keeps the error itself.
      registration.query().cancel(e);
      throw e;
    }
  }

  private static List<List<@Nullable String>> rows(DuckDBDataChunkReader input) {
    List<DuckDBReadableVector> columns =
        LongStream.range(1, input.columnCount()).mapToObj(input::vector).toList();
    int count = (int) input.rowCount();
    List<List<@Nullable String>> rows = new ArrayList<>(count);
    for (int row = 0; row < count; row++) {
      List<@Nullable String> cells = new ArrayList<>(columns.size());
      for (DuckDBReadableVector column : columns) {
        cells.add(column.getString(row));
      }
      rows.add(cells);
    }
    return rows;
  }
}
