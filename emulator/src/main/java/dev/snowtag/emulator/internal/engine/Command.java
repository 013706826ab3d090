package dev.snowtag.emulator.internal.engine;

import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.types.Column;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/**
 * A statement that is understood and ready to run.
 *
 * @param queryType as query history has it, such as {@code CREATE_TABLE}
 * @param columns the answer to a describe request, which never runs the action
 */
public record Command(StatementType type, String queryType, List<Column> columns, Action action) {
  /** Runs a statement. */
  public interface Action {
    StoredResult run() throws SQLException, IOException;
  }
}
