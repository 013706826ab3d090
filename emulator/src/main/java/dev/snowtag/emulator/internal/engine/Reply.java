package dev.snowtag.emulator.internal.engine;

import dev.snowtag.emulator.internal.result.Columns;
import dev.snowtag.emulator.internal.result.ResultWriter;
import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.types.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes one statement's result, and holds what else its client and history are told. */
public final class Reply {
  private final Account account;
  private final Map<String, Object> fields = new HashMap<>();
  private long rowsChanged = -1;

  Reply(Account account) {
    this.account = account;
  }

  /** A result of values of the classes that {@link DuckValues#read} names. */
  public StoredResult rows(
      List<Column> columns, Iterable<? extends List<? extends @Nullable Object>> values) {
    try (ResultWriter rows = new ResultWriter(columns, account.newFile())) {
      for (List<? extends @Nullable Object> row : values) {
        rows.add(row);
      }
      return rows.finish();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A command whose result is the one line of text that its action returns. */
  public Command status(StatementType statementType, String queryType, StatusAction action) {
    return new Command(
        statementType,
        queryType,
        Columns.STATUS,
        () -> rows(Columns.STATUS, List.of(List.of(action.run()))));
  }

  /** Runs a command and says how it went. */
  public interface StatusAction {
    String run() throws SQLException, IOException;
  }

  /** Tells history how many rows were changed, in place of how many were returned. */
  public void changedRows(long count) {
    rowsChanged = count;
  }

  /** Adds a field to the reply's data. */
  public void put(String field, Object value) {
    fields.put(field, value);
  }

  Map<String, Object> fields() {
    return Map.copyOf(fields);
  }

  long rowsProduced(StoredResult result) {
    return rowsChanged >= 0 ? rowsChanged : result.count();
  }
}
