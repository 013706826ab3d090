package dev.snowtag.emulator.internal.engine;

import dev.snowtag.emulator.internal.result.DuckValues;
import dev.snowtag.emulator.internal.result.ResultWriter;
import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.functions.Casts;
import dev.snowtag.emulator.internal.sql.types.Column;
import dev.snowtag.emulator.internal.sql.types.SqlType;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One statement's way to DuckDB, through its session's transaction. */
public final class Storage {
  private final Account account;
  private final Query query;
  private final Transaction transaction;

  Storage(Account account, Query query) {
    this.account = account;
    this.query = query;
    this.transaction = query.session().transaction();
  }

  /** Reads, seeing the session's pending changes. */
  public <T> T read(Duck.Work<T> work) throws SQLException, IOException {
    return transaction.read(query, null, work);
  }

  /**
   * Changes rows, all or none, in the session's transaction or in one of its own. The work may run
   * again, after a conflict or a later statement's failure, and must then give an equal result.
   */
  public <T> T write(Duck.Work<T> work) throws SQLException, IOException {
    return transaction.write(query, work);
  }

  /** Works outside any transaction, as DDL must. */
  public <T> T define(Duck.Work<T> work) throws SQLException, IOException {
    return transaction.outside(query, work);
  }

  /** The value of an expression without columns, as {@link DuckValues#read} gives it. */
  public @Nullable Object evaluate(Value value) {
    if (value.constant() != null || value.type().is(SqlType.Kind.NULL)) {
      return value.constant();
    }
    String sql =
        DuckValues.readable("SELECT " + value.sql(), List.of(new Column("", value.type())));
    try {
      return transaction
          .read(
              query,
              value.sql(),
              duck -> {
                try (ResultSet row = duck.executeQuery(sql)) {
                  row.next();
                  return Optional.ofNullable(DuckValues.read(row, 1, value.type()));
                }
              })
          .orElse(null);
    } catch (SQLException | IOException e) {
      throw query.explain(e);
    }
  }

  /** What an expression without columns is now, as a literal of its type. */
  public Value frozen(Value value) {
    return literal(evaluate(value), value.type());
  }

  /** A result's rows as literals. */
  public List<List<Value>> literals(StoredResult result) {
    List<Column> columns = result.columns();
    String sql = DuckValues.readable(result.relation().sql(), columns);
    try {
      return define(
          duck -> {
            List<List<Value>> rows = new ArrayList<>();
            try (ResultSet row = duck.executeQuery(sql)) {
              while (row.next()) {
                List<Value> values = new ArrayList<>();
                for (Column column : columns) {
                  values.add(
                      literal(
                          DuckValues.read(row, values.size() + 1, column.type()), column.type()));
                }
                rows.add(values);
              }
            }
            return rows;
          });
    } catch (SQLException | IOException e) {
      throw query.explain(e);
    }
  }

  private static Value literal(@Nullable Object read, SqlType type) {
    Value plain = Value.of(read);
    return type.isJson()
        ? new Value("CAST(" + plain.sql() + " AS JSON)", type)
        : Casts.cast(plain, type);
  }

  /** Runs a DuckDB query whose columns have the storage of these. */
  public StoredResult select(String sql, List<Column> columns) throws SQLException, IOException {
    for (Column column : columns) {
      Parameter format =
          column.type().isShape() ? Parameter.find(column.type().kind() + "_OUTPUT_FORMAT") : null;
      if (format != null
          && !query.parameters().get(format).equalsIgnoreCase(format.defaultValue())) {
        throw SqlError.unsupported(format + " other than GeoJSON");
      }
    }
    String readable = DuckValues.readable(sql, columns);
    return stream(sql, duck -> fetch(duck.executeQuery(readable), columns));
  }

  /** Reads a result of any size with this one query. If that fails, the work may run again. */
  public <T> T stream(String sql, Duck.Work<T> work) throws SQLException, IOException {
    try {
      return transaction.read(query, sql, new Duck.Streaming<>(work));
    } catch (SQLException e) {
      if (!String.valueOf(e.getMessage()).endsWith("Invalid result set")) {
        throw e;
      }
      // That is all DuckDB's driver says of a stream that fails early. Unstreamed, it says why.
      return transaction.read(query, sql, work);
    }
  }

  private StoredResult fetch(ResultSet row, List<Column> columns) throws SQLException, IOException {
    int limit = query.parameters().getInt(Parameter.ROWS_PER_RESULTSET);
    try (row;
        ResultWriter rows = new ResultWriter(columns, account.newFile())) {
      for (long count = 0; (limit == 0 || count < limit) && row.next(); count++) {
        query.checkCancelled();
        rows.add(row);
      }
      return rows.finish();
    }
  }
}
