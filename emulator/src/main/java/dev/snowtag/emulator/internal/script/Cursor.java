package dev.snowtag.emulator.internal.script;

import dev.snowtag.emulator.internal.result.StoredResult;
import dev.snowtag.emulator.internal.sql.errors.ErrorCode;
import dev.snowtag.emulator.internal.sql.errors.SqlError;
import dev.snowtag.emulator.internal.sql.lexer.Token;
import dev.snowtag.emulator.internal.sql.lexer.TokenCursor;
import dev.snowtag.emulator.internal.sql.types.Value;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cursor or a RESULTSET: a query's rows, and how many of them have been fetched. */
final class Cursor {
  /** A query or the name of a RESULTSET; null in a RESULTSET itself. */
  private final @Nullable String source;

  private @Nullable StoredResult result;
  private @Nullable Iterator<List<Value>> unread;

  Cursor(@Nullable String source) {
    this.source = source;
  }

  void open(Map<String, Value> using, Frame frame) {
    if (source != null) {
      TokenCursor cursor = new TokenCursor(source);
      hold(
          cursor.peek(1).kind() == Token.Kind.END
              ? frame.get(cursor.identifier(), Cursor.class).result()
              : frame.run(source, using));
    }
  }

  /** With null, closes it. */
  void hold(@Nullable StoredResult rows) {
    result = rows;
    unread = null;
  }

  StoredResult result() {
    if (result == null) {
      throw new SqlError(
          ErrorCode.NO_RESULT, "The cursor is not open, or the RESULTSET has no query.");
    }
    return result;
  }

  /** The next row, or null after the last. */
  @Nullable List<Value> fetch(Frame frame) {
    if (unread == null) {
      unread = frame.execution.storage().literals(result()).iterator();
    }
    return unread.hasNext() ? unread.next() : null;
  }

  /** What a FOR loop reads: a cursor, which it opens if need be, or a RESULTSET from its start. */
  Cursor forLoop(Frame frame) {
    if (source != null && result != null) {
      return this;
    }
    Cursor own = new Cursor(source);
    own.hold(result);
    own.open(Map.of(), frame);
    return own;
  }
}
